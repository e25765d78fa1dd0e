"""From the rows of a table to documents."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from semchange_core.corpus.document import Date, Document
from semchange_core.corpus.readers.cleaning import clean_text, why_no_text
from semchange_core.corpus.readers.doubts import UnclearError
from semchange_core.corpus.readers.guessing.columns import Roles, choose_roles, spelled_like
from semchange_core.corpus.readers.guessing.date_column import DateColumn, why_unread
from semchange_core.corpus.readers.reading import (
    ROLES,
    Part,
    Reading,
    ReadOptions,
    Row,
    Skipped,
    Table,
    columns_in,
    head,
)
from semchange_core.errors import InputError

_FULL_CELL = 32_767
_BLANK = r"|n/?a|n\.a|nan|null|none|#n/a|#\w+!"
_MISSING = re.compile(_BLANK + "|unknown")
_NOBODY = re.compile(
    _BLANK + r"|(?:author )?unknown(?: author)?|anon\w*\.?(?: author)?|an[oó]nim[oa]?|unattributed"
    r"|(?:auctor )?(?:incertus|ignotus)|auctores (?:varii|incerti)|various(?: authors)?|unsigned"
    r"|no author|not (?:known|available|given|stated)|unspecified|missing|deleted|n\. ?n|s\. ?n"
    r"|unbekannt|inconnu|desconocido|sconosciuto|onbekend|аноним|неизвест\w+(?: автор)?|佚名"
)


class Spellings:
    """Names that differ only by case, spacing or full stops get the spelling that came first."""

    def __init__(self, placeholder: re.Pattern[str]) -> None:
        self._placeholder = placeholder
        self._by_cell: dict[str, str | None] = {}
        self._by_key: dict[str, str] = {}

    def __call__(self, cell: str) -> str | None:
        if cell not in self._by_cell:
            name = " ".join(unicodedata.normalize("NFKC", cell).split())
            key = name.casefold()
            if self._placeholder.fullmatch(key.strip("[]()<>?.-–—_ ")):
                self._by_cell[cell] = None
            else:
                self._by_cell[cell] = self._by_key.setdefault(re.sub("[ .]", "", key), name)
        return self._by_cell[cell]


class DocumentMaker:
    """Reads the tables of one source, which share their authors and periods."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._author, self._period = Spellings(_NOBODY), Spellings(_MISSING)
        self.found: set[str] = set()  # the roles whose named column some table has

    def documents(self, table: Table, file_date: Date | None = None) -> Iterator[Document]:
        """A table with no column of dates takes the date in its file's name."""
        reading, rows = self._reading, self._readable(table)
        sample = head(rows)
        if not sample:
            return
        cells_seen = [cells for _, cells in sample]
        options = self._options(table, cells_seen)
        roles = self._roles(table, cells_seen, options)
        if not (roles.dates or roles.period or file_date or reading.undated):
            error = InputError(
                f"No column of “{table.name}” holds dates. Choose the date column, or a column of "
                f"named periods, from: {', '.join(cells_seen[0])}.",
                "--date or --period",
            )
            if not reading.several:
                raise error
            reading.failures.append(error)
            reading.skipped += (Skipped(at, str(error)) for at, _ in chain(sample, rows))
            return
        if file_date and not roles.dates:
            reading.note("A table with no column of dates was dated by its file's name.")
        dates = DateColumn(table, roles, cells_seen, reading)
        known = set(columns_in(cells_seen))
        for where, cells in chain(sample, rows):
            if not known.issuperset(cells) and len(known) < 500:  # JSON keys can appear late
                known.update(cells)
                cells_seen.append(cells)
                roles = self._roles(table, cells_seen, options, roles)
                dates = DateColumn(table, roles, cells_seen, reading)
            date = dates.read(cells) if roles.dates else file_date
            period = self._period(cells.get(roles.period, "")) if roles.period else None
            cell = cells.get(roles.text, "")
            text = clean_text(cell, reading)
            fault = why_no_text(text)
            if not (fault or reading.undated):
                unread = "" if date else dates.written(cells)
                fault = self._why_unplaced(roles, date, period, unread)
            if reading.undated:
                text, metadata = "" if fault else text, cells
            elif fault:
                reading.skipped.append(Skipped(where, fault))
                continue
            else:
                metadata = cells.copy()
                del metadata[roles.text]
            if len(cell) == _FULL_CELL:
                reading.note(
                    f"Some texts have exactly {_FULL_CELL:,} characters, all that a cell of "
                    "Excel holds, so they were probably cut short."
                )
            author = self._author(cells.get(roles.author, "")) if roles.author else None
            title = cells.get(roles.title, "").strip() if roles.title else None
            yield Document(text, date, period, author, title or None, metadata, where)

    def _why_unplaced(
        self, roles: Roles, date: Date | None, period: str | None, written: str
    ) -> str | None:
        if not period and (self._reading.options.period or (roles.period and not roles.dates)):
            return "It has no period."
        if not date and not period:
            return why_unread(written)
        if not date and written:
            self._reading.note("A row whose date cannot be read was kept for its period.")
        return None

    def _readable(self, table: Table) -> Iterator[Row]:
        for row in table.rows():
            if isinstance(row, Skipped):
                self._reading.skipped.append(row)
            else:
                yield row

    def _options(self, table: Table, sample: list[dict[str, str]]) -> ReadOptions:
        """Among several tables, a column that the user names is meant for those that have it."""
        reading = self._reading
        lacking: dict[str, str | None] = {}
        for role in ROLES:
            wanted = getattr(reading.options, role)
            if (
                wanted
                and reading.several
                and not spelled_like(wanted, [*columns_in(sample), "none"])
            ):
                lacking[role] = None
                reading.note(f"Tables with no column “{wanted}” kept their own {role}.")
            else:
                self.found.add(role)
        return reading.options.with_columns(lacking | reading.options.of_part(table.name))

    def _roles(
        self,
        table: Table,
        sample: list[dict[str, str]],
        options: ReadOptions,
        old: Roles | None = None,
    ) -> Roles:
        reading, part = self._reading, table.name if self._reading.several else None
        available = dict.fromkeys(columns_in(sample))
        reading.available.update(available)
        if old and len(old.dates) > 1:
            return old
        reading.parts[table.name] = Part(table.name, tuple(available), {})
        settled = {**table.roles, **(old.used() if old else {})}
        try:
            roles = choose_roles(table.name, sample, options, settled)
        except UnclearError as error:
            if not reading.undated or error.doubt.option != "date":
                raise UnclearError(replace(error.doubt, part=part)) from None
            roles = choose_roles(table.name, sample, options, settled | {"date": None})
        for doubt in roles.doubts:
            reading.ask(replace(doubt, part=part))
        present = {column for cells in sample for column, cell in cells.items() if cell}
        used = {role: column for role, column in roles.used().items() if column in present}
        reading.columns = used | reading.columns
        reading.parts[table.name].columns.update(used)
        return roles
