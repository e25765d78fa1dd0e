"""Long work, as other processes see it: running, how far along, or failed and why."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from importlib import import_module
from pathlib import Path
from threading import Lock, Thread
from typing import TYPE_CHECKING, Any

from semchange_core.errors import SemchangeError, StudyError
from semchange_core.progress import Progress, listening, report
from semchange_core.storage.codec import encode
from semchange_core.storage.files import read_record, write_json, writing

if TYPE_CHECKING:
    import psutil

CANCELLED = "This work was cancelled. What had finished is kept."
_STOPPED = "The system stopped this work, perhaps because the computer ran out of memory."

_started: dict[Job, subprocess.Popen[bytes]] = {}
_spares: list[subprocess.Popen[bytes]] = []
_starting = Lock()


def resolved(name: str) -> Any:
    """What `module:name` stands for."""
    module, _, attribute = name.partition(":")
    return getattr(import_module(module), attribute)


def end_with_children(process: psutil.Process) -> None:
    """Results appear whole, so any moment is safe."""
    import psutil

    for one in (*process.children(recursive=True), process):
        with suppress(psutil.Error):
            one.kill()


def keep_a_spare_worker(*modules: str) -> None:
    """Have one wait with these modules imported, which takes as long as many a job does."""

    def replace_it() -> None:
        while True:
            time.sleep(1)
            with _starting:
                if not _spares and all(one.poll() is not None for one in list(_started.values())):
                    _spares.append(_new_worker(*modules))

    Thread(target=replace_it, daemon=True).start()


def _new_worker(*modules: str) -> subprocess.Popen[bytes]:
    command = [sys.executable, "-m", "semchange_core.storage.worker", *modules]
    return subprocess.Popen(command, cwd=Path(__file__).parents[2], stdin=subprocess.PIPE)


def stop_all(study: Path, but: Job | None = None) -> None:
    """Cancel a folder's background jobs, and give them a moment to let go of its files."""
    found = (Job(study, log.stem) for log in study.glob("jobs/*.log"))
    jobs = [job for job in found if job != but and job.running]
    for job in jobs:
        job.drop() if job in _started else job.cancel()
    end = time.monotonic() + 5
    while any(job.running for job in jobs) and time.monotonic() < end:
        time.sleep(0.05)


@dataclass(frozen=True)
class Job:
    study: Path
    name: str

    def file(self, suffix: str) -> Path:
        return self.study / "jobs" / f"{self.name}.{suffix}"

    @property
    def running(self) -> bool:
        from filelock import FileLock, Timeout

        if self in _started and _started[self].poll() is None:
            return True
        if not self.file("json").exists():
            return False
        try:
            with FileLock(self.file("lock"), timeout=0.02, poll_interval=0.005):
                return False
        except Timeout:
            return True
        except OSError:  # a folder that cannot be written has no work going on
            return False

    @property
    def progress(self) -> Progress:
        return Progress(**read_record(self.file("json")).get("progress", {"label": "Starting"}))

    @property
    def failure(self) -> str | None:
        """Why the last run did not finish."""
        if self.file("cancel").exists() and not self.running:
            return CANCELLED
        crashed = self in _started and _started[self].poll()
        stopped = f"{_STOPPED} {self.log_note}" if crashed else None
        failure: str | None = read_record(self.file("json")).get("failure", stopped)
        return failure

    @property
    def log_note(self) -> str:
        return f"Its log is {self.file('log')}."

    def busy(self) -> StudyError:
        return StudyError(
            f"Another build of “{self.study.name}” is running. Wait for it to finish, "
            "or build into another folder."
        )

    def start(self, function: Callable[..., Any], *arguments: Any) -> None:
        """Call one of this package's functions in a process that outlives the page."""
        with _starting:
            if self.running:
                return
            self.forget()
            with writing(self.study):
                self.file("log").parent.mkdir(exist_ok=True)
                self.file("log").write_bytes(b"")
            process = _spares.pop() if _spares and _spares[0].poll() is None else _new_worker()
            _started[self] = process
            call = [str(self.study), self.name, f"{function.__module__}:{function.__name__}"]
            assert process.stdin
            with process.stdin:
                process.stdin.write(
                    json.dumps([os.getpid(), *call, encode(list(arguments))]).encode()
                )

    def cancel(self) -> None:
        """Ask the background process to stop. Work started from a command is not affected."""
        with suppress(FileNotFoundError):  # the study is gone
            self.file("cancel").parent.mkdir(exist_ok=True)
            self.file("cancel").touch()

    def drop(self) -> None:
        """End the process that this one started, as if it had never been asked for."""
        import psutil

        if (process := _started.pop(self, None)) and process.poll() is None:
            with suppress(psutil.Error):
                end_with_children(psutil.Process(process.pid))
            process.wait()
            self.forget()

    def forget(self) -> None:
        """Clear a failure, so that the work can be tried again."""
        _started.pop(self, None)
        for suffix in ("json", "cancel"):
            self._remove(suffix)

    def fail(self, reason: str) -> None:
        with suppress(StudyError):  # the failure may be a full disk
            write_json(self.file("json"), {"failure": reason})

    @contextmanager
    def held(self) -> Iterator[None]:
        """Be the one process that does this work, and publish its progress or its failure."""
        with self.locked():
            try:
                with self.published():
                    yield
            except SemchangeError as error:
                self.fail(str(error))
                raise

    @contextmanager
    def locked(self, wait: bool = True) -> Iterator[None]:
        from filelock import FileLock, Timeout

        lock = FileLock(self.file("lock"))
        with writing(self.study):
            self.file("lock").parent.mkdir(exist_ok=True)  # never the study, which may be deleted
            try:
                lock.acquire(timeout=0.3)
            except Timeout:
                if not wait:
                    raise self.busy() from None
                report("Waiting for the same work in another process")
                lock.acquire()
        try:
            yield
        finally:
            lock.release()

    @contextmanager
    def published(self) -> Iterator[None]:
        """Let other processes see the progress."""
        write_json(self.file("json"), {})
        try:
            with listening(self._publisher()):
                yield
        finally:
            self._remove("json")

    def _remove(self, suffix: str) -> None:
        with suppress(OSError):  # Windows refuses while a page is reading it
            self.file(suffix).unlink()

    def _publisher(self) -> Callable[[Progress], None]:
        last_time, last_label = 0.0, ""

        def publish(progress: Progress) -> None:
            nonlocal last_time, last_label
            if time.monotonic() - last_time > 0.25 or progress.label != last_label:
                last_time, last_label = time.monotonic(), progress.label
                with suppress(StudyError):  # the work itself will tell of a full disk
                    write_json(self.file("json"), {"progress": asdict(progress)})

        return publish
