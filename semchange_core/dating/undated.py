"""Reading the texts that a user wants dated, in any format that a corpus may have."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import chain, islice
from pathlib import Path

from semchange_core.corpus.readers.files import InputFile, in_memory
from semchange_core.corpus.readers.finding import find_files
from semchange_core.corpus.readers.formats import TABLE_READERS, TEXT_READERS
from semchange_core.corpus.readers.formats.plain import text_rows
from semchange_core.corpus.readers.guessing.columns import choose_roles
from semchange_core.corpus.readers.reading import Reading, ReadOptions, Skipped, Table
from semchange_core.corpus.readers.source import existing_path
from semchange_core.errors import InputError

# A text with its name, or why it could not be read.
Undated = tuple[str, str] | Skipped


def holds_many(path: Path) -> bool:
    suffix = in_memory(path.name, b"").suffix
    return path.is_dir() or suffix == ".zip" or suffix in TABLE_READERS


def texts_at(path: str | Path, column: str | None = None) -> Iterator[Undated]:
    """From a file, a folder or a zip."""
    reading = Reading(ReadOptions())
    with ExitStack() as stack:
        yield from texts_in(find_files([existing_path(path)], reading, stack), column)
    yield from reading.skipped


def texts_in(files: Sequence[InputFile], column: str | None = None) -> Iterator[Undated]:
    """Each row of a table is a text, and so is each other file."""
    reading = Reading(ReadOptions(text=column))
    for file in files:
        try:
            if file.suffix in TABLE_READERS:
                yield from texts_in_table(TABLE_READERS[file.suffix](file, reading), column)
            else:
                rows = TEXT_READERS.get(file.suffix, text_rows)(file, reading) if file.size else ()
                texts = (row[1]["text"] for row in rows if not isinstance(row, Skipped))
                yield file.name, "\n\n".join(texts)
        except InputError as error:
            if len(files) == 1:
                raise
            yield Skipped(file.name, str(error))


def texts_in_table(table: Table, column: str | None) -> Iterator[Undated]:
    rows = table.rows()
    head = list(islice(rows, 200))
    sample = [row[1] for row in head if not isinstance(row, Skipped)]
    if not sample:
        raise InputError(f"“{table.name}” has no rows. Give a table with a column of texts.")
    roles = choose_roles(table.name, sample, ReadOptions(text=column), {"date": None})
    named_by = roles.title or next((name for name in sample[0] if name.casefold() == "id"), "")
    for row in chain(head, rows):
        if isinstance(row, Skipped):
            yield row
        else:
            yield row[1].get(named_by) or row[0], row[1].get(roles.text, "")
