"""Dates as they are shown."""

import calendar

from semchange_core.corpus.document import Date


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
