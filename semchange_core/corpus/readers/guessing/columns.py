"""Which column holds the text, the date, the author and so on."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from semchange_core.corpus.dates import parse_date
from semchange_core.corpus.document import Date
from semchange_core.corpus.readers.doubts import Doubt, UnclearError
from semchange_core.corpus.readers.guessing import column_names as names
from semchange_core.corpus.readers.guessing.column_names import (
    by_name,
    has_word,
    in_full,
    plain_name,
)
from semchange_core.corpus.readers.guessing.text_column import text_column
from semchange_core.corpus.readers.reading import ROLES, ReadOptions, Sample, columns_in
from semchange_core.errors import InputError, unknown_choice

_LONGEST_DATE = 60  # characters, in a column that is not named as a date


@dataclass(frozen=True)
class Roles:
    text: str
    dates: tuple[str, ...] = ()  # the first that can be read dates a row
    until: str | None = None  # the end of a range
    month: str | None = None
    day: str | None = None
    period: str | None = None
    author: str | None = None
    title: str | None = None
    doubts: tuple[Doubt, ...] = ()

    def used(self) -> dict[str, str]:
        roles = {"date": self.dates[0] if self.dates else None, **vars(self)}
        return {role: column for role, column in roles.items() if isinstance(column, str)}


def choose_roles(
    name: str, sample: Sample, options: ReadOptions, settled: dict[str, str | None]
) -> Roles:
    """The user's choice comes first, then the format's, then names, then what the cells hold."""
    columns = columns_in(sample)
    tags = {role: spelled_like(tag, columns) for role, tag in names.WEB_OF_SCIENCE.items()}
    chosen = tags | settled if sum(map(bool, tags.values())) >= 3 else dict(settled)
    for role in ROLES:
        wanted = getattr(options, role)
        if role == "author" and wanted is not None and wanted.casefold() in ("", "none"):
            chosen[role] = None
        elif wanted:
            chosen[role] = find_column(wanted, columns)
    if options.date and not options.period:
        chosen["period"] = None
    text, doubts = chosen.get("text"), tuple[Doubt, ...]()
    if not text:
        text, doubts = text_column(name, sample)
    columns = [column for column in columns if column != text]

    def column_for(role: str, known: tuple[str, ...]) -> str | None:
        return chosen[role] if role in chosen else by_name(columns, known)

    period = column_for("period", names.PERIOD)
    roles = Roles(
        text,
        period=period,
        author=chosen["author"] if "author" in chosen else _author_column(columns, sample),
        title=column_for("title", names.TITLE),
        doubts=doubts,
    )
    if "date" in chosen:
        roles = replace(roles, dates=(chosen["date"],) if chosen["date"] else ())
    else:
        roles = _with_dates(roles, name, sample, [c for c in columns if c != period])
    roles = replace(roles, until=chosen.get("until", roles.until))
    if roles.dates and by_name(roles.dates[:1], names.YEAR):
        month, day = by_name(columns, names.MONTH), by_name(columns, names.DAY)
        roles = replace(roles, month=month, day=day if month else None)
    return roles


def find_column(wanted: str, columns: Sequence[str]) -> str:
    if found := spelled_like(wanted, columns):
        return found
    raise InputError(str(unknown_choice("column", wanted, columns)))


def spelled_like(wanted: str, columns: Sequence[str]) -> str | None:
    keys = (str, str.casefold, plain_name)
    return next((column for key in keys for column in columns if key(column) == key(wanted)), None)


def _author_column(columns: list[str], sample: Sample) -> str | None:
    """A column such as “Author name”, but not “Author gender”. A name beats an id."""
    fillers = {"name", "names", "full", "id", "of", "the", "s", "last", "surname"}
    ranks = {}
    for column in columns:
        words = set(plain_name(column.rpartition(".")[2]).split())
        kinds = (*names.AUTHOR, *(names.PERSON if "name" in words else ()))
        rest = words - fillers or words
        if len(rest) == 1 and (kind := rest.pop()) in kinds:
            cells = [cell for row in sample if (cell := row.get(column, "").strip())]
            coded = "id" in words or 2 * sum(
                bool(re.search(r"\d", c)) and " " not in c for c in cells
            ) > len(cells)
            # A bare “name” may be the text's own, so it does not beat the author's id.
            ranks[column] = (
                not cells,
                words == {"name"},
                coded,
                not words.isdisjoint(("last", "surname")),
                kinds.index(kind),
                len(words),
            )
    return min(ranks, key=ranks.__getitem__, default=None)


def _with_dates(roles: Roles, name: str, sample: Sample, columns: list[str]) -> Roles:
    def dates_in(column: str) -> list[Date | None]:
        return [parse_date(in_full(row.get(column, "")[:200], column)) for row in sample]

    columns = [column for column in columns if not has_word(column, names.OTHER_DATES)]
    columns = [column for column in columns if column != "AR"]  # an article's number, and no “år”
    named = [column for column in columns if has_word(column, names.DATE)]
    starts = [column for column in columns if _is_bound(column, names.START)]
    ends = [column for column in columns if _is_bound(column, names.END)]
    plain = [column for column in named if plain_name(column) in ("date", *names.YEAR)]
    if starts and ends and not plain and any(dates_in(starts[0])):
        return replace(roles, dates=(starts[0],), until=ends[0])
    dates = {column: dates_in(column) for column in named}
    readable = [column for column in named if any(dates[column])]
    candidates = [column for column in plain if column in readable] or [
        column for column in readable if _holds_dates(column, sample) or len(readable) == 1
    ]
    # A column that is named as the date keeps its role, so that its cells are shown as unread.
    candidates = candidates or plain[:1]
    if not candidates and not roles.period:
        others = [column for column in columns if not has_word(column, names.NOT_DATES)]
        candidates = [column for column in others if _holds_dates(column, sample, 1400)]
        dates |= {column: dates_in(column) for column in candidates}
    candidates.sort(key=lambda column: -sum(bool(date and date.month) for date in dates[column]))
    asks = f"Which column of “{name}” dates the texts? They differ."
    for other in candidates[1:]:
        if not _agree(dates[candidates[0]], dates[other]):
            if roles.period:
                return roles
            raise UnclearError(Doubt("date", asks, tuple(candidates)))
    fallback = [column for column in named if plain_name(column) != "data"][:1]
    others = [
        other
        for other in readable
        if candidates
        and _holds_dates(other, sample)
        and not _agree(dates[candidates[0]], dates[other])
    ]
    if others:
        doubt = Doubt("date", asks, (candidates[0], *others), candidates[0])
        roles = replace(roles, doubts=(*roles.doubts, doubt))
    return replace(roles, dates=tuple(candidates or fallback))


def _is_bound(column: str, words: tuple[str, ...]) -> bool:
    name = plain_name(column)
    return (name.startswith("not ") and name in words) or (
        has_word(column, words) and has_word(column, names.DATE)
    )


def _holds_dates(column: str, sample: Sample, earliest: int = 1000) -> bool:
    """Small numbers could be anything, so only later ones are evidence."""
    cells = [cell for row in sample if (cell := row.get(column, "").strip())]
    found = sum(
        date.last_year >= (earliest if cell.replace(".", "").isdecimal() else 1000)
        for cell in cells
        if len(cell) <= _LONGEST_DATE and (date := parse_date(cell))
    )
    return found > 0.7 * len(cells)


def _agree(first: list[Date | None], second: list[Date | None]) -> bool:
    overlaps = [
        a.first_year <= b.last_year + 1 and b.first_year <= a.last_year + 1
        for a, b in zip(first, second, strict=True)
        if a and b
    ]
    return sum(overlaps) >= 0.9 * len(overlaps)
