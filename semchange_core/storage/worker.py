"""The process behind `Job.start`. It reads one call from standard input and makes it."""

import json
import sys
import time
import traceback
from pathlib import Path
from threading import Thread

import psutil

from semchange_core.errors import SemchangeError
from semchange_core.storage.codec import decode
from semchange_core.storage.jobs import CANCELLED, Job, end_with_children, resolved


def main() -> None:
    study, name, function, arguments = json.load(sys.stdin)
    job = Job(Path(study), name)
    Thread(target=_stop_when_unwanted, args=(job, psutil.Process().parent()), daemon=True).start()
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


def _stop_when_unwanted(job: Job, dashboard: psutil.Process | None) -> None:
    """End on a cancel or with the dashboard."""
    while dashboard and dashboard.is_running() and not job.file("cancel").exists():
        time.sleep(0.2)
    if job.file("cancel").exists():
        job.fail(CANCELLED)
        job.file("cancel").unlink(missing_ok=True)
    end_with_children(psutil.Process())


if __name__ == "__main__":
    main()
