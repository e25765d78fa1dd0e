"""The forms that a date takes, in text that `words.simplify` has made plain."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from semchange_core.corpus.dates.values import day_date, year_date
from semchange_core.corpus.dates.words import MONTHS, ORDINALS, PARTS, ROMAN, roman_number
from semchange_core.corpus.document import Date


@dataclass(frozen=True)
class DateStyle:
    """What one date cannot show, but its column can."""

    day_first: bool | None = None  # unknown: only the year of 01/02/1850 is read
    hundreds_are_centuries: bool = False  # 1700s


_Reader = Callable[[re.Match[str], DateStyle], Date | None]
_YEAR = r"(?:1\d{3}|20\d\d)"
MONTH = rf"(?<![^\W\d])(?P<month>{'|'.join(sorted(MONTHS, key=len, reverse=True))})(?![^\W\d])\.?"
_DAY = r"(?<!\d)(?P<day>[0-3]?\d)(?!\d)(?:st|nd|rd|th|er|d|o)?\.?"
_FULL_YEAR = (
    r"(?:ad )?(?P<year>\d{3,4}|\d\d?(?= bc| ad)|(?<=ad )\d\d?)(?!\d)"
    r"(?P<bc> bc)?(?:/(?P<dual>\d\d?)\b)?"
)
_TIME = r"(?:[t ]\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:z|[+-]\d\d:?(?:\d\d)?)?)?"
TO = r" ?(?:--?|–|/|\.\.|to|until|and|or|bis|et|a|x) ?"
_NTH = rf"(?:\d\d?|{'|'.join([*reversed(ORDINALS), *reversed(ROMAN)])})"
_TH = r"(?:st|nd|rd|th|eme|e|o|\.)?"
_CENTURY = (
    r"(?:centur(?:y|ies)|cent|siecles?|jahrhunderts?|jhd?|secolo|(?<=[ivx] )(?:sec|w)|eeuw|wieku?"
    r"|stoleti|века?|вв?|世[纪紀])\b"
)
_PART = rf"(?:(?P<part>{'|'.join(PARTS)})(?: of| des| du)?(?: the)?[ -])?"
DAY_AND_MONTH = re.compile(r"(?<!\d)(\d\d?) ?([/.-]) ?(\d\d?) ?\2 ?(\d{3,4})(?!\d)")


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
        return year_date(year)
    return day_date(year, second, first) if day_first else day_date(year, first, second)


def _named(match: re.Match[str], style: DateStyle) -> Date | None:
    parts = match.groupdict()
    year = -int(parts["year"]) if parts.get("bc") else int(parts["year"])
    if parts.get("dual"):  # Old and New Style, as in 11 February 1731/2
        return year_date(year, year + 1)
    month = MONTHS.get(parts["month"]) or ROMAN.get(parts["month"]) or int(parts["month"])
    return day_date(year, month, int(parts.get("day") or 0))


def _part_of(first: int, last: int, part: str | None) -> Date | None:
    start, end, parts = PARTS[part] if part else (0, 1, 1)
    length = last - first + 1
    return year_date(first + length * start // parts, first + length * end // parts - 1)


def _centuries(match: re.Match[str], style: DateStyle) -> Date | None:
    words = (match["first"], match["last"] or match["first"])
    first, last = (ORDINALS.get(word) or ROMAN.get(word) or int(word) for word in words)
    starts = [-100 * number if match["bc"] else 100 * number - 99 for number in (first, last)]
    parts = (match["part"], match["last_part"] if match["last"] else match["part"])
    start, end = (_part_of(year, year + 99, part) for year, part in zip(starts, parts, strict=True))
    return year_date(start.first_year, end.last_year) if start and end else None


def _short_century(match: re.Match[str], style: DateStyle) -> Date | None:
    return _part_of(100 * int(match["first"]) - 99, 100 * int(match["first"]), match["part"])


def _decade(match: re.Match[str], style: DateStyle) -> Date | None:
    year = int(match["year"])
    more = 99 if style.hundreds_are_centuries and year % 100 == 0 else 9
    first = -year - more if match["bc"] else year
    return _part_of(first, first + more, match["part"])


def _decades(match: re.Match[str], style: DateStyle) -> Date | None:
    return year_date(int(match[1]), _completed(int(match[1]), match[2]) + 9)


def _unknown_digits(match: re.Match[str], style: DateStyle) -> Date | None:
    return year_date(int(match[1].ljust(4, "0")), int(match[1].ljust(4, "9")))


def _era_range(match: re.Match[str], style: DateStyle) -> Date | None:
    first, last = int(match["first"]), int(match["last"])
    if match["bc"]:
        return year_date(-first, -last)
    return year_date(first, last if last >= first else _completed(first, match["last"]))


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
    turns_century = last < year and mark == "–" and last + 100 - year <= 30  # 1895–02
    return year_date(year, last + 100 if turns_century else max(year, last))


def _year(match: re.Match[str], style: DateStyle) -> Date | None:
    year = int(match["year"])
    return year_date(-year if match.groupdict().get("bc") else year)


@cache
def patterns() -> list[tuple[re.Pattern[str], _Reader]]:
    """The most specific first: each takes its text away from the later ones."""
    about = r"\b(?:ca?|circa|about|around|um|vers|fl|anno|in|(?:in )?(?:the )?year)\.? ?"
    last_part = _PART.replace("<part>", "<last_part>")
    century = rf"\b{_PART}(?P<first>{_NTH}){_TH}(?:{TO}{last_part}(?P<last>{_NTH}){_TH})?"
    bc = r"\.?(?P<bc> bc)?"
    unknown = r"\d\d?|xx|uu|\?\?"
    table: list[tuple[str, _Reader]] = [
        (
            rf"(?<!\d)(?P<year>(?:^-)?\d{{4}}|^-?\d{{3}})([-–/]|\. ?)(?P<month>{unknown})\2"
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
            r"(?P<year>\d{3,4}) ?年 ?(?P<month>\d\d?) ?月 ?(?:(?P<day>\d\d?) ?日)?",
            _named,
        ),
        (DAY_AND_MONTH.pattern + _TIME, _numeric),
        (rf"{_DAY} ?(?P<month>[ivx]{{1,4}})[. ] ?(?P<year>{_YEAR})(?!\d)", _named),
        (rf"(?<!\d)\d\d?[-–]\d\d? {MONTH},? {_FULL_YEAR}", _named),
        (rf"{_DAY}[ /-]?(?:day of |of |de )?{MONTH}[ ,/-]*(?:de )?{_FULL_YEAR}", _named),
        (rf"{MONTH}[ /-]?(?:the )?{_DAY}[ ,/-]+{_FULL_YEAR}", _named),
        (rf"(?<!\d)(?P<year>{_YEAR})[ ,/-]+{MONTH}(?:[ /-]{_DAY})?(?![ ,]*\d)", _named),
        (rf"{MONTH}[ ,/-]*(?:of |de )?(?=\d{{4}}|ad |\d+ bc|\d+ ad){_FULL_YEAR}", _named),
        (rf"^(?P<month>0?[1-9]|1[012])[/.-](?P<year>{_YEAR})$", _named),
        (rf"^(?P<year>{_YEAR})(?P<month>0[1-9]|1[012])$", _named),
        (rf"{century}[ -]?(?:{_CENTURY}|(?<=[hdt] )c\b|(?<=\d)c$){bc}", _centuries),
        (rf"\b(?:siglo|seculo|secolo|saec|sec|s)(?:\. ?| ){century}(?<!\d)\b{bc}", _centuries),
        (rf"^{_PART}c(?P<first>1\d|2[01])(?:th)?$", _short_century),
        (
            r"^(?=.{4})m\.? ?(?:cm|cd|d?\.? ?c{0,4})\.? ?(?:xc|xl|l?x{0,4})\.? ?"
            r"(?:ix|iv|v?i{0,4})\.?$",
            lambda match, _: year_date(roman_number(match[0])),
        ),
        (rf"(?<!\d)(\d{{3}}0)'?s?{TO}'?(\d0)'?s\b", _decades),
        (rf"\b{_PART}(?:annees|anos|jaren) (?P<year>\d{{3}}0)(?!\d)(?P<bc>)", _decade),
        (
            rf"{_PART}(?<!\d)(?P<year>\d{{2,3}}0|\d0(?='?s (?:bc|ad))|(?<=ad )\d0)"
            rf"(?:(?:'?s|ern?|-talet|-[ех])\b|年代){bc}",
            _decade,
        ),
        (r"(?<!\d)(1\d\d|20\d)(?:[x?u]|-\??)(?![\w?-])", _unknown_digits),
        (r"(?<!\d)(1\d|20)(?:xx|uu|\?\?|--)(?!\w)", _unknown_digits),
        (rf"(?<!\d)(?P<first>\d{{1,4}}){TO}(?P<last>\d{{1,4}}) (?:(?P<bc>bc)|ad)\b", _era_range),
        (r"(?<!\d)(?P<year>\d{1,4}) (?P<bc>bc)\b", _year),
        (
            rf"(?:\bad |^(?:{about})?(?=\d{{3}}\D))(?P<first>\d{{1,4}}){TO}"
            r"(?P<last>\d{1,4})(?![\d/-])(?P<bc>)",
            _era_range,
        ),
        (r"[^\W\d],? bc (?:1[6-9]|20)\d\d", lambda *_: None),  # Vancouver BC 1950
        (r"\b(?P<bc>bc) (?P<year>\d{1,4})(?!\d)", _year),
        (r"\bad (?P<year>\d{1,4})(?!\d)", _year),
        (r"(?<!\d)(?P<year>\d{1,4}) ad\b", _year),
        (rf"(?<!\d)({_YEAR})([-–/])(\d\d?)(?!\w)", _short_range),
        (rf"^{about}(?P<year>-?\d{{2,4}})\??$", _year),
        (r"^\[?(?P<year>\d{3}|-\d{2,4})[?~\]年]+$", _year),
        (r"^(?P<first>\d\d?)–(?P<last>\d{1,4})(?P<bc>)$", _era_range),
        (rf"^(?P<year>-\d{{1,4}})(?={TO}-?\d{{1,4}}$)", _year),
        (r"(?:(?<=\0[-–/])|(?<=\0 to )|(?<=\0 [-–] ))(?P<year>-\d{1,4}|\d{3})$", _year),
        (rf"(?<!\d)(?P<year>{_YEAR})(?!\d)", _year),
    ]
    return [(re.compile(pattern), read) for pattern, read in table]
