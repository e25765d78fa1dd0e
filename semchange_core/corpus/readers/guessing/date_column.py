"""The dates of one table, read with what the whole column shows about their style."""

import re
from datetime import datetime, timedelta
from functools import cached_property, lru_cache
from itertools import islice

from semchange_core.corpus.dates import parse_date
from semchange_core.corpus.dates.patterns import DAY_AND_MONTH, DateStyle
from semchange_core.corpus.dates.values import day_date, span
from semchange_core.corpus.dates.words import MONTHS, simplify
from semchange_core.corpus.document import Date
from semchange_core.corpus.readers.doubts import DAY_FIRST, MONTH_FIRST, Doubt
from semchange_core.corpus.readers.guessing.column_names import in_full
from semchange_core.corpus.readers.guessing.columns import Roles
from semchange_core.corpus.readers.reading import Reading, Sample, Table

_DECADE = re.compile(r"(\d{3}0)['’]?s")
_DAY_NUMBER = re.compile(r"-?\d{1,5}(?:\.\d+)?")
_SMALL_NUMBER = re.compile(r"-?\d{1,3}(?:\.0+)?")
_MISSING_CODE = re.compile(r"(?:-1|-?9{1,3})(?:\.0+)?")
_LONG_NUMBER = re.compile(r"-?\d{9,20}(?:\.\d+)?")
_NEAR_1970 = re.compile(r"0|-?86400000")  # the days that take fewer digits in Unix time
_TIME_OF_DAY = re.compile(r"(?<=\d{4}-\d\d-\d\d)[T ]\d\d:\d\d[\d:.Z+-]*$")
_COMPACT_TIME = re.compile(r"(1[5-9]|20)\d\d(0[1-9]|1[012])([012]\d|3[01])[012]\d([0-5]\d){0,2}")
_SURVEYED_ROWS = 200_000
_LONGEST = 300


class DateColumn:
    def __init__(self, table: Table, roles: Roles, sample: Sample, reading: Reading) -> None:
        self._table, self._roles, self._reading = table, roles, reading
        self._parse = lru_cache(maxsize=1 << 16)(self._parse_cell)
        # Among a spreadsheet's day numbers, 1850 is a day of 1905 and no year.
        numbers = [cell for cell in map(self.written, sample) if _DAY_NUMBER.fullmatch(cell)]
        too_large = {cell for cell in numbers if not parse_date(cell)}
        self._day_numbers = len(too_large) > max(2, 0.3 * len(set(numbers)))

    def read(self, cells: dict[str, str]) -> Date | None:
        roles = self._roles
        for column in roles.dates:
            cell = in_full(cells.get(column, ""), column)
            # Without its time of day, a cell is far more often one that was read before.
            if date := self._parse(_TIME_OF_DAY.sub("", cell) if ":" in cell else cell):
                break
        else:
            return None
        if roles.until and (end := self._parse(in_full(cells.get(roles.until, ""), roles.until))):
            return span(date, end)
        if roles.month and date.first_year == date.last_year and not date.month:
            month, day = (_number(cells.get(name or "", "")) for name in (roles.month, roles.day))
            return day_date(date.first_year, month, day) or date
        return date

    def written(self, cells: dict[str, str]) -> str:
        """What the row has in place of a date."""
        return next((cell for c in self._roles.dates if (cell := cells.get(c, "").strip())), "")

    def _parse_cell(self, cell: str) -> Date | None:
        cell = cell.strip()
        if len(cell) > _LONGEST or (self._day_numbers and _DAY_NUMBER.fullmatch(cell)):
            return None
        if _LONG_NUMBER.fullmatch(cell) or (_NEAR_1970.fullmatch(cell) and self._whole_days):
            return self._from_long_number(cell)
        if _SMALL_NUMBER.fullmatch(cell):
            return self._from_small_number(cell)
        if _DECADE.search(cell):
            return parse_date(cell, self._decade_style)
        numeric = DAY_AND_MONTH.search(cell)
        if numeric and numeric[1] != numeric[3] and max(int(numeric[1]), int(numeric[3])) <= 12:
            if self._day_first is None and numeric[2] != ".":
                asks = "Does the day or the month come first in dates such as 01/02/1850?"
                asks += " Until you say, only their year is read."
                self._reading.ask(Doubt("day_first", asks, (DAY_FIRST, MONTH_FIRST)))
            return parse_date(cell, DateStyle(self._day_first))
        return parse_date(cell)

    @cached_property
    def _survey(self) -> set[str]:
        rows = islice(self._table.legible(), _SURVEYED_ROWS)
        return {self.written(cells)[:_LONGEST] for _, cells in rows}

    @cached_property
    def _day_first(self) -> bool | None:
        if self._reading.options.day_first is not None:
            return self._reading.options.day_first
        pairs = [(int(m[1]), int(m[3])) for m in map(DAY_AND_MONTH.search, self._survey) if m]
        orders = {first > 12 for first, second in pairs if (first > 12) != (second > 12)}
        return orders.pop() if len(orders) == 1 else None

    @cached_property
    def _decade_style(self) -> DateStyle:
        decades = {match[1] for match in map(_DECADE.search, self._survey) if match}
        hundreds = {decade for decade in decades if decade.endswith("00")}
        centuries = hundreds == decades and len(decades) > 1
        if hundreds:
            unit = "century" if centuries else "decade"
            self._reading.note(f"A date such as “{min(hundreds)}s” was read as a {unit}.")
        return DateStyle(self._reading.options.day_first, centuries)

    @cached_property
    def _unix_times(self) -> list[int]:
        """Empty if they are few, or if their digits spell year, month and day."""
        cells = self._survey - {"", "0"}
        numbers = [c for c in cells if _LONG_NUMBER.fullmatch(c) or _NEAR_1970.fullmatch(c)]
        if 2 * len(numbers) < len(cells) or all(map(_COMPACT_TIME.fullmatch, numbers)):
            return []
        self._reading.note("The dates are long numbers, which were read as Unix time.")
        return [int(number.partition(".")[0]) for number in numbers]

    @cached_property
    def _whole_days(self) -> int | None:
        """The ticks in a second, if a unit that pandas writes makes every date a whole day."""
        times, units = self._unix_times, (10**9, 10**6, 1000)
        return next((u for u in units if times and not any(t % (86_400 * u) for t in times)), None)

    @cached_property
    def _ticks_a_second(self) -> int | None:
        """Failing whole days, the coarsest unit that puts the dates between 1336 and 2100."""
        times, units = self._unix_times, (1, 1000, 10**6, 10**9)
        fitting = (u for u in units if times and min(times) > -2e10 * u and max(times) < 4.2e9 * u)
        return self._whole_days or next(fitting, None)

    @cached_property
    def _mostly_modern(self) -> bool:
        cells = (cell for cell in self._survey if not _MISSING_CODE.fullmatch(cell))
        dates = map(parse_date, sorted(cells)[:: 1 + len(self._survey) // 5000])
        years = [date.last_year for date in dates if date]
        return sum(year >= 1500 for year in years) > 0.7 * len(years)

    def _from_small_number(self, cell: str) -> Date | None:
        """Among modern dates, -1 and 999 stand for a missing one, and 185 may be a slip."""
        date = parse_date(cell)
        if date and self._mostly_modern:
            if _MISSING_CODE.fullmatch(cell):
                return None
            self._reading.note(
                "A few dates are small numbers among modern years. They were read as years of "
                "antiquity; if they are slips, correct them."
            )
        elif date and 0 < date.first_year < 100:
            self._reading.note("Numbers below 100 were read as they stand: 79 is AD 79, not 1979.")
        return date

    def _from_long_number(self, cell: str) -> Date | None:
        if self._ticks_a_second is None:
            return parse_date(cell[:8]) if _COMPACT_TIME.fullmatch(cell) else None
        try:
            time = datetime(1970, 1, 1) + timedelta(seconds=float(cell) / self._ticks_a_second)
        except OverflowError:
            return None
        return day_date(time.year, time.month, time.day)


@lru_cache(maxsize=256)
def _number(cell: str) -> int:
    """A month or a day, or 0."""
    word = simplify(cell).removesuffix(".0").rstrip(".")
    return int(word) if word.isdecimal() and len(word) <= 2 else MONTHS.get(word, 0)


def why_unread(written: str) -> str:
    if not written:
        return "It has no date."
    hint = ""
    if _MISSING_CODE.fullmatch(written):
        hint = ": among modern years it looks like a code for a missing date"
    elif re.fullmatch(r"-?(?!9+$)\d{4,5}(\.\d+)?", written):
        hint = ": it looks like a spreadsheet's day number, so format the column as dates"
    elif re.fullmatch(r"\d\d?[/.-]\w+[/.-]\d\d", written):
        hint = ": its year has no century"
    elif re.fullmatch(r"-?\d[.,]?\d*[eE][+-]?\d+", written):
        hint = ": a spreadsheet has rounded it, so format the column as numbers and save it again"
    elif len(set(re.findall(r"(?<!\d)\d{4}(?!\d)", written))) > 1:
        hint = ": it holds several years that are not one range"
    return f"The date “{written[:80]}” cannot be read{hint}."
