"""Starting the dashboard and waiting for it, for tests and benchmarks."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[2]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def listening_process(command, port, cwd=ROOT, **options):
    process = subprocess.Popen(list(map(str, command)), cwd=cwd, **options)
    try:
        for _ in range(2400):
            assert process.poll() is None, "the server stopped"
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.025)
        yield f"http://127.0.0.1:{port}", process
    finally:
        process.kill()
        process.wait()


def running_dashboard(home, *arguments, port=None):
    """A context that gives the address and the process of `semchange app`."""
    port = port or free_port()
    command = [sys.executable, "-m", "semchange_core.cli.main", "app", *arguments]
    environment = os.environ | {"SEMCHANGE_HOME": str(home)}
    return listening_process([*command, "--port", port, "--no-browser"], port, env=environment)


def settled(page):
    """Wait until the page has run to its end and waits for no background work."""
    page.wait_for_function(
        """() => document.querySelector('[data-test-script-state=notRunning] h1')
            && !document.querySelector(
                '[data-testid=stMain] [data-testid=stProgress], [data-testid=stSkeleton]')"""
    )
