"""Which reader takes which file. A reader turns one format into rows of named cells."""

from collections.abc import Callable, Iterator

from semchange_core.corpus.readers.files import InputFile
from semchange_core.corpus.readers.formats.conllu import conllu_rows
from semchange_core.corpus.readers.formats.delimited import delimited_table
from semchange_core.corpus.readers.formats.frames import parquet_table, sheet_table
from semchange_core.corpus.readers.formats.json_files import json_table
from semchange_core.corpus.readers.formats.plain import docx_rows, text_rows
from semchange_core.corpus.readers.formats.tei import tei_rows
from semchange_core.corpus.readers.reading import Reading, Row, Table

TABLE_READERS: dict[str, Callable[[InputFile, Reading], Table]] = {
    **dict.fromkeys((".csv", ".tsv", ".tab", ".psv"), delimited_table),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), json_table),
    **dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods"), sheet_table),
    **dict.fromkeys((".parquet", ".pq"), parquet_table),
}
TEXT_READERS: dict[str, Callable[[InputFile, Reading], Iterator[Row]]] = {
    **dict.fromkeys((".txt", ".text", ".md", ""), text_rows),
    **dict.fromkeys((".xml", ".tei"), tei_rows),
    **dict.fromkeys((".conllu", ".conll"), conllu_rows),
    ".docx": docx_rows,
}
