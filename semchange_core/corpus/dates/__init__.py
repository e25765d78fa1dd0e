"""Dates as historians write them."""

from semchange_core.corpus.dates.formatting import format_date, format_years
from semchange_core.corpus.dates.parsing import parse_date

__all__ = ["format_date", "format_years", "parse_date"]
