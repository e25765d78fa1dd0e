"""From the rows of a table to documents."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import chain

from semchange_core.corpus.document import Date, Document
from semchange_core.corpus.readers.guessing.columns import Roles, choose_roles
from semchange_core.corpus.readers.guessing.date_column import DateColumn, why_unread
from semchange_core.corpus.readers.reading import Reading, Row, Skipped, Table
from semchange_core.errors import InputError

_SAMPLE_ROWS, _SAMPLE_CHARACTERS = 200, 5_000_000
_FULL_CELL = 32_767
_BLANK = r"|n/?a|n\.a|nan|null|none|#n/a|#\w+!"
_MISSING = re.compile(_BLANK + "|unknown")
_NOBODY = re.compile(
    _BLANK + r"|(?:author )?unknown(?: author)?|anon\w*\.?(?: author)?|an[oó]nim[oa]?|unattributed"
    r"|(?:auctor )?(?:incertus|ignotus)|auctores (?:varii|incerti)|various(?: authors)?|unsigned"
    r"|no author|not (?:known|available|given|stated)|unspecified|missing|deleted|n\. ?n|s\. ?n"
    r"|unbekannt|inconnu|desconocido|sconosciuto|onbekend|аноним|неизвест\w+(?: автор)?|佚名"
)
_R_ESCAPE = re.compile(r"<U\+((?!D[89A-F])[0-9A-F]{4})>")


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

    def documents(self, table: Table, file_date: Date | None = None) -> Iterator[Document]:
        """A table with no column of dates takes the date in its file's name."""
        rows = self._readable(table)
        sample = _sample(rows)
        if not sample:
            return
        cells_seen = [cells for _, cells in sample]
        roles = self._roles(table, cells_seen)
        if not (roles.dates or roles.period or file_date):
            raise InputError(
                f"No column of “{table.name}” holds dates. Name one with --date, or a column of "
                f"named periods with --period: {', '.join(cells_seen[0])}."
            )
        if file_date and not roles.dates:
            self._reading.note("A table with no column of dates was dated by its file's name.")
        dates = DateColumn(table, roles, cells_seen, self._reading)
        known = {column for cells in cells_seen for column in cells}
        for where, cells in chain(sample, rows):
            if not known.issuperset(cells) and len(known) < 500:  # JSON keys can appear late
                known.update(cells)
                cells_seen.append(cells)
                roles = self._roles(table, cells_seen, roles)
                dates = DateColumn(table, roles, cells_seen, self._reading)
            date = dates.read(cells) if roles.dates else file_date
            period = self._period(cells.get(roles.period, "")) if roles.period else None
            text = cells.get(roles.text, "").strip()
            if not text:
                self._reading.skipped.append(Skipped(where, "It has no text."))
            elif not period and (
                self._reading.options.period or (roles.period and not roles.dates)
            ):
                self._reading.skipped.append(Skipped(where, "It has no period."))
            elif not date and not period:
                self._reading.skipped.append(Skipped(where, why_unread(dates.written(cells))))
            else:
                if not date and dates.written(cells):
                    self._reading.note("A row whose date cannot be read was kept for its period.")
                if len(cells[roles.text]) == _FULL_CELL:
                    self._reading.note(
                        f"Some texts have exactly {_FULL_CELL:,} characters, all that a cell of "
                        "Excel holds, so they were probably cut short."
                    )
                author = self._author(cells.get(roles.author, "")) if roles.author else None
                title = cells.get(roles.title, "").strip() if roles.title else None
                metadata = cells.copy()
                del metadata[roles.text]
                yield Document(self._unescaped(text), date, period, author, title or None, metadata)

    def _readable(self, table: Table) -> Iterator[Row]:
        for row in table.rows():
            if isinstance(row, Skipped):
                self._reading.skipped.append(row)
            else:
                yield row

    def _roles(self, table: Table, sample: list[dict[str, str]], old: Roles | None = None) -> Roles:
        reading = self._reading
        reading.available.update(dict.fromkeys(column for cells in sample for column in cells))
        settled = {**table.roles, **(old.used() if old else {})}
        if old and len(old.dates) > 1:
            return old
        roles = choose_roles(table.name, sample, reading.options, settled)
        for doubt in roles.doubts:
            reading.note(doubt)
        present = {column for cells in sample for column, cell in cells.items() if cell}
        used = {role: column for role, column in roles.used().items() if column in present}
        reading.columns = used | reading.columns
        return roles

    def _unescaped(self, text: str) -> str:
        if "<U+" not in text:
            return text
        self._reading.note("Codes such as <U+0097>, which R writes, were turned into characters.")
        return _R_ESCAPE.sub(_character, text)


def _character(match: re.Match[str]) -> str:
    code = int(match[1], 16)
    # R reads Windows punctuation as these control codes.
    return bytes([code]).decode("cp1252", "replace") if 0x80 <= code < 0xA0 else chr(code)


def _sample(rows: Iterator[Row]) -> list[Row]:
    sample, size = [], 0
    for row in rows:
        sample.append(row)
        size += sum(map(len, row[1].values()))
        if len(sample) >= _SAMPLE_ROWS or size > _SAMPLE_CHARACTERS:
            break
    return sample
