"""Which reader takes which file."""

from collections.abc import Callable, Iterator

from semchange_core.corpus.document import Date
from semchange_core.corpus.readers.delimited import delimited_table
from semchange_core.corpus.readers.files import InputFile
from semchange_core.corpus.readers.frames import parquet_table, sheet_table
from semchange_core.corpus.readers.json_files import json_table
from semchange_core.corpus.readers.reading import Reading, Table

TABLE_READERS: dict[str, Callable[[InputFile, Reading], Table]] = {
    **dict.fromkeys((".csv", ".tsv", ".tab", ".psv"), delimited_table),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), json_table),
    **dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods"), sheet_table),
    **dict.fromkeys((".parquet", ".pq"), parquet_table),
}


def tables_in(files: list[InputFile], reading: Reading) -> Iterator[tuple[Table, Date | None]]:
    for file in files:
        yield TABLE_READERS[file.suffix](file, reading), None
