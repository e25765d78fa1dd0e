"""Long work reports its progress here, without knowing who shows it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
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


Listener = Callable[[Progress], None]
_listeners: ContextVar[tuple[Listener, ...]] = ContextVar("listeners", default=())


def report(label: str, share: float | None = None, curve: Iterable[dict[str, Any]] = ()) -> None:
    """Say what is being done and, when it is known, what share of it is finished."""
    progress = Progress(label, share, list(curve))
    for listener in _listeners.get():
        listener(progress)


def tracked(items: Iterable[T], label: str, total: int) -> Iterator[T]:
    """Yield the items, reporting after each."""
    report(label, 0.0)
    for done, item in enumerate(items, 1):
        yield item
        report(label, done / total)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listeners.set((*_listeners.get(), listener))
    try:
        yield
    finally:
        _listeners.reset(token)
