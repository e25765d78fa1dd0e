"""The files of a source, sorted into tables of texts, text files and their metadata."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from itertools import islice

from semchange_core.corpus.document import Date
from semchange_core.corpus.readers.doubts import UnclearError
from semchange_core.corpus.readers.files import InputFile
from semchange_core.corpus.readers.formats import TABLE_READERS, TEXT_READERS
from semchange_core.corpus.readers.formats.articles import database_divider
from semchange_core.corpus.readers.formats.conllu import conllu_rows
from semchange_core.corpus.readers.formats.delimited import delimited_table, table_in_text_file
from semchange_core.corpus.readers.formats.json_files import json_table
from semchange_core.corpus.readers.formats.plain import is_keyed, keyed_rows, text_rows
from semchange_core.corpus.readers.formats.references import REFERENCES, references_table
from semchange_core.corpus.readers.formats.vertical import HEAD_LINES, vertical_rows, word_columns
from semchange_core.corpus.readers.guessing import file_names
from semchange_core.corpus.readers.guessing.ids import Descriptions
from semchange_core.corpus.readers.guessing.metadata import Metadata, join_metadata
from semchange_core.corpus.readers.reading import Reading, Skipped, Table
from semchange_core.corpus.readers.text_files import text_files_table
from semchange_core.errors import InputError

_ABOUT = re.compile(r"read_?me|licen[cs]e|copying|changelog|citation|source|codebook", re.I)
_MOST_TABLES_TRIED = 500
_TABLES_KEPT = 8  # opened, while it is settled which describe others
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
    named = metadata_file.path.name if metadata_file else None
    tabled = [
        f
        for f in files
        if (f.suffix in TABLE_READERS or f.name in in_text) and f.path.name != named
    ]

    @lru_cache(maxsize=_TABLES_KEPT)
    def table_of(file: InputFile) -> Table:
        return in_text.get(file.name) or TABLE_READERS.get(file.suffix, delimited_table)(
            file, reading
        )

    descriptions = Descriptions(reading)
    stems = {str(file.path.with_name(file_names.stem(file))) for file in files}
    if metadata_file:
        descriptions.add(metadata_file, table_of(metadata_file), stems, named=True)
    # Among very many tables, opening each twice costs too much, and a name must tell.
    likely = [f for f in tabled if len(tabled) <= _MOST_TABLES_TRIED or "meta" in f.name.lower()]
    for file in likely if len(files) > 1 else ():
        with suppress(InputError):  # reading it reports this
            descriptions.add(file, table_of(file), stems, named=False)
    joined = _joined(texts, tabled, table_of, descriptions, reading) if descriptions else {}
    texts = [file for file in texts if file not in joined]
    tabled = [file for file in tabled if file not in joined and file.name not in descriptions.used]

    metadata = None
    if metadata_file and metadata_file.name not in descriptions.used:
        metadata = _named_metadata(table_of(metadata_file), texts, reading)
    for file in list(tabled) if texts else ():
        if not metadata and (metadata := _metadata_in(file, table_of, texts, reading)):
            tabled.remove(file)
    reading.several = len(joined) + len(tabled) + bool(texts) > 1
    for file in [*joined, *tabled]:
        try:
            table = joined.get(file) or table_of(file)
        except InputError as error:
            reading.fail(file.name, error)
            continue
        date = dates[file.name]
        yield table, date if isinstance(date, Date) and len(files) > 1 else None
    if texts:
        yield text_files_table(texts, metadata, reading), None


def _joined(
    texts: list[InputFile],
    tabled: list[InputFile],
    table_of: Callable[[InputFile], Table],
    descriptions: Descriptions,
    reading: Reading,
) -> dict[InputFile, Table]:
    """The files whose rows, lines or documents have ids that another table describes."""
    joined, tables = {}, set(tabled)
    for file in (*texts, *tabled):
        reader = TEXT_READERS.get(file.suffix, text_rows)
        with suppress(InputError):  # reading it reports this
            whole, can_have_ids = None, reader in (text_rows, conllu_rows, vertical_rows)
            if can_have_ids and file.suffix not in TABLE_READERS:
                rows = partial(keyed_rows if reader is text_rows else reader, file, reading)
                whole = descriptions.join(file, Table(file.name, rows))
            if not whole and file in tables:
                whole = descriptions.join(file, table_of(file))
            if whole:
                joined[file] = whole
    return joined


def _metadata_in(
    file: InputFile,
    table_of: Callable[[InputFile], Table],
    texts: list[InputFile],
    reading: Reading,
) -> Metadata | None:
    try:
        return join_metadata(table_of(file), texts, reading)
    except UnclearError:
        raise
    except InputError:
        return None  # reading it as texts reports this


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
    remedy = "Unpack it first." if packed else "Save it as text, CSV, xlsx, JSON, TEI, PDF or docx."
    return InputError(f"“{file.name}” is a {file.suffix} file, which cannot be read. {remedy}")


def _tables_in_text_files(
    texts: list[InputFile], dates: dict[str, Date | str], reading: Reading
) -> dict[str, Table]:
    """A file that is named for one year among others is a text, whatever its layout."""

    def of_one_year(date: Date | str) -> bool:
        return isinstance(date, Date) and date.first_year == date.last_year

    plain = [file for file in texts if TEXT_READERS.get(file.suffix, text_rows) is text_rows]
    unsure = {file for file in plain if len(texts) == 1 or not of_one_year(dates[file.name])}
    if len(unsure) > _MOST_TABLES_AS_TEXT:
        unsure = set()
    tables = {}
    for file in plain:
        with suppress(InputError):  # reading it as a text reports this
            with file.open() as stream:
                start = stream.read(400).decode(errors="ignore")
            start = re.sub("[\0\r\ufeff]", "", start)  # enough of any encoding to see tags by
            if REFERENCES.search(start):
                tables[file.name] = references_table(file, reading)
            elif (file in unsure or start.startswith("PT\tAU\t")) and (
                table := _any_table(file, start, reading)
            ):
                tables[file.name] = table
    return tables


def _any_table(file: InputFile, start: str, reading: Reading) -> Table | None:
    if re.match(r'\s*(\[\s*)?\{\s*"', start):
        return json_table(file, reading)
    lines = list(islice(file.lines(file.encoding(reading)), HEAD_LINES))
    divided = (reading.options.divide or "none") != "none" or database_divider("".join(lines))
    is_text = divided or word_columns(lines) or is_keyed(file, "".join(lines[:1]))
    return None if is_text else table_in_text_file(file, reading)


def _named_metadata(table: Table, texts: list[InputFile], reading: Reading) -> Metadata:
    if not texts:
        raise InputError(
            f"“{table.name}” shares no column of ids with the texts. Give both one, such as “id”."
        )
    if metadata := join_metadata(table, texts, reading):
        return metadata
    raise InputError(
        f"No column of “{table.name}” names the text files. Add one, with values such as "
        f"“{texts[0].path.name}”."
    )
