"""JSON Lines, and JSON in the shapes that pandas, R and web services write."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from semchange_core.corpus.readers.files import InputFile
from semchange_core.corpus.readers.guessing.column_names import DATE, KNOWN, TEXT, plain_name
from semchange_core.corpus.readers.reading import Reading, Row, Skipped, Table, flat_cells
from semchange_core.errors import InputError

_decode = json.JSONDecoder(strict=False).decode
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_SURROGATE = re.compile("[\ud800-\udfff]")


def json_table(file: InputFile, reading: Reading) -> Table:
    """The content, not the extension, tells JSON from JSON Lines."""
    encoding = file.encoding(reading)
    with file.open() as stream:
        start = stream.read(4096).decode(encoding, "ignore").lstrip("\ufeff \t\r\n")
    if not start.startswith("["):
        head = list(islice((line for line in file.lines(encoding) if line.strip()), 5))
        unindented = [line for line in head if line.startswith("{") and line.rstrip()[-1] == "}"]
        if len(unindented) > 1 or (file.suffix != ".json" and head[:1] != ["{\n"]):
            return Table(file.name, lambda: _line_rows(file, encoding))
    text = file.text(encoding)
    try:
        records = _records(_decode(text)) if text.strip() else []
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"“{file.name}” is not valid JSON ({error}). Mend it there, or export it again."
        ) from error
    escaped = bool(_ESCAPED_SURROGATE.search(text))
    return Table(
        file.name,
        lambda: (
            _row(f"{file.name}, record {number}", part, escaped)
            for number, record in enumerate(records, 1)
            for part in _parts(record)
        ),
    )


def _line_rows(file: InputFile, encoding: str) -> Iterator[Row | Skipped]:
    for number, line in enumerate(file.lines(encoding), 1):
        if line.isspace():
            continue
        where = f"{file.name}, line {number}"
        try:
            escaped = "\\" in line and bool(_ESCAPED_SURROGATE.search(line))
            for part in _parts(_decode(line)):
                yield _row(where, part, escaped)
        except (ValueError, RecursionError) as error:
            yield Skipped(where, f"It is not valid JSON ({getattr(error, 'msg', 'too complex')}).")


def _parts(record: object) -> list[Any]:
    """A record that lists its texts, as a sitting lists its speeches, gives each its details."""
    if isinstance(record, dict) and list in map(type, record.values()) and not _has_text(record):
        for key, items in record.items():
            if isinstance(items, list) and any(isinstance(i, dict) and _has_text(i) for i in items):
                shared = {name: value for name, value in record.items() if name != key}
                return [shared | item if isinstance(item, dict) else item for item in items]
    return [record]


def _has_text(record: dict[str, Any]) -> bool:
    return any(isinstance(value, str) and plain_name(key) in TEXT for key, value in record.items())


def _row(where: str, record: object, escaped: bool) -> Row | Skipped:
    if not isinstance(record, dict):
        return Skipped(where, 'It is not an object such as {"year": 1850, "text": "…"}.')
    cells = flat_cells(record)
    if escaped:  # half an emoji, as in a cut-off message, cannot be stored
        cells = {key: _SURROGATE.sub("\ufffd", cell) for key, cell in cells.items()}
    return where, cells


def _records(data: Any) -> list[Any]:
    if isinstance(data, list):
        if data and all(isinstance(row, list) for row in data):
            return _records({"columns": data[0], "data": data[1:]})
        return data
    if not isinstance(data, dict) or not data:
        return []
    if isinstance(data.get("columns"), list) and isinstance(data.get("data"), list):
        rows = (row for row in data["data"] if isinstance(row, list))
        return [dict(zip(map(str, data["columns"]), row, strict=False)) for row in rows]
    values = list(data.values())
    if any(plain_name(key) in KNOWN for key in data):
        if all(isinstance(value, list) and len(value) == len(values[0]) for value in values):
            if not any(isinstance(cell, dict) for value in values for cell in value[:1]):
                return [dict(zip(data, row, strict=True)) for row in zip(*values, strict=True)]
        elif all(isinstance(value, dict) and value.keys() == values[0].keys() for value in values):
            return [{key: data[key][index] for key in data} for index in values[0]]
        if _has_text(data) or (_parts(data) != [data] and any(plain_name(k) in DATE for k in data)):
            return [data]
    elif all(isinstance(value, int | float) for value in values):
        return []
    elif all(key[:1].isdigit() for key in data) or (
        len(data) > 1 and len({type(value) for value in values}) == 1
    ):  # by year or by identifier
        return [
            {"key": key, **(item if isinstance(item, dict) else {"text": item})}
            for key, value in data.items()
            for item in (value if isinstance(value, list) else [value])
        ]
    inner = [_records(value) for value in values if isinstance(value, list | dict)]
    tables = [records for records in inner if records and isinstance(records[0], dict)]
    largest = max(tables, key=len, default=[])
    return largest if len(largest) > 1 else [data]
