"""Dates that can exist. Each function gives None for one that cannot."""

import calendar

from semchange_core.corpus.document import Date

FIRST_YEAR, LAST_YEAR = -4000, 2100


def year_date(first: int, last: int | None = None) -> Date | None:
    last = first if last is None else last
    return (
        Date(first, last) if FIRST_YEAR <= first <= last <= LAST_YEAR and first and last else None
    )


def day_date(year: int, month: int, day: int = 0) -> Date | None:
    """Catalogues write 0 for an unknown month or day. Any year may be a Julian leap year."""
    if not year_date(year) or not 0 <= month <= 12:
        return None
    if month and not 0 <= day <= calendar.monthrange(2000, month)[1]:
        return None
    return Date(year, year, month or None, day if month and day else None)


def span(start: Date, end: Date) -> Date | None:
    """The range from one date to another, or None when it runs backwards."""
    if start == end:
        return start
    if (start.first_year, start.month) == (end.last_year, end.month):
        return Date(start.first_year, start.first_year, start.month)
    return year_date(start.first_year, end.last_year)
