"""CSV, TSV and text files that are tables."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice

from semchange_core.corpus import limits
from semchange_core.corpus.dates import parse_date
from semchange_core.corpus.readers.files import InputFile
from semchange_core.corpus.readers.formats.grid import (
    HEAD_ROWS,
    Layout,
    Line,
    filled,
    find_layout,
    grid_rows,
    is_prose,
)
from semchange_core.corpus.readers.reading import Reading, Row, Skipped, Table

_SEPARATORS = "\t,;|"
_LEADING_DATE = re.compile(r"(\d{4}(?:-\d\d-\d\d)?):? ")
_HEAD_CHARACTERS = 1_000_000


def delimited_table(file: InputFile, reading: Reading) -> Table:
    encoding = file.encoding(reading)
    return _table(file, reading, encoding, _best_layout(file, reading, encoding)[0])


def table_in_text_file(file: InputFile, reading: Reading) -> Table | None:
    """The table that a .txt file holds: it has a header, or dates set apart by tabs or bars."""
    encoding = file.encoding(reading)
    separator, layout = _best_layout(file, reading, encoding)
    if layout is None or len(layout.columns) < 2:
        return _dated_lines(file, encoding)
    headed = layout.known_names >= 4 or (layout.known_names >= 2 and layout.dated)
    if headed or (layout.dated and layout.first_row <= 2 and separator != ","):
        return _table(file, reading, encoding, separator)
    return _dated_lines(file, encoding)


def _dated_lines(file: InputFile, encoding: str) -> Table | None:
    """A year and then a text on every line, with only a space or a colon between."""

    def rows() -> Iterator[Row]:
        for number, line in enumerate(file.lines(encoding), 1):
            if not line.isspace():
                start = _LEADING_DATE.match(line)
                date, text = (start[1], line[start.end() :]) if start else ("", line)
                yield f"{file.name}, line {number}", {"date": date, "text": text}

    dates = [cells["date"] for _, cells in islice(rows(), HEAD_ROWS)]
    return Table(file.name, rows) if len(dates) > 1 and all(map(parse_date, dates)) else None


def _table(file: InputFile, reading: Reading, encoding: str, separator: str) -> Table:
    def rows() -> Iterator[Row | Skipped]:
        lines = _split(file.lines(encoding), separator)
        return grid_rows(file.name, "line", lines, reading, separator)

    return Table(file.name, rows)


def _best_layout(file: InputFile, reading: Reading, encoding: str) -> tuple[str, Layout | None]:
    """Prose is full of commas, so the separator is the one that gives a header and dates."""
    head, size = [], 0
    for line in islice(file.lines(encoding), 20_000):
        head.append(line)
        size += len(line)
        if size > _HEAD_CHARACTERS and len(head) > 5:
            break
    layouts = {}
    for separator in _SEPARATORS:
        rows = [cells for _, cells in islice(filled(_split(head, separator)), HEAD_ROWS)]
        if rows:
            layouts[separator] = find_layout(rows, reading.options)

    def merit(separator: str) -> tuple[bool, int, bool, bool, bool, float]:
        layout = layouts[separator]
        wide = len(layout.columns) > 1
        headless_tabs = separator == "\t" and not layout.has_header
        # A program wrote this, and its quoted cells may hold any other separator.
        quoted = layout.regularity == 1 and f'{separator}"' in head[0]
        return wide, layout.known_names // 2, quoted, layout.dated, headless_tabs, layout.regularity

    best = max(layouts, key=merit, default=",")
    layout = layouts.get(best)
    if layout and not (layout.dated or layout.known_names) and _is_one_column(head, best):
        best = "\t"
    return best, layouts.get(best)


def _is_one_column(head: list[str], separator: str) -> bool:
    """Unquoted prose has a space after its commas, and a table has none."""
    lines = [line for line in head[:HEAD_ROWS] if not line.startswith('"')]
    tight = sum(bool(re.search(rf"[{separator}]\S", line)) for line in lines)
    unquoted = separator in ",;" and f'{separator}"' not in head[0]
    return unquoted and 2 * tight < len(lines) and any(map(is_prose, lines[:1]))


def _split(text: Iterable[str], separator: str) -> Iterator[Line]:
    """Rows with their line numbers. A stray quotation mark does not swallow the rows after it."""
    csv.field_size_limit(limits.MAX_ROW_CHARACTERS)
    source = iter(text)
    returned: deque[str] = deque()
    taken: list[str] = []

    def lines() -> Iterator[str]:
        while line := returned.popleft() if returned else next(source, ""):
            taken.append(line)
            yield line

    number = 1
    while True:
        try:
            for cells in csv.reader(
                lines(), delimiter=separator, strict=True, skipinitialspace=separator != "\t"
            ):
                if separator == "\t" and _are_rows(taken, len(cells)):
                    raise csv.Error
                if number > 1 or not re.fullmatch(r"sep=.\s*", taken[0]):
                    # Unquoted prose needs the spaces after its commas.
                    quoted = '"' in taken[0]
                    yield number, cells if quoted else taken[0].rstrip("\n").split(separator)
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            line = taken[0].rstrip("\n")
            lenient = csv.reader(
                [line], delimiter=separator, escapechar="\\" if '\\"' in line else None
            )
            yield number, line.split("\t") if separator == "\t" else next(lenient)
            number += 1
            returned.extendleft(reversed(taken[1:]))
            taken.clear()


def _are_rows(lines: list[str], width: int) -> bool:
    """Lines between a quotation's start in one row and its end in another, and not one cell."""
    return len(lines) > 1 and all(line[1:].count("\t") == width - 1 > 0 for line in lines)
