"""A script that turns a spreadsheet or a PDF on standard input into lines of JSON.

`apart` runs it as a process of its own. It imports nothing of the package, so it starts at once.
"""

import io
import json
import sys
import zipfile
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import Any

_LONGEST_LABEL = 60


def pdf_pages(data: bytes) -> Iterator[str]:
    import pypdfium2

    for page in pypdfium2.PdfDocument(data):
        yield page.get_textpage().get_text_range()
        page.close()


def sheet_rows(data: bytes) -> Iterator[tuple[str, int, list[Any]]]:
    """Each filled row with its sheet and number. A cell formatted as a day is a list of one."""
    from python_calamine import CalamineWorkbook

    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    archive = zipfile.ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None
    parts = archive.namelist() if archive else []
    is_ods = "content.xml" in parts
    for name in workbook.sheet_names:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=not is_ods)
        if not sheet.height:
            continue
        rows = {number: list(row) for number, row in enumerate(sheet.iter_rows(), 1) if any(row)}
        if archive and "xl/styles.xml" in parts:
            _restore_early_days(rows, archive, name)
        left = sheet.start[1] if sheet.start else 0
        for (top, column), (bottom, _) in () if is_ods else sheet.merged_cell_ranges:
            _fill_down(rows, top + 1, bottom + 1, column - left)
        yield from (
            (name, number, [""] * left + list(map(_plain, row))) for number, row in rows.items()
        )


def _restore_early_days(rows: dict[int, list[Any]], archive: zipfile.ZipFile, sheet: str) -> None:
    """Days before 1900 are negative numbers, which calamine gives as times unless unformatted."""
    from python_calamine import CalamineWorkbook

    if not any(isinstance(cell, time) for row in rows.values() for cell in row):
        return
    with zipfile.ZipFile(unformatted := io.BytesIO(), "w") as copy:
        for part in set(archive.namelist()) - {"xl/styles.xml"}:
            copy.writestr(part, archive.read(part))
    writer = archive.read("docProps/app.xml") if "docProps/app.xml" in archive.namelist() else b""
    # XlsxWriter, which calls itself Excel 12, counts from a day later than openpyxl.
    day_zero = datetime(1899, 12, 31 if b">12.0000<" in writer else 30)
    unformatted.seek(0)
    workbook = CalamineWorkbook.from_filelike(unformatted)
    numbers = workbook.get_sheet_by_name(sheet, load_merged_cells=False)
    for number, row in enumerate(numbers.iter_rows(), 1):
        for column, days in enumerate(row if number in rows else ()):
            if isinstance(rows[number][column], time) and isinstance(days, float) and days < 0:
                rows[number][column] = day_zero + timedelta(days)


def _fill_down(rows: dict[int, list[Any]], top: int, bottom: int, column: int) -> None:
    """A year or a name that is merged across rows belongs to each. A text is not repeated."""
    if 0 <= column < len(rows.get(top, ())) and len(str(rows[top][column])) < _LONGEST_LABEL:
        for number in rows.keys() & range(top + 1, bottom + 1):
            rows[number][column] = rows[top][column]


def _plain(cell: Any) -> Any:
    if isinstance(cell, datetime) and cell.time() != time():
        return str(cell)
    return [cell.isoformat()[:10]] if isinstance(cell, date) else cell


if __name__ == "__main__":
    decode = pdf_pages if sys.argv[1] == "pdf" else sheet_rows
    try:
        # All is held before any is written, so that the limit on memory bounds the output too.
        lines = [json.dumps(item, default=str) + "\n" for item in decode(sys.stdin.buffer.read())]
        sys.stdout.writelines(lines)
    except MemoryError:
        sys.exit(3)
    except BaseException as error:  # a panic in Rust is no Exception
        sys.exit(str(error))
