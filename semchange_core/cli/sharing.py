"""One group of options for several commands."""

from collections.abc import Callable, Sequence
from functools import wraps
from inspect import Signature, signature
from typing import Any

Command = Callable[..., None]


def sharing(
    name: str, options: Callable[..., object], without: Sequence[str] = ()
) -> Callable[[Command], Command]:
    """In place of its argument `name`, a command takes those of `options`, and gets its result."""
    shared = [one for one in signature(options).parameters.values() if one.name not in without]

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**values: Any) -> None:
            result = options(**{one.name: values.pop(one.name) for one in shared})
            command(**values, **{name: result})

        own = list(signature(command).parameters.values())
        place = [one.name for one in own].index(name)
        merged = own[:place] + shared + own[place + 1 :]
        run.__signature__ = Signature(merged)  # type: ignore[attr-defined]
        run.__annotations__ = {one.name: one.annotation for one in merged}
        return run

    return decorate
