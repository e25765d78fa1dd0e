"""The dashboard's background work: one job at a time in each lane, and none that is not wanted."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from threading import RLock, Thread

from semchange_core.errors import SemchangeError
from semchange_core.storage.jobs import Job

_GRACE = 1.0  # seconds; a page that is drawn again asks again within this time


class Lane(Enum):
    QUICK = auto()  # trains nothing, so a read-only dashboard may compute it in memory
    TRAINING = auto()
    KEPT = auto()  # training that goes on when the user leaves the page
    READING = auto()  # goes on too, and for so long that nothing else should wait behind it


_GOING_ON = (Lane.KEPT, Lane.READING)


class NotReadyError(Exception):
    """The dashboard asked for a result that needs a background job."""

    def __init__(self, job: Job, start: Callable[[], None], lane: Lane = Lane.QUICK) -> None:
        super().__init__(job.name)
        self.job, self.start, self.lane = job, start, lane


@dataclass
class _Entry:
    missing: NotReadyError
    waiters: dict[str, Callable[[], bool]] = field(default_factory=dict)  # each: is it still there?
    started: bool = False
    wanted_at: float = field(default_factory=time.monotonic)


_entries: dict[Job, _Entry] = {}  # in the order of asking
_lock = RLock()


def wait_for(missing: NotReadyError, waiter: str, is_there: Callable[[], bool]) -> None:
    """Have this work done for a waiter, such as a browser's tab, for as long as it is there."""
    with _lock:
        idle = not _entries
        _entries.setdefault(missing.job, _Entry(missing)).waiters[waiter] = is_there
        if idle:
            Thread(target=_supervise, daemon=True).start()
        _advance()


def stop_waiting(waiter: str) -> None:
    with _lock:
        for entry in _entries.values():
            entry.waiters.pop(waiter, None)


def is_queued(job: Job) -> bool:
    """Whether it is running or waits its turn here."""
    return job in _entries


def cancel(job: Job) -> None:
    with _lock:
        entry = _entries.get(job)
        if entry and not entry.started:
            del _entries[job]
        job.cancel()


def _supervise() -> None:
    while _entries:
        time.sleep(0.1)
        with _lock:
            _advance()


def _advance() -> None:
    for job, entry in list(_entries.items()):
        if entry.missing.lane in _GOING_ON or any(there() for there in entry.waiters.values()):
            entry.wanted_at = time.monotonic()
        unwanted = time.monotonic() - entry.wanted_at > _GRACE
        if unwanted and entry.started:
            job.drop()
        if unwanted or (entry.started and not job.running):
            del _entries[job]
    busy = {entry.missing.lane for entry in _entries.values() if entry.started}
    for job, entry in _entries.items():
        wanted = entry.waiters or entry.missing.lane in _GOING_ON
        if wanted and entry.missing.lane not in busy:
            busy.add(entry.missing.lane)
            entry.started = True
            try:
                entry.missing.start()
            except SemchangeError as error:
                job.fail(str(error))
