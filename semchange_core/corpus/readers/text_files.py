"""A collection of text files as one table, described by their names or by a metadata table."""

from collections.abc import Iterator

from semchange_core.corpus.dates import format_date
from semchange_core.corpus.document import Date
from semchange_core.corpus.readers.files import InputFile
from semchange_core.corpus.readers.formats import TEXT_READERS
from semchange_core.corpus.readers.formats.conllu import conllu_rows
from semchange_core.corpus.readers.formats.plain import text_rows
from semchange_core.corpus.readers.formats.tei import tei_rows
from semchange_core.corpus.readers.guessing import file_names
from semchange_core.corpus.readers.guessing.metadata import Metadata
from semchange_core.corpus.readers.reading import LimitError, Reading, Row, Skipped, Table
from semchange_core.errors import InputError


def text_files_table(files: list[InputFile], metadata: Metadata | None, reading: Reading) -> Table:
    """What a metadata table says comes first, then what a file says, then what its name says."""
    options = reading.options
    dates = file_names.dates_by_name(files)
    folders = file_names.own_folders(files)
    authors = file_names.authors_by_name(files) if options.author is None else {}
    described = metadata.roles if metadata else {}
    periods = {}
    if not any(isinstance(date, Date) for date in dates.values()) and not (
        {"date", "period"} & set(described) or options.date or options.period
    ):
        periods = file_names.periods_by_name([f for f in files if _is_bare(f)], reading)
    roles = {role: role for role in ("text", "date", "author", "title", "period")} | described

    def cells_of(file: InputFile, own: dict[str, str]) -> dict[str, str]:
        date, name = dates[file.name], file_names.stem(file)
        cells = {"date": "", "author": "", "title": name, "file": name}
        cells["folder"] = "/".join(folders[file.name])
        if file.name in periods:
            cells["period"] = periods[file.name]
        cells |= {key: cell for key, cell in own.items() if cell or key == "text"}
        row = metadata.rows.get(file.name, {}) if metadata else {}
        if isinstance(date, Date) and not cells["date"] and not row.get(roles["date"]):
            cells["date"] = format_date(date)
            if not options.date:
                reading.note("Dates were read from the names of the files or their folders.")
        if file.name in authors and not cells["author"] and "author" not in described:
            cells["author"] = authors[file.name]
            reading.note(
                f"Recurring words in the file names, such as “{min(authors.values())}”, were read "
                "as authors. If they are not, give --author none."
            )
        cells = {roles.get(key, key): cell for key, cell in cells.items()}
        return cells | {k: c for k, c in row.items() if k != "text" and (c or k not in cells)}

    def why_undated(file: InputFile) -> str:
        if metadata and file.name not in metadata.rows:
            return f"“{metadata.name}” has no row for it."
        if _is_bare(file) and not metadata:
            return str(dates[file.name])
        return (
            "It has no date (that of a digital edition does not count)."
            if file.suffix in (".xml", ".tei")
            else "It has no date."
        )

    def rows() -> Iterator[Row | Skipped]:
        found, undated = False, []
        for file in files:
            try:
                for where, own in TEXT_READERS.get(file.suffix, text_rows)(file, reading):
                    cells = cells_of(file, own)
                    reading.available.update(dict.fromkeys(cells))
                    placed = cells[roles["date"]] or cells.get(roles["period"])
                    if placed or options.date or options.period:
                        found = True
                        yield where, cells
                    else:
                        undated.append(Skipped(where, why_undated(file)))
                        yield undated[-1]
            except LimitError:
                raise
            except InputError as error:
                reading.failures.append(error)
                yield Skipped(file.name, str(error))
        if undated and not found:
            reading.failures.append(_no_dates(undated[0]))

    return Table(files[0].name if len(files) == 1 else "the text files", rows, dict(roles))


def _is_bare(file: InputFile) -> bool:
    """Whether its format has no place for a date."""
    return TEXT_READERS.get(file.suffix) not in (tei_rows, conllu_rows)


def _no_dates(first: Skipped) -> InputError:
    return InputError(
        f"No text file has a date. The first is {first.where}: {first.reason} Otherwise put the "
        "year in each file's or folder's name (before 1000, as AD 79 or 44 BC), or add a table of "
        "file names and dates (--metadata). "
        "If each file or folder is one period, give --period file or --period folder."
    )
