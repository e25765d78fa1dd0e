"""Time and peak memory of whole processes."""

import statistics
import subprocess
import sys
import time
from contextlib import suppress

import psutil

SEMCHANGE = [sys.executable, "-m", "semchange_core.cli.main"]


def memory_of(process):
    """Gigabytes over a process and its children, with the mapped pages that they have touched."""
    total = 0
    with suppress(psutil.Error):
        for one in (process, *process.children(recursive=True)):
            with suppress(psutil.Error):
                total += one.memory_info().rss
    return total / 1e9


def run(*command):
    """Seconds and peak gigabytes."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(
        list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    while process.poll() is None:
        peak = max(peak, memory_of(process))
        time.sleep(0.1)
    assert process.returncode == 0, command
    return time.perf_counter() - start, peak


def median_seconds(work, repeats=5):
    """After one run that warms the caches. `work` gets the number of the run."""
    times = []
    for number in range(repeats + 1):
        start = time.perf_counter()
        work(number)
        times.append(time.perf_counter() - start)
    return statistics.median(times[1:])


def command_seconds(*command):
    parts = list(map(str, command))
    return median_seconds(lambda _: subprocess.run(parts, capture_output=True, check=True))
