"""What all readers share: the options, tables of rows, and the record of how it went."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime, time

from semchange_core.errors import InputError


class LimitError(InputError):
    """Input past a stated limit. It stops the reading, where one bad file is only skipped."""


@dataclass(frozen=True)
class ReadOptions:
    """How to read a source. Whatever is None is found from the source itself."""

    text: str | None = None
    date: str | None = None
    author: str | None = None  # "none" reads no authors
    period: str | None = None
    metadata: str | None = None  # the path of a table that describes the text files
    encoding: str | None = None
    sheet: str | None = None
    lemmas: bool | None = None  # where the files hold both lemmas and word forms
    day_first: bool | None = None  # for dates such as 01/02/1850


@dataclass(frozen=True, slots=True)
class Skipped:
    where: str
    reason: str


Row = tuple[str, dict[str, str]]  # where it stands, and its cells by column


@dataclass(frozen=True)
class Table:
    """Rows of any format. A row that cannot be read is handed on as Skipped."""

    name: str
    rows: Callable[[], Iterator[Row | Skipped]]  # each call starts again
    # The columns of text, date and so on, where the format settles them; None for one it lacks.
    roles: dict[str, str | None] = field(default_factory=dict)


@dataclass
class Reading:
    """One pass over a source."""

    options: ReadOptions
    skipped: list[Skipped] = field(default_factory=list)
    notes: Counter[str] = field(default_factory=Counter)
    columns: dict[str, str] = field(default_factory=dict)
    available: dict[str, None] = field(default_factory=dict)  # every column seen, in order
    failures: list[InputError] = field(default_factory=list)

    def note(self, sentence: str) -> None:
        self.notes[sentence] += 1

    def fail(self, where: str, error: InputError) -> None:
        """Skip a whole file. If nothing else can be read, its error is the one raised."""
        if isinstance(error, LimitError):
            raise error
        self.failures.append(error)
        self.skipped.append(Skipped(where, str(error)))


def cell_text(value: object) -> str:
    """A value of a spreadsheet, a data frame or JSON, as a person would have typed it."""
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    if isinstance(value, float):
        return "" if value != value else str(int(value) if value.is_integer() else value)
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, list | tuple | dict):
        parts = [cell_text(part) for part in (value.values() if isinstance(value, dict) else value)]
        return ("\n" if any(" " in part for part in parts) else " ").join(parts)
    return str(value)


def flat_cells(record: dict[str, object], prefix: str = "") -> dict[str, str]:
    """The cells of a record; nested ones get names such as meta.year."""
    cells = {}
    for key, value in record.items():
        if isinstance(value, dict):
            cells.update(flat_cells(value, f"{prefix}{key}."))
        else:
            cells[prefix + key] = value if type(value) is str else cell_text(value)
    return cells
