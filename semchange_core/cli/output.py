"""Results to standard output; notes and progress to standard error."""

from __future__ import annotations

import json
import math
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any

import typer

from semchange_core.errors import SettingError
from semchange_core.progress import Progress, listening

if TYPE_CHECKING:
    import pandas as pd

StudyArgument = Annotated[
    str, typer.Argument(metavar="STUDY", help="A study's folder or name, or demo.")
]


def _one_format(context: typer.Context, chosen: bool) -> bool:
    if chosen and (context.params.get("as_json") or context.params.get("as_csv")):
        raise SettingError("Choose one of --json and --csv.")
    return chosen


AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.", callback=_one_format)]
AsCsv = Annotated[bool, typer.Option("--csv", help="Print CSV.", callback=_one_format)]
Jobs = Annotated[int | None, typer.Option(help="Cores to use (all).")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace the study that is there.")]

# A text must not be able to move the cursor or recolour the terminal.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_CONTROL_IN_CSV = re.compile(rf"(?!\r\n){_CONTROL.pattern}")
_bars: list[Any] = []  # the progress bar, while one is on screen


def say(text: str) -> None:
    """A line of the result."""
    _clear_bar()
    typer.echo(_CONTROL.sub("\ufffd", text))


def note(text: str) -> None:
    _clear_bar()
    typer.echo(_CONTROL.sub("\ufffd", text), err=True)


def emit(
    table: pd.DataFrame, as_json: bool = False, as_csv: bool = False, record: Any = None
) -> None:
    """Print a table. With --json, print `record` instead if there is one."""
    _clear_bar()
    if as_json:
        _echo_json(json.dumps(_plain(table if record is None else record), ensure_ascii=False))
    elif as_csv:
        emit_in_parts([table], as_json=False)
    elif len(table):
        say(table.to_string(index=False, na_rep="–", float_format=lambda number: f"{number:.3f}"))


def emit_in_parts(tables: Iterable[pd.DataFrame], as_json: bool) -> None:
    """JSON or CSV, a batch at a time, so that a million lines need little memory."""
    from semchange_core.study.tables import to_csv

    for place, table in enumerate(tables):
        _clear_bar()
        if as_json:
            rows = table.to_json(orient="records", force_ascii=False)[1:-1]
            _echo_json(("," if place else "[") + rows, end="")
        else:
            typer.echo(_CONTROL_IN_CSV.sub("\ufffd", to_csv(table, not place)).encode(), nl=False)
    if as_json:
        typer.echo("]")


def _echo_json(text: str, end: str = "\n") -> None:
    typer.echo(_CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text) + end, nl=False)


@contextmanager
def showing_progress() -> Iterator[None]:
    """A bar on a terminal; elsewhere, a line for each step. `main` wraps every command in it."""
    last_step = ""

    def show(progress: Progress) -> None:
        nonlocal last_step
        step = progress.label.partition(":")[0]
        if sys.stderr.isatty():
            _draw_bar(progress)
        elif step != last_step:
            note(f"{step}…")
        last_step = step

    try:
        with listening(show):
            yield
    finally:
        _clear_bar()


def _draw_bar(progress: Progress) -> None:
    from rich.progress import Progress as Bars

    if not _bars:
        from rich.console import Console
        from rich.progress import BarColumn, TextColumn, TimeElapsedColumn

        columns = (TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn())
        _bars.append(Bars(*columns, console=Console(stderr=True), transient=True))
        _bars[0].add_task("")
        _bars[0].start()
    task = _bars[0].tasks[0]
    task.total = None if progress.share is None else 1
    label = _CONTROL.sub("\ufffd", progress.label)
    _bars[0].update(task.id, description=label, completed=min(progress.share or 0, 0.999))


def _clear_bar() -> None:
    if _bars:
        _bars.pop().stop()


def _plain(value: Any) -> Any:
    """JSON values, with null for what is missing."""
    import numpy as np
    import pandas as pd

    if isinstance(value, pd.DataFrame):
        cells = value.astype(object).where(value.notna(), None)
        return _plain(cells.to_dict("records"))
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple | np.ndarray):
        return [_plain(item) for item in value]
    if isinstance(value, np.generic):
        value = value.item()
    missing = value is pd.NA or (isinstance(value, float) and not math.isfinite(value))
    return None if missing else value
