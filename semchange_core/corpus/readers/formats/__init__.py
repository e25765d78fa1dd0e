"""Which reader takes which file. A reader turns one format into rows of named cells."""

from collections.abc import Callable, Iterator

from semchange_core.corpus.readers.files import InputFile
from semchange_core.corpus.readers.formats.conllu import conllu_rows
from semchange_core.corpus.readers.formats.delimited import delimited_table
from semchange_core.corpus.readers.formats.frames import parquet_table
from semchange_core.corpus.readers.formats.json_files import json_table
from semchange_core.corpus.readers.formats.markup import (
    alto_text,
    docx_cells,
    html_cells,
    parse_xml,
    rtf_text,
)
from semchange_core.corpus.readers.formats.pdf import pdf_cells
from semchange_core.corpus.readers.formats.plain import prose_rows, text_rows
from semchange_core.corpus.readers.formats.references import references_table
from semchange_core.corpus.readers.formats.sheets import sheet_table
from semchange_core.corpus.readers.formats.tei import tei_rows
from semchange_core.corpus.readers.formats.vertical import vertical_rows
from semchange_core.corpus.readers.reading import Reading, Row, Skipped, Table

TextReader = Callable[[InputFile, Reading], Iterator[Row | Skipped]]


def _prose(cells_of: Callable[[InputFile, Reading], dict[str, str]]) -> TextReader:
    return lambda file, reading: prose_rows(file, cells_of(file, reading), reading)


def _page_cells(file: InputFile, reading: Reading) -> dict[str, str]:
    return html_cells(file.name, file.text(file.encoding(reading)))


def _xml_rows(file: InputFile, reading: Reading) -> Iterator[Row | Skipped]:
    root = parse_xml(file.name, file.read())
    if root.tag == "alto":
        return iter([(file.name, {"text": alto_text(root)})])
    return tei_rows(file, root, reading)


TABLE_READERS: dict[str, Callable[[InputFile, Reading], Table]] = {
    **dict.fromkeys((".csv", ".tsv", ".tab", ".psv"), delimited_table),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), json_table),
    **dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods"), sheet_table),
    **dict.fromkeys((".parquet", ".pq"), parquet_table),
    **dict.fromkeys((".ris", ".ciw"), references_table),
}
TEXT_READERS: dict[str, TextReader] = {
    **dict.fromkeys((".txt", ".text", ".md", ""), text_rows),
    **dict.fromkeys((".xml", ".tei", ".alto"), _xml_rows),
    **dict.fromkeys((".conllu", ".conll"), conllu_rows),
    **dict.fromkeys((".vrt", ".vert", ".wlp"), vertical_rows),
    **dict.fromkeys((".html", ".htm", ".xhtml"), _prose(_page_cells)),
    ".docx": _prose(docx_cells),
    ".rtf": _prose(lambda file, _: {"text": rtf_text(file.name, file.text("latin-1"))}),
    ".pdf": _prose(pdf_cells),
}
