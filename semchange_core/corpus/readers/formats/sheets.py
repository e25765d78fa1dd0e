"""Spreadsheets: xlsx, xls and ods."""

import io
import re
from collections import defaultdict
from datetime import date
from functools import partial
from itertools import islice

from semchange_core.corpus import limits
from semchange_core.corpus.dates.values import LAST_YEAR
from semchange_core.corpus.readers.doubts import Doubt
from semchange_core.corpus.readers.files import InputFile, open_zip
from semchange_core.corpus.readers.formats.apart import decoded
from semchange_core.corpus.readers.formats.grid import (
    HEAD_ROWS,
    Line,
    filled,
    find_layout,
    grid_rows,
)
from semchange_core.corpus.readers.reading import (
    LimitError,
    Reading,
    Row,
    Skipped,
    Table,
    cell_text,
)
from semchange_core.errors import InputError, unknown_choice

_FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,9})"[^>/]*>')


class _Day(str):
    """A cell that is formatted as a date. One that was typed as 1850 shows 23 January 1905."""

    def as_year(self) -> int | None:
        number = (date.fromisoformat(self) - date(1899, 12, 30)).days
        return number if 1000 <= number <= LAST_YEAR else None


def sheet_table(file: InputFile, reading: Reading) -> Table:
    """The sheet that the user named, or else all with the same header as the one with most text."""
    sheets = _sheets(file)
    if wanted := reading.options.sheet:
        names = [name for name in sheets if name.casefold() == wanted.casefold()]
        if not names:
            raise InputError(str(unknown_choice("sheet", wanted, sheets)))
    else:
        names = _fullest(sheets, reading)
        if others := [name for name in sheets if name not in names]:
            reading.note(f"Of “{file.name}”, these sheets were not read: {', '.join(others)}.")
        if rivals := [
            name for name in others if 10 * _size(sheets[name]) > _size(sheets[names[0]])
        ]:
            asks = f"Which sheet of “{file.name}” holds the texts?"
            guess = names[0] if len(names) == 1 else None
            reading.ask(Doubt("sheet", asks, (*names, *rivals), guess))

    rows: list[Row | Skipped] = []
    for name in names:
        where = f"{file.name}, {name}" if len(sheets) > 1 else file.name
        for row in grid_rows(where, "row", iter(sheets[name]), reading):
            if len(names) > 1 and isinstance(row, tuple):
                row[1].setdefault("sheet", name)
            rows.append(row)
    _restore_years([row[1] for row in rows if isinstance(row, tuple)])
    return Table(file.name, lambda: iter(rows))


def _sheets(file: InputFile) -> dict[str, list[Line]]:
    data = file.read()
    if file.suffix != ".xls":
        with open_zip(file.name, io.BytesIO(data)) as archive:
            for member in archive.infolist():
                if re.fullmatch(r"xl/worksheets/[^/]+\.xml", member.filename):
                    _check_extent(
                        InputFile(file.name, member.file_size, partial(archive.open, member))
                    )
    sheets: dict[str, list[Line]] = defaultdict(list)
    for name, number, row in decoded("spreadsheet", file, data):
        cells = [_Day(cell[0]) if isinstance(cell, list) else cell_text(cell) for cell in row]
        sheets[name].extend(filled(iter([(number, cells)])))
    return {name: lines for name, lines in sheets.items() if lines}


def _restore_years(rows: list[dict[str, str]]) -> None:
    """The less likely reading becomes a second column of dates, which the user is asked about."""
    for column in {name for row in rows for name, cell in row.items() if isinstance(cell, _Day)}:
        years = [cell.as_year() for row in rows if isinstance(cell := row.get(column), _Day)]
        all_are_years, many_are = all(years), 4 * sum(map(bool, years)) > len(years)
        for row in rows:
            cell = row.get(column, "")
            day, year = str(cell), str((isinstance(cell, _Day) and cell.as_year()) or cell)
            row[column] = year if all_are_years else day
            if all_are_years:
                row[f"{column} (as days)"] = day
            elif many_are:
                row[f"{column} (as years)"] = year


def _check_extent(sheet: InputFile) -> None:
    """One stray cell in the far corner would have calamine ask for all the memory there is."""
    last_row, last_column = 0, 0
    with sheet.open() as stream:
        while block := stream.read(limits.MB):
            if cells := _FILLED_CELL.findall(block):
                letters = max({column for column, _ in cells}, key=lambda name: (len(name), name))
                column = sum((code - 64) * 26**place for place, code in enumerate(letters[::-1]))
                last_row, last_column = max(last_row, int(cells[-1][1])), max(last_column, column)
    if last_row * last_column > limits.MAX_SHEET_CELLS:
        raise LimitError(
            f"A sheet of “{sheet.name}” reaches row {last_row:,} and column {last_column:,}, past "
            f"the limit of {limits.MAX_SHEET_CELLS:,} cells. Delete any stray far-off cells, or "
            "save it as CSV."
        )


def _size(lines: list[Line]) -> int:
    return sum(len(cell) for _, cells in lines for cell in cells)


def _fullest(sheets: dict[str, list[Line]], reading: Reading) -> list[str]:
    layouts = {
        name: find_layout([cells for _, cells in islice(lines, HEAD_ROWS)], reading.options)
        for name, lines in sheets.items()
    }

    def merit(name: str) -> tuple[bool, int]:
        return layouts[name].dated and len(layouts[name].columns) > 1, _size(sheets[name])

    best = max(sheets, key=merit, default="")
    return [name for name in sheets if layouts[name].columns == layouts[best].columns]
