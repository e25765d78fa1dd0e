"""What a read-only dashboard computes: in memory, one result at a time, and not for long."""

import time
from collections.abc import Callable
from pathlib import Path
from threading import RLock
from typing import Any

from semchange_core.errors import StudyError
from semchange_core.progress import Progress, listening

LONGEST_SECONDS = 60.0
PATIENCE_SECONDS = 15.0
_REMEMBERED = 16
_TOO_LONG = (
    "This takes too long for a shared dashboard. Ask for less, or ask the study's owner to open "
    "this view once, which stores its result."
)

_turn = RLock()
_results: dict[Path, Any] = {}  # the oldest first
_MISSING, _REFUSED = object(), object()


class _OverTimeError(Exception):
    """Not a user's error, so that no step on the way takes it for its own answer."""


def computed(path: Path, compute: Callable[[], Any]) -> Any:
    """The result that would be stored at this path. A known one never waits for its turn."""
    if (result := _results.get(path, _MISSING)) is _MISSING:
        if not _turn.acquire(timeout=PATIENCE_SECONDS):
            raise StudyError("The server is busy with another visitor. Reload in a minute.")
        try:
            if (result := _results.get(path, _MISSING)) is _MISSING:
                _results[path] = result = _in_time(compute)
                for old in list(_results)[:-_REMEMBERED]:
                    del _results[old]
        finally:
            _turn.release()
    if result is _REFUSED:
        raise StudyError(_TOO_LONG)
    return result


def is_known(path: Path) -> bool:
    return _results.get(path, _REFUSED) is not _REFUSED


def _in_time(compute: Callable[[], Any]) -> Any:
    end = time.monotonic() + LONGEST_SECONDS
    over = _OverTimeError()

    def stop_if_late(progress: Progress) -> None:
        if time.monotonic() > end:
            raise over

    try:
        with listening(stop_if_late):
            return compute()
    except _OverTimeError as error:
        if error is not over:  # the time is up for a result that needs this one
            raise
        return _REFUSED
