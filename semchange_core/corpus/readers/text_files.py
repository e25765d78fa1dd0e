"""A collection of text files as one table, described by their names or by a metadata table."""

import re
from collections.abc import Iterator

from semchange_core.corpus.dates import format_date
from semchange_core.corpus.document import Date
from semchange_core.corpus.readers.doubts import Doubt
from semchange_core.corpus.readers.files import InputFile
from semchange_core.corpus.readers.formats import TEXT_READERS
from semchange_core.corpus.readers.formats.plain import text_rows
from semchange_core.corpus.readers.guessing import file_names
from semchange_core.corpus.readers.guessing.columns import spelled_like
from semchange_core.corpus.readers.guessing.date_column import why_unread
from semchange_core.corpus.readers.guessing.metadata import Metadata
from semchange_core.corpus.readers.reading import (
    CATALOGUE_NUMBER,
    EDITION_DATE,
    ROLES,
    TEXT_FILES,
    UNREAD_DATE,
    LimitError,
    Reading,
    ReadOptions,
    Row,
    Skipped,
    Table,
)
from semchange_core.errors import InputError

_SPEAKERS = re.compile(r"listPerson|^ParlaMint-[A-Z-]+(\.ana)?\.xml$")
_OWN_COLUMNS = ("file", "folder", "none", "date", "author", "title", EDITION_DATE)


def text_files_table(files: list[InputFile], metadata: Metadata | None, reading: Reading) -> Table:
    """What a metadata table says comes first, then what a file says, then what its name says."""
    options = _options(metadata, reading)
    # A list of speakers comes first, since the sittings need it.
    files = sorted(files, key=lambda file: not _SPEAKERS.search(file.path.name))
    dates = file_names.dates_by_name(files)
    folders = file_names.own_folders(files)
    authors = file_names.authors_by_name(files) if options.author in (None, "author") else {}
    example, part = min(authors.values(), default=""), TEXT_FILES if reading.several else None
    described = metadata.roles if metadata else {}
    periods = {}
    if not any(isinstance(date, Date) for date in dates.values()) and not (
        {"date", "period"} & set(described) or options.date or options.period
    ):
        periods = file_names.periods_by_name([f for f in files if _is_bare(f)], reading)
    roles = {role: role for role in ("text", "date", "author", "title", "period")} | described

    def name_date(file: InputFile, own: dict[str, str]) -> Date | str:
        if own.get("date") == "":
            return "It has no date."
        if number := own.get(CATALOGUE_NUMBER):
            date = file_names.date_without(number, file, folders[file.name])
            return date if isinstance(date, Date) else f"{number} is its ebook number. {date}"
        return dates[file.name]

    def cells_of(file: InputFile, own: dict[str, str]) -> dict[str, str]:
        date, name = name_date(file, own), file_names.stem(file)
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
            if not options.author:
                asks = f"Are the recurring words in the file names, such as “{example}”, authors?"
                reading.ask(Doubt("author", asks, ("author", "none"), "author", part))
        if options.date == EDITION_DATE:  # it stands in only for a missing date
            cells[EDITION_DATE] = (
                row.get(roles["date"]) or cells["date"] or own.get(EDITION_DATE, "")
            )
        cells = {roles.get(key, key): cell for key, cell in cells.items()}
        return cells | {k: c for k, c in row.items() if k != "text" and (c or k not in cells)}

    def why_undated(file: InputFile, own: dict[str, str]) -> str:
        if metadata and file.name not in metadata.rows:
            return f"“{metadata.name}” has no row for it."
        if edition := own.get(EDITION_DATE):
            asks = "Does the date of an edition, which may be far later, date texts with no other?"
            reading.ask(Doubt("date", asks, (EDITION_DATE,), part=part))
            return f"Its only date, {edition[:40]}, is that of an edition."
        if name_date(file, own) == file_names.DISAGREE:
            asks = "Names and folders give different years. Which date the texts?"
            reading.ask(Doubt("date", asks, ("file", "folder"), part=part))
        if written := own.get(UNREAD_DATE):
            return why_unread(written)
        if file.suffix in (".xml", ".tei") and "title" in own:
            return "It has no date (that of a digital edition does not count)."
        return str(name_date(file, own)) if _is_bare(file) and not metadata else "It has no date."

    def rows() -> Iterator[Row | Skipped]:
        found, undated = False, []
        for file in files:
            try:
                for row in TEXT_READERS.get(file.suffix, text_rows)(file, reading):
                    if isinstance(row, Skipped):
                        yield row
                        continue
                    where, own = row
                    cells = cells_of(file, own)
                    reading.available.update(dict.fromkeys(cells))
                    placed = cells[roles["date"]] or cells.get(roles["period"])
                    if placed or reading.undated or options.date or options.period:
                        found = True
                        yield where, cells
                    else:
                        undated.append(Skipped(where, why_undated(file, own)))
                        yield undated[-1]
            except LimitError:
                raise
            except InputError as error:
                reading.failures.append(error)
                yield Skipped(file.name, str(error))
        if undated and not found:
            reading.failures.append(_no_dates(undated[0]))

    return Table(TEXT_FILES, rows, dict(roles))


def _options(metadata: Metadata | None, reading: Reading) -> ReadOptions:
    """Without the columns that the user named for some other table."""
    options = reading.options
    own = (*_OWN_COLUMNS, *next(iter(metadata.rows.values()), ())) if metadata else _OWN_COLUMNS
    foreign = [
        r for r in ROLES if reading.several and not spelled_like(getattr(options, r) or "", own)
    ]
    return options.with_columns(dict.fromkeys(foreign) | options.of_part(TEXT_FILES))


def _is_bare(file: InputFile) -> bool:
    """Whether its format has no place for a date."""
    return file.suffix not in (".xml", ".tei", ".conllu", ".conll", ".vrt", ".vert")


def _no_dates(first: Skipped) -> InputError:
    return InputError(
        f"No text file has a date. The first is {first.where}: {first.reason} Put the "
        "year in each file's or folder's name (before 1000, as AD 79 or 44 BC), or add a table of "
        "file names and dates. "
        "If each file or folder is one period, choose “file” or “folder” as the period column.",
        "--metadata, --period file or --period folder",
    )
