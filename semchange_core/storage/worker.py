"""The process behind `Job.start`. It reads one call from standard input and makes it."""

import json
import os
import sys
import time
import traceback
from importlib import import_module
from pathlib import Path
from threading import Thread

import psutil

from semchange_core.errors import SemchangeError
from semchange_core.storage.codec import decode
from semchange_core.storage.jobs import Job, end_with_children, resolved


def main() -> None:
    try:
        for module in sys.argv[1:]:
            import_module(module)
        caller, study, name, function, arguments = json.load(sys.stdin)
        dashboard = psutil.Process(caller)
    except (KeyboardInterrupt, json.JSONDecodeError, psutil.NoSuchProcess):
        return  # the dashboard has ended
    job = Job(Path(study), name)
    with job.file("log").open("ab") as log:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(log.fileno(), stream.fileno())
    Thread(target=_stop_when_unwanted, args=(job, dashboard), daemon=True).start()
    try:
        resolved(function)(*decode(arguments))
    except SemchangeError as error:
        job.fail(str(error))
    except MemoryError:
        job.fail("The computer ran out of memory. Close other programs, or use fewer texts.")
    except Exception as error:
        traceback.print_exc()
        job.fail(
            f"This work failed through a fault in semchange ({type(error).__name__}: {error}). "
            f"{job.log_note}"
        )


def _stop_when_unwanted(job: Job, dashboard: psutil.Process) -> None:
    """End on a cancel or with the dashboard."""
    while dashboard.is_running() and not job.file("cancel").exists():
        time.sleep(0.2)
    end_with_children(psutil.Process())


if __name__ == "__main__":
    main()
