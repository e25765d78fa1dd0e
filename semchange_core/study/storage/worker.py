"""The process behind `Job.start`. It reads one call from standard input and makes it."""

import json
import os
import sys
import time
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from threading import Thread

import psutil

from semchange_core.errors import SemchangeError
from semchange_core.study.storage.codec import decode
from semchange_core.study.storage.jobs import CANCELLED, Job


def main() -> None:
    study, name, module, function, arguments = json.load(sys.stdin)
    job = Job(Path(study), name)
    Thread(target=_stop_when_unwanted, args=(job, psutil.Process().parent()), daemon=True).start()
    try:
        getattr(import_module(module), function)(*decode(arguments))
    except SemchangeError as error:
        job.fail(str(error))


def _stop_when_unwanted(job: Job, dashboard: psutil.Process | None) -> None:
    """End on a cancel or with the dashboard. Results appear whole, so any moment is safe."""
    while dashboard and dashboard.is_running() and not job.file("cancel").exists():
        time.sleep(0.2)
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            child.kill()
    if job.file("cancel").exists():
        job.fail(CANCELLED)
        job.file("cancel").unlink(missing_ok=True)
    os._exit(0)


if __name__ == "__main__":
    main()
