"""Long work reports its progress here, without knowing who shows it."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Progress:
    label: str
    share: float | None = None
    # Rows of a curve so far, such as a learning curve; JSON values only.
    curve: list[dict[str, Any]] = field(default_factory=list)
    words: list[dict[str, Any]] = field(default_factory=list)  # rows of a ranking so far


Listener = Callable[[Progress], None]
_listeners: ContextVar[tuple[Listener, ...]] = ContextVar("listeners", default=())


def report(
    label: str,
    share: float | None = None,
    curve: Iterable[dict[str, Any]] = (),
    words: Iterable[dict[str, Any]] = (),
) -> None:
    """Say what is being done and, when it is known, what share of it is finished."""
    progress = Progress(label, share, list(curve), list(words))
    for listener in _listeners.get():
        listener(progress)


def tracked(items: Iterable[T], label: str, total: int) -> Iterator[T]:
    """Yield the items, reporting after each."""
    report(label, 0.0)
    for done, item in enumerate(items, 1):
        yield item
        report(label, done / total)


def time_left() -> Callable[[float], str]:
    """Gives the end of a label for the share done, once the pace since its first call is known."""
    first: list[float] = []

    def left(share: float) -> str:
        first[:] = first or (time.monotonic(), share)
        seconds, done = time.monotonic() - first[0], share - first[1]
        if seconds < 5 or done <= 0:
            return ""
        hours, minutes = divmod(round(seconds / done * (1 - share) / 60), 60)
        amount = f"{hours} h " * bool(hours) + f"{minutes} min"
        return f", about {amount} left" if hours or minutes else ", under a minute left"

    return left


def listening(listener: Listener) -> AbstractContextManager[None]:
    return _heard_by(*_listeners.get(), listener)


def quietly() -> AbstractContextManager[None]:
    """For a small step whose own reports would hide those of the work around it."""
    return _heard_by()


@contextmanager
def _heard_by(*listeners: Listener) -> Iterator[None]:
    token = _listeners.set(listeners)
    try:
        yield
    finally:
        _listeners.reset(token)
