"""Texts and the rows that describe them, joined by an id that both have."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from semchange_core.corpus.readers.files import InputFile
from semchange_core.corpus.readers.guessing import column_names as names
from semchange_core.corpus.readers.guessing.column_names import has_word, plain_name
from semchange_core.corpus.readers.guessing.file_names import stem
from semchange_core.corpus.readers.guessing.text_column import text_column
from semchange_core.corpus.readers.reading import Reading, Row, Skipped, Table, columns_in
from semchange_core.errors import InputError

_META = re.compile(r"[-_. ]meta.*", re.I)
_Index = dict[str, dict[str, dict[str, str]]]  # by column, then by id


class Descriptions:
    """The tables of a source that hold no texts. X-meta.tsv describes X alone; others, any file."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._tables: dict[str | None, list[Table]] = defaultdict(list)
        self._index = lru_cache(maxsize=2)(self._indexed)
        self.used: set[str] = set()

    def __bool__(self) -> bool:
        return any(self._tables.values())

    def add(self, file: InputFile, table: Table, stems: set[str], named: bool) -> None:
        columns = columns_in(sample := table.sample())
        paired = str(file.path.with_name(_META.sub("", stem(file))))
        if _META.search(stem(file)) and paired in stems:
            self._tables[paired].append(table)
        elif named or (
            _ids(columns) and _is_placed(columns) and not _text_column(table, sample, 200)
        ):
            self._tables[None].append(table)

    def join(self, file: InputFile, table: Table) -> Table | None:
        """The table with its rows' descriptions, if most of them have one."""
        own = str(file.path.with_name(stem(file)))
        group = own if own in self._tables else None
        columns = columns_in(sample := table.sample())
        if not _ids(columns) or (
            not group and _is_placed(columns) and not self._reading.options.metadata
        ):
            return None
        index = self._index(group)

        def matches(pair: tuple[str, str]) -> int:
            # Any two columns of running numbers match, so those must have the same name too.
            alike = group or plain_name(pair[0]) == plain_name(pair[1])
            cells = (row.get(pair[0], "").strip() for row in sample)
            return sum(cell in index[pair[1]] for cell in cells if alike or not cell.isdecimal())

        best = max(((a, b) for a in _ids(columns) for b in index), key=matches, default=None)
        if not best or 2 * matches(best) < len(sample):
            return None
        named = self._reading.options.text
        if not (text := named if named in columns else _text_column(table, sample, 0)):
            return None
        self.used |= {described.name for described in self._tables[group]}
        self._reading.note(f"Texts were joined to their metadata by the column “{best[1]}”.")

        def rows() -> Iterator[Row | Skipped]:
            described = self._index(group)[best[1]]
            for row in table.rows():
                if isinstance(row, Skipped):
                    yield row
                elif (details := described.get(key := row[1].get(best[0], "").strip())) is None:
                    yield Skipped(row[0], f"No one row of the metadata has its id “{key}”.")
                else:
                    yield row[0], details | {k: c for k, c in row[1].items() if c or k == text}

        return Table(table.name, rows, {"text": text})

    def _indexed(self, group: str | None) -> _Index:
        """An id that has two different rows in one table, or in unrelated ones, has none."""
        index: _Index = defaultdict(dict)
        twice = set()
        # ParlaMint gives the same rows again in English, under a longer name.
        tables = sorted(self._tables[group], key=lambda table: len(table.name))
        for table in tables[:1] if group else tables:
            ids = _ids(columns_in(table.sample()))
            for _, cells in table.legible():
                for column in ids:
                    key = cells.get(column, "").strip()
                    if index[column].setdefault(key, cells) != cells or not key:
                        twice.add((column, key))
        for column, key in twice:
            del index[column][key]
        return index


def _ids(columns: list[str]) -> list[str]:
    return [column for column in columns if has_word(column, names.ID)]


def _is_placed(columns: list[str]) -> bool:
    dates = (column for column in columns if not has_word(column, names.OTHER_DATES))
    return any(has_word(column, (*names.DATE, *names.PERIOD)) for column in dates)


def _text_column(table: Table, sample: list[dict[str, str]], shortest: int) -> str | None:
    """One that is named so, or whose cells are at least this long on average."""
    with suppress(InputError):
        column = text_column(table.name, sample)[0]
        size = sum(len(row.get(column, "")) for row in sample)
        if has_word(column, names.TEXT) or size >= shortest * len(sample):
            return column
    return None
