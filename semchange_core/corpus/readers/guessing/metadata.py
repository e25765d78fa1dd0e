"""A table that describes text files, one row a file."""

import unicodedata
from collections import Counter
from dataclasses import dataclass
from pathlib import PurePosixPath

from semchange_core.corpus.readers.files import InputFile
from semchange_core.corpus.readers.guessing.columns import choose_roles
from semchange_core.corpus.readers.guessing.file_names import stem
from semchange_core.corpus.readers.reading import ROLES, TEXT_FILES, Reading, Row, Skipped, Table


@dataclass(frozen=True)
class Metadata:
    name: str
    rows: dict[str, dict[str, str]]  # by the name of the file
    roles: dict[str, str]  # its columns of dates, authors and so on


def join_metadata(table: Table, files: list[InputFile], reading: Reading) -> Metadata | None:
    """Match rows to files by whichever column names them; None if no column does."""
    keys = _file_keys(files)
    matches: dict[str, set[str]] = {}
    count = 0
    for _, cells in table.legible():
        count += 1
        for heading, cell in cells.items():
            if len(cell) < 500 and (name := _match(cell, keys)):
                matches.setdefault(heading, set()).add(name)
    column = max(matches, key=lambda column: len(matches[column]), default=None)
    if column is None or 2 * len(matches[column]) < min(len(files), count):
        return None
    reading.note(f"The text files were matched to “{table.name}” by its column “{column}”.")
    rows: dict[str, Row] = {}
    for row in table.rows():
        if isinstance(row, Skipped):
            reading.skipped.append(row)
        elif (name := _match(cell := row[1].get(column, ""), keys)) is None:
            reading.skipped.append(Skipped(row[0], f"It names no file that is here (“{cell}”)."))
        elif name in rows:
            reading.skipped.append(Skipped(row[0], f"Its file is described in {rows[name][0]}."))
        else:
            rows[name] = row
    described = {name: cells for name, (_, cells) in rows.items()}
    sample = [
        {**{key: cell for key, cell in cells.items() if key != column}, "text": ""}
        for cells in list(described.values())[:200]
    ]
    reading.available.update(dict.fromkeys(sample[0]))
    named = {role: getattr(reading.options, role) for role in ROLES} | reading.options.of_part(
        TEXT_FILES
    )
    # Columns that the user named are looked up later, among the files' own as well.
    settled: dict[str, str | None] = {role: None for role, wanted in named.items() if wanted}
    options = reading.options.with_columns(dict.fromkeys(ROLES))
    roles = choose_roles(table.name, sample, options, {**settled, "text": "text"})
    for doubt in roles.doubts:
        reading.ask(doubt)
    return Metadata(table.name, described, roles.used())


def _key(name: str) -> str:
    return unicodedata.normalize("NFC", name.strip().replace("\\", "/").casefold())


def _file_keys(files: list[InputFile]) -> dict[str, str]:
    """Every ending of a file's path, with or without the extension, that fits no other file."""
    pairs = set()
    for file in files:
        folders = file.path.parts[:-1]
        for start in range(len(folders) + 1):
            for last in (stem(file), file.path.name):
                pairs.add((_key("/".join((*folders[start:], last))), file.name))
        if stem(file).isdecimal():  # a spreadsheet turns 007 into 7
            pairs.add((stem(file).lstrip("0"), file.name))
    uses = Counter(key for key, _ in pairs)
    return {key: name for key, name in pairs if key and uses[key] == 1}


def _match(cell: str, keys: dict[str, str]) -> str | None:
    key = _key(cell).removesuffix(".gz")
    if key in keys or not ("." in key or "/" in key):
        return keys.get(key)
    path = PurePosixPath(key)
    endings = ["/".join(path.parts[start:]) for start in range(len(path.parts))]
    return next((keys[ending] for ending in (*endings, path.stem) if ending in keys), None)
