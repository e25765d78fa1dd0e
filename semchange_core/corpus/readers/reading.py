"""What all readers share: the options, tables of rows, and the record of how it went."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, time

from semchange_core.corpus.readers.doubts import Doubt, UnclearError
from semchange_core.errors import InputError

ROLES = ("text", "date", "author", "period")
TEXT_FILES = "text files"  # the name of the one table that all text files make
# What a reader may say of a text in place of its date.
EDITION_DATE, UNREAD_DATE, CATALOGUE_NUMBER = "edition date", "unread date", "catalogue number"
WORD_COUNTS = "(word counts)"  # stands for a cell that counts a text's words
_COUNTS = re.compile(r"(uni|bi|tri|\bn).?gram|(word|token|term).*(count|freq)", re.I)
_SAMPLE_ROWS, _SAMPLE_CHARACTERS = 200, 5_000_000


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
    divide: str | None = None  # an example of the line between two texts in a file, or "none"
    # Columns for one table of several: its file's name (or "text files"), a role and a column.
    parts: tuple[tuple[str, str, str], ...] = ()

    def of_part(self, name: str) -> dict[str, str]:
        """The columns that are named for this table alone, by role."""
        spellings = (name.casefold(), name.casefold().rpartition("/")[2])
        return {role: column for part, role, column in self.parts if part.casefold() in spellings}

    def with_columns(self, columns: Mapping[str, str | None]) -> ReadOptions:
        text, date, author, period = (columns.get(role, getattr(self, role)) for role in ROLES)
        return replace(self, text=text, date=date, author=author, period=period)


@dataclass(frozen=True, slots=True)
class Skipped:
    where: str
    reason: str


Row = tuple[str, dict[str, str]]  # where it stands, and its cells by column
Sample = Sequence[dict[str, str]]


@dataclass(frozen=True)
class Table:
    """Rows of any format. A row that cannot be read is handed on as Skipped."""

    name: str
    rows: Callable[[], Iterator[Row | Skipped]]  # each call starts again
    # The columns of text, date and so on, where the format settles them; None for one it lacks.
    roles: dict[str, str | None] = field(default_factory=dict)

    def legible(self) -> Iterator[Row]:
        return (row for row in self.rows() if isinstance(row, tuple))

    def sample(self) -> list[dict[str, str]]:
        return [cells for _, cells in head(self.legible())]


def columns_in(sample: Sample) -> list[str]:
    return list(dict.fromkeys(column for cells in sample for column in cells))


def head(rows: Iterable[Row]) -> list[Row]:
    """Enough rows to guess from."""
    sample, size = [], 0
    for row in rows:
        sample.append(row)
        size += sum(map(len, row[1].values()))
        if len(sample) >= _SAMPLE_ROWS or size > _SAMPLE_CHARACTERS:
            break
    return sample


@dataclass(frozen=True)
class Part:
    """One table of a source, whose columns can be corrected apart from the others'."""

    name: str
    available: tuple[str, ...]
    columns: dict[str, str]  # by role


@dataclass
class Reading:
    """One pass over a source."""

    options: ReadOptions
    undated: bool = False  # for texts that are to be dated: no row needs a date, or even a text
    skipped: list[Skipped] = field(default_factory=list)
    notes: Counter[str] = field(default_factory=Counter)
    columns: dict[str, str] = field(default_factory=dict)
    available: dict[str, None] = field(default_factory=dict)  # every column seen, in order
    failures: list[InputError] = field(default_factory=list)
    doubts: dict[tuple[str, ...], Doubt] = field(default_factory=dict)
    parts: dict[str, Part] = field(default_factory=dict)
    several: bool = False  # whether the source has more than one table
    divided: bool = False  # whether some file was divided into articles
    speakers: dict[str, str] = field(default_factory=dict)  # names by id, which files share

    def ask(self, doubt: Doubt) -> None:
        """What many files ask is one question, for all of them."""
        key = (doubt.option, *sorted(doubt.choices if doubt.option in ROLES else ()))
        if (asked := self.doubts.setdefault(key, doubt)).part != doubt.part:
            self.doubts[key] = replace(asked, part=None)

    def note(self, sentence: str) -> None:
        self.notes[sentence] += 1

    def fail(self, where: str, error: InputError) -> None:
        """Skip a whole file. If nothing else can be read, its error is the one raised."""
        if isinstance(error, LimitError | UnclearError):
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
        if type(value) is str or type(value) is int:
            cells[prefix + key] = str(value)
        elif not isinstance(value, dict):
            cells[prefix + key] = cell_text(value)
        elif _COUNTS.search(key) and int in map(type, value.values()):
            cells[prefix + key] = WORD_COUNTS
        else:
            cells.update(flat_cells(value, f"{prefix}{key}."))
    return cells
