"""The files of a source, sorted into tables of texts, text files and their metadata."""

import re
from collections.abc import Iterator

from semchange_core.corpus.document import Date
from semchange_core.corpus.readers.files import InputFile
from semchange_core.corpus.readers.formats import TABLE_READERS, TEXT_READERS
from semchange_core.corpus.readers.formats.delimited import delimited_table, table_in_text_file
from semchange_core.corpus.readers.formats.json_files import json_table
from semchange_core.corpus.readers.formats.plain import text_rows
from semchange_core.corpus.readers.guessing import file_names
from semchange_core.corpus.readers.guessing.metadata import Metadata, join_metadata
from semchange_core.corpus.readers.reading import Reading, Skipped, Table
from semchange_core.corpus.readers.text_files import text_files_table
from semchange_core.errors import InputError

_ABOUT = re.compile(r"read_?me|licen[cs]e|copying|changelog|citation|source|codebook", re.I)
_MOST_TABLES_AS_TEXT = 50  # among more text files than this, none is taken for a table


def tables_in(
    files: list[InputFile], metadata_file: InputFile | None, reading: Reading
) -> Iterator[tuple[Table, Date | None]]:
    """The tables of a source, each with the date in its name. All text files make one table."""
    files = _documents_only(files, reading)
    dates = file_names.dates_by_name(files)
    texts = [file for file in files if file.suffix not in TABLE_READERS]
    in_text = _tables_in_text_files(texts, dates, reading)
    texts = [file for file in texts if file.name not in in_text]
    metadata = _named_metadata(metadata_file, texts, reading) if metadata_file else None
    for file in files:
        is_table = file.suffix in TABLE_READERS or file.name in in_text
        if not is_table or (metadata_file and file.path.name == metadata_file.path.name):
            continue
        try:
            table = in_text.get(file.name) or TABLE_READERS[file.suffix](file, reading)
        except InputError as error:
            reading.fail(file.name, error)
            continue
        if texts and not metadata and (metadata := join_metadata(table, texts, reading)):
            continue
        date = dates[file.name]
        yield table, date if isinstance(date, Date) and len(files) > 1 else None
    if texts:
        yield text_files_table(texts, metadata, reading), None


def _documents_only(files: list[InputFile], reading: Reading) -> list[InputFile]:
    left_out = file_names.outside_semeval_corpora(files, reading)
    kept = []
    for file in files:
        known = file.suffix in TABLE_READERS or file.suffix in TEXT_READERS
        if not known and file_names.stem(file) != file.path.name:
            reading.fail(file.name, _unknown_format(file))
        elif len(files) > 1 and _ABOUT.fullmatch(file_names.stem(file)):
            reading.skipped.append(Skipped(file.name, "It describes the corpus."))
        elif file.name in left_out and file.suffix not in TABLE_READERS:
            reading.skipped.append(Skipped(file.name, left_out[file.name]))
        else:
            kept.append(file)
    return kept


def _unknown_format(file: InputFile) -> InputError:
    packed = file.suffix in (".zip", ".tar", ".tgz", ".7z", ".rar", ".bz2", ".xz", ".zst")
    remedy = "Unpack it first." if packed else "Save it as text, CSV, xlsx, JSON, TEI or docx."
    return InputError(f"“{file.name}” is a {file.suffix} file, which cannot be read. {remedy}")


def _tables_in_text_files(
    texts: list[InputFile], dates: dict[str, Date | str], reading: Reading
) -> dict[str, Table]:
    """A file that is named for one year among others is a text, whatever its layout."""

    def of_one_year(date: Date | str) -> bool:
        return isinstance(date, Date) and date.first_year == date.last_year

    plain = [file for file in texts if TEXT_READERS.get(file.suffix, text_rows) is text_rows]
    unsure = [file for file in plain if len(texts) == 1 or not of_one_year(dates[file.name])]
    if len(unsure) > _MOST_TABLES_AS_TEXT:
        return {}
    tables = {}
    for file in unsure:
        try:
            if table := _any_table(file, reading):
                tables[file.name] = table
        except InputError:
            continue  # reading it as a text reports this
    return tables


def _any_table(file: InputFile, reading: Reading) -> Table | None:
    with file.open() as stream:
        is_json = re.match(rb'\s*(\[\s*)?\{\s*"', stream.read(100))
    return json_table(file, reading) if is_json else table_in_text_file(file, reading)


def _named_metadata(file: InputFile, texts: list[InputFile], reading: Reading) -> Metadata:
    if not texts:
        raise InputError("--metadata describes text files, and there are none. Leave it out.")
    table = TABLE_READERS.get(file.suffix, delimited_table)(file, reading)
    if metadata := join_metadata(table, texts, reading):
        return metadata
    raise InputError(
        f"No column of “{file.name}” names the text files. Add one, with values such as "
        f"“{texts[0].path.name}”."
    )
