"""Dates as historians write them. What is not clear is not read."""

import calendar
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from semchange_core.corpus.date_words import MONTHS, ORDINALS, ROMAN, simplify
from semchange_core.corpus.document import Date

FIRST_YEAR, LAST_YEAR = -4000, 2100


@dataclass(frozen=True)
class DateStyle:
    """What one date cannot show, but its column can."""

    day_first: bool | None = None  # unknown: only the year of 01/02/1850 is read
    hundreds_are_centuries: bool = False  # 1700s


_Reader = Callable[[re.Match[str], DateStyle], Date | None]
_YEAR = r"(?:1\d{3}|20\d\d)"
_MONTH = rf"(?<![^\W\d])(?P<month>{'|'.join(sorted(MONTHS, key=len, reverse=True))})(?![^\W\d])\.?"
_DAY = r"(?<!\d)(?P<day>[0-3]?\d)(?!\d)(?:st|nd|rd|th|er|d|o)?\.?"
_FULL_YEAR = (
    r"(?:ad )?(?P<year>\d{3,4}|\d\d?(?= bc| ad)|(?<=ad )\d\d?)(?!\d)"
    r"(?P<bc> bc)?(?:/(?P<dual>\d\d?)\b)?"
)
_TIME = r"(?:[t ]\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:z|[+-]\d\d:?(?:\d\d)?)?)?"
_TO = r" ?(?:--?|–|/|\.\.|to|until|and|or|bis|et|a|x) ?"
_NTH = rf"(?:\d\d?|{'|'.join([*reversed(ORDINALS), *reversed(ROMAN)])})"
_TH = r"(?:st|nd|rd|th|eme|e|o|\.)?"
_CENTURY = r"(?:centur(?:y|ies)|cent|siecles?|jahrhunderts?|jhd?|secolo|eeuw|века?|вв?)\b"
_PARTS = {
    "early": (0, 1, 3),
    "mid": (1, 2, 3),
    "middle": (1, 2, 3),
    "late": (2, 3, 3),
    "first half": (0, 1, 2),
    "1st half": (0, 1, 2),
    "second half": (1, 2, 2),
    "2nd half": (1, 2, 2),
}
_PART = rf"(?:(?P<part>{'|'.join(_PARTS)})(?: of)?(?: the)?[ -])?"
_NUMBER = re.compile(r"([+-]?\d{1,4})(?:[.,]0+)?\.?|(\d{4})[.,]\d+|([12])[,. '](\d{3})(?:[.,]0+)?")
_OPEN_OR_FOREIGN = re.compile(
    r"(?:\b(?:before|after|since|ante|post|pre|bef|aft|avant|apres|vor|nach|до|после)\b|[<>])"
    r"\W*(?:the |ca?\W+|ad )?\d|\d ?(?:a\.? ?h|b\.? ?p|a\.?u\.?c)\b|\b(?:a\.? ?h|a\.?u\.?c)\.? ?\d"
)
_NOT_A_DATE = re.compile(
    r"(?:\b(?:no|nr|vol|pp?|page|mss?|fol|id|item|box|issue)\b\.?|#) ?\d+(?:[-–]\d+)?(?![\d/-])"
    r"|(?<![\d:t])\d\d?:\d\d:\d\d(?: ?[+-]\d{4})?"
)
DAY_AND_MONTH = re.compile(r"(?<!\d)(\d\d?) ?([/.-]) ?(\d\d?) ?\2 ?(\d{4})(?!\d)")


def parse_date(text: str, style: DateStyle | None = None) -> Date | None:
    """The one date or range that a text states, or None when it has none or several."""
    text = simplify(text)
    if number := _NUMBER.fullmatch(text):
        return _years(int(number[1] or number[2] or number[3] + number[4]))
    if _OPEN_OR_FOREIGN.search(text):
        return None
    text = _NOT_A_DATE.sub(" ", text).strip()
    found: list[tuple[int, int, Date]] = []
    for pattern, read in _patterns():
        for match in pattern.finditer(text):
            date = read(match, style or DateStyle())
            if date is None:
                return None
            start, end = match.span()
            found.append((start, end, date))
            text = text[:start] + "\0" * (end - start) + text[end:]
    found.sort(key=lambda mention: mention[0])
    dates = [date for _, _, date in found]
    if len(found) == 2 and re.fullmatch(f"{_TO}(?:ca?\\.? ?)?", text[found[0][1] : found[1][0]]):
        return span(*dates)
    if len({(date.first_year, date.last_year) for date in dates}) != 1:
        return None
    precise = {date for date in dates if date.month}
    return precise.pop() if len(precise) == 1 else _years(dates[0].first_year, dates[0].last_year)


def span(start: Date, end: Date) -> Date | None:
    """The range from one date to another, or None when it runs backwards."""
    if start == end:
        return start
    if (start.first_year, start.month) == (end.last_year, end.month):
        return Date(start.first_year, start.first_year, start.month)
    return _years(start.first_year, end.last_year)


def format_years(first: int, last: int) -> str:
    """1850, 1940–1949, 44 BC, 100–1 BC or 50 BC–AD 49."""
    first, last = first or 1, last or -1  # there was no year 0
    if first >= last:
        return str(first) if first > 0 else f"{-first} BC"
    if first > 0:
        return f"{first}–{last}"
    return f"{-first}–{-last} BC" if last < 0 else f"{-first} BC–AD {last}"


def format_date(date: Date) -> str:
    years = format_years(date.first_year, date.last_year)
    month = calendar.month_abbr[date.month] if date.month else None
    if month and 0 < date.first_year < 1000:
        years = f"AD {years}"
    return " ".join(str(part) for part in (date.day, month, years) if part)


def _years(first: int, last: int | None = None) -> Date | None:
    last = first if last is None else last
    return (
        Date(first, last) if FIRST_YEAR <= first <= last <= LAST_YEAR and first and last else None
    )


def day_date(year: int, month: int, day: int = 0) -> Date | None:
    """Catalogues write 0 for an unknown month or day. Any year may be a Julian leap year."""
    if not _years(year) or not 0 <= month <= 12:
        return None
    if month and not 0 <= day <= calendar.monthrange(2000, month)[1]:
        return None
    return Date(year, year, month or None, day if month and day else None)


def _iso(match: re.Match[str], style: DateStyle) -> Date | None:
    month, day = (int(part) if part.isdigit() else 0 for part in match.group("month", "day"))
    return day_date(int(match["year"]), month, day)


def _numeric(match: re.Match[str], style: DateStyle) -> Date | None:
    first, second, year = map(int, match.group(1, 3, 4))
    day_first = style.day_first
    if max(first, second) > 12 or first == second:
        day_first = first > 12
    elif day_first is None and match[2] == ".":
        day_first = True  # nobody who writes dots puts the month first
    if day_first is None:
        return _years(year)
    return day_date(year, second, first) if day_first else day_date(year, first, second)


def _named(match: re.Match[str], style: DateStyle) -> Date | None:
    parts = match.groupdict()
    year = -int(parts["year"]) if parts.get("bc") else int(parts["year"])
    if parts.get("dual"):  # Old and New Style, as in 11 February 1731/2
        return _years(year, year + 1)
    month = MONTHS.get(parts["month"]) or ROMAN.get(parts["month"]) or int(parts["month"])
    return day_date(year, month, int(parts.get("day") or 0))


def _part_of(first: int, last: int, part: str | None) -> Date | None:
    start, end, parts = _PARTS[part] if part else (0, 1, 1)
    length = last - first + 1
    return _years(first + length * start // parts, first + length * end // parts - 1)


def _centuries(match: re.Match[str], style: DateStyle) -> Date | None:
    words = (match["first"], match["last"] or match["first"])
    first, last = (ORDINALS.get(word) or ROMAN.get(word) or int(word) for word in words)
    part = None if match["last"] else match["part"]
    if match["bc"]:
        return _part_of(-100 * first, -100 * last + 99, part)
    return _part_of(100 * first - 99, 100 * last, part)


def _decade(match: re.Match[str], style: DateStyle) -> Date | None:
    year = int(match["year"])
    more = 99 if style.hundreds_are_centuries and year % 100 == 0 else 9
    first = -year - more if match["bc"] else year
    return _part_of(first, first + more, match["part"])


def _unknown_digits(match: re.Match[str], style: DateStyle) -> Date | None:
    return _years(int(match[1].ljust(4, "0")), int(match[1].ljust(4, "9")))


def _era_range(match: re.Match[str], style: DateStyle) -> Date | None:
    first, last = int(match["first"]), int(match["last"])
    if match["bc"]:
        return _years(-first, -last)
    return _years(first, last if last >= first else _completed(first, match["last"]))


def _completed(first: int, ending: str) -> int:
    """The year that an ending such as the 14 of 1913/14 stands for."""
    if str(first + 1).endswith(ending):
        return first + 1
    return int(str(first)[: -len(ending)] + ending)


def _short_range(match: re.Match[str], style: DateStyle) -> Date | None:
    year, mark, ending = int(match[1]), match[2], match[3]
    last = _completed(year, ending)
    could_be_month = len(ending) == 2 and 1 <= int(ending) <= 12 and mark != "–"
    if could_be_month and (mark == "-" or last != year + 1):
        return day_date(year, int(ending))
    return _years(year, max(year, last))


def _year(match: re.Match[str], style: DateStyle) -> Date | None:
    year = int(match["year"])
    return _years(-year if match.groupdict().get("bc") else year)


@cache
def _patterns() -> list[tuple[re.Pattern[str], _Reader]]:
    """The most specific first: each takes its text away from the later ones."""
    about = r"\b(?:ca?|circa|about|around|um|vers|fl|anno|year)\.? ?"
    century = rf"\b{_PART}(?P<first>{_NTH}){_TH}(?:{_TO}(?P<last>{_NTH}){_TH})?"
    bc = r"\.?(?P<bc> bc)?"
    unknown = r"\d\d?|xx|uu|\?\?"
    table: list[tuple[str, _Reader]] = [
        (
            rf"(?<!\d)(?P<year>(?:^-)?\d{{4}}|^-?\d{{3}})([-–/.])(?P<month>{unknown})\2"
            rf"(?P<day>{unknown})(?!\d){_TIME}",
            _iso,
        ),
        (rf"(?<!\d)(?P<year>{_YEAR}) (?P<month>0\d|1[012]) (?P<day>[012]\d|3[01])(?!\d)", _iso),
        (
            rf"(?<![\d.])(?P<year>{_YEAR})(?P<month>0\d|1[012])(?P<day>[012]\d|3[01])"
            r"(?:t?\d{6}|\.0)?(?!\d)",
            _iso,
        ),
        (
            r"(?P<year>\d{3,4}) ?[年년] ?(?P<month>\d\d?) ?[月월] ?(?:(?P<day>\d\d?) ?[日일])?",
            _named,
        ),
        (DAY_AND_MONTH.pattern + _TIME, _numeric),
        (rf"{_DAY} ?(?P<month>[ivx]{{1,4}})[. ] ?(?P<year>{_YEAR})(?!\d)", _named),
        (rf"(?<!\d)\d\d?[-–]\d\d? {_MONTH},? {_FULL_YEAR}", _named),
        (rf"{_DAY}[ /-]?(?:day of |of |de )?{_MONTH}[ ,/-]*(?:de )?{_FULL_YEAR}", _named),
        (rf"{_MONTH}[ /-]?(?:the )?{_DAY}[ ,/-]+{_FULL_YEAR}", _named),
        (rf"(?<!\d)(?P<year>{_YEAR})[ ,/-]+{_MONTH}(?:[ /-]{_DAY})?(?![ ,]*\d)", _named),
        (rf"{_MONTH}[ ,/-]*(?:of |de )?(?=\d{{4}}|ad |\d+ bc|\d+ ad){_FULL_YEAR}", _named),
        (rf"^(?P<month>0?[1-9]|1[012])[/.-](?P<year>{_YEAR})$", _named),
        (rf"^(?P<year>{_YEAR})(?P<month>0[1-9]|1[012])$", _named),
        (rf"{century}[ -]?(?:{_CENTURY}|(?<=[hdt] )c\b|(?<=\d)c$){bc}", _centuries),
        (rf"\b(?:siglo|seculo|secolo|saec|sec|s)\.? {century}(?<!\d)\b{bc}", _centuries),
        (rf"{_PART}(?<!\d)(?P<year>\d{{2,3}}0|\d0(?='?s bc))(?:'?s|er|-talet)\b{bc}", _decade),
        (r"(?<!\d)(1\d\d|20\d)[x?u-](?![\w?-])", _unknown_digits),
        (r"(?<!\d)(1\d|20)(?:xx|uu|\?\?|--)(?!\w)", _unknown_digits),
        (rf"(?<!\d)(?P<first>\d{{1,4}}){_TO}(?P<last>\d{{1,4}}) (?:(?P<bc>bc)|ad)\b", _era_range),
        (r"(?<!\d)(?P<year>\d{1,4}) (?P<bc>bc)\b", _year),
        (
            rf"(?:\bad |^(?:{about})?(?=\d{{3}}\D))(?P<first>\d{{1,4}}){_TO}"
            r"(?P<last>\d{1,4})(?![\d/-])(?P<bc>)",
            _era_range,
        ),
        (r"\b(?P<bc>bc) (?P<year>\d{1,4})(?!\d)", _year),
        (r"\bad (?P<year>\d{1,4})(?!\d)", _year),
        (r"(?<!\d)(?P<year>\d{1,4}) ad\b", _year),
        (rf"(?<!\d)({_YEAR})([-–/])(\d\d?)(?!\w)", _short_range),
        (rf"^{about}(?P<year>-?\d{{2,4}})\??$", _year),
        (r"^\[?(?P<year>\d{3}|-\d{2,4})[?~\]]+$", _year),
        (r"^(?P<first>\d\d?)–(?P<last>\d{1,4})(?P<bc>)$", _era_range),
        (rf"^(?P<year>-\d{{1,4}})(?={_TO}-?\d{{1,4}}$)", _year),
        (r"(?:(?<=\0[-–/])|(?<=\0 to )|(?<=\0 [-–] ))(?P<year>-\d{1,4}|\d{3})$", _year),
        (rf"(?<!\d)(?P<year>{_YEAR})(?!\d)", _year),
    ]
    return [(re.compile(pattern), read) for pattern, read in table]
