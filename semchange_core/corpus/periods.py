"""Which period each document belongs to."""

from __future__ import annotations

import calendar
import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from semchange_core.arrays import Ints
from semchange_core.corpus.dates import format_years
from semchange_core.corpus.limits import MAX_PERIODS
from semchange_core.corpus.period_bins import (
    MONTH_WIDTHS,
    YEAR_WIDTHS,
    Bins,
    automatic_bins,
    bin_codes,
    filled_bins,
)
from semchange_core.corpus.period_order import check_order, in_time_order
from semchange_core.corpus.sources import rough_sources
from semchange_core.errors import SettingError, TooLittleTextError

if TYPE_CHECKING:
    import pandas as pd

_NEARLY_ALL = 0.9
_SHORT_SPAN = 5  # years


@dataclass(frozen=True)
class PeriodRule:
    """Periods by width or by edges (an edge opens a period); with neither, named or automatic."""

    every: int | None = None
    edges: tuple[int, ...] = ()
    order: tuple[str, ...] = ()  # of named periods


@dataclass(frozen=True)
class Periods:
    labels: tuple[str, ...]  # in time order
    codes: NDArray[np.int32]  # one a document; -1 where the rule cannot place it
    note: str
    named: bool = False
    edges: tuple[int, ...] = ()  # the years that open the second and later periods, if years do


def assign_periods(documents: pd.DataFrame, rule: PeriodRule) -> Periods:
    """Place documents (first_year, last_year, month, named_period, author, words) in periods."""
    if sum(map(bool, (rule.every is not None, rule.edges, rule.order))) > 1:
        raise SettingError(
            "Give only one of a width, edges and an order of periods.", "--every, --edges, --order"
        )
    years = middle_years(documents)
    dated = ~np.isnan(years)
    names = documents["named_period"]
    by_date = rule.every is not None or bool(rule.edges)
    names_serve = names.notna().mean() >= min(_NEARLY_ALL, dated.mean())
    names_serve &= 2 <= names.nunique() <= MAX_PERIODS
    if rule.order or (not by_date and (names_serve or not dated.any())):
        return _named(names, years, rule.order)
    if not dated.any():
        raise SettingError(
            "These documents have named periods but no dates, so they cannot be divided by years. "
            "Use the named periods, or choose a date column.",
            "--period, --date",
        )
    times = years[dated].astype(np.int64)
    ranges = documents.loc[dated, ["first_year", "last_year"]].to_numpy(dtype=np.int64)
    if rule.every is not None:
        bins, note = _by_width(times, rule.every)
    elif rule.edges:
        bins, note = _by_edges(times, rule.edges)
    elif bins := _own_ranges(ranges):
        note = "The periods are the ranges by which the documents are dated."
    elif monthly := _by_months(documents, years):
        return monthly
    else:
        bins = _automatic(documents[dated], times, YEAR_WIDTHS)
        bins[0] = (max(bins[0][0], int(ranges.min())), bins[0][1])
        note = f"{len(bins)} periods were chosen to have enough text and sources in each."
        if max(widths := [end - start + 1 for start, end in bins]) > 3 * np.median(widths):
            note += " They are wider where there is less text."
    bins[-1] = (bins[-1][0], min(bins[-1][1], int(ranges.max())))
    codes = bin_codes(bins, times, dated)
    first, last = np.array(bins)[codes[dated]].T
    crossing = (ranges[:, 0] < first) & (first > bins[0][0])
    crossing |= (ranges[:, 1] > last) & (last < bins[-1][1])
    if crossing.any():
        note += (
            f" A date range that crosses an edge ({crossing.sum():,} here) belongs to the period "
            "that holds its middle year."
        )
    labels = tuple(format_years(*years) for years in bins)
    return Periods(labels, codes, note, edges=tuple(start for start, _ in bins[1:]))


def parse_edges(typed: str) -> tuple[int, ...]:
    """Years with commas or spaces between them."""
    edges = typed.replace(",", " ").replace(";", " ").split()
    if not edges or not all(re.fullmatch(r"-?\d{1,4}", edge) for edge in edges):
        raise SettingError(
            f"Give the edges as years with commas between, such as 1850,1900, not “{typed}”.",
            "--edges",
        )
    return tuple(map(int, edges))


def middle_years(documents: pd.DataFrame) -> NDArray[np.float64]:
    """The year by which each document is placed; NaN where it has no date."""
    middle = np.floor((_numbers(documents["first_year"]) + _numbers(documents["last_year"])) / 2)
    return np.where(middle == 0, 1.0, middle)


def _numbers(column: pd.Series) -> NDArray[np.float64]:
    return np.asarray(column.to_numpy(dtype=float, na_value=np.nan))


def _automatic(documents: pd.DataFrame, times: Ints, widths: tuple[int, ...]) -> Bins:
    return automatic_bins(times, _numbers(documents["words"]), rough_sources(documents), widths)


def _by_width(years: Ints, width: int) -> tuple[Bins, str]:
    if not 1 <= width <= 10_000:
        raise SettingError(f"A period cannot be {width} years wide. Give 1 to 10000.", "--every")
    bins = filled_bins(years, width)
    if len(bins) == 1:
        raise TooLittleTextError(
            f"All documents fall in one period, {format_years(*bins[0])}, and change needs two. "
            "Give a smaller width, or leave it out.",
            "--every",
        )
    _check_count(len(bins), "Give a larger width.")
    gaps = [
        format_years(bins[index][1] + 1, start - 1)
        for index, (start, _) in enumerate(bins[1:])
        if start > (bins[index][1] + 1 or 1)
    ]
    note = f"Periods are {width} {'year' if width == 1 else 'years'} wide."
    if gaps:
        note += f" There is no text from {', '.join(gaps)}: those empty periods are left out."
    return bins, note


def _by_edges(years: Ints, given: tuple[int, ...]) -> tuple[Bins, str]:
    first, last = int(years.min()), int(years.max())
    edges = sorted(set(given))
    if edges[0] == first and len(edges) > 1:  # it opens the first period
        edges.pop(0)
    _check_count(len(edges) + 1, "Give fewer edges.")
    counts = np.bincount(np.searchsorted(edges, years, side="right"), minlength=len(edges) + 1)
    bins = list(zip([first, *edges], [*(edge - 1 for edge in edges), last], strict=True))
    for index in np.flatnonzero(counts == 0):
        empty, edge = format_years(*bins[index]), edges[max(int(index) - 1, 0)]
        if index in (0, len(edges)):
            empty = f"from {edge} on" if index else f"before {edge}"
        raise SettingError(
            f"The period {empty} would be empty: the documents date from "
            f"{format_years(first, last)}. Move or remove the edge {edge}."
        )
    return bins, f"New periods open in {', '.join(format_years(edge, edge) for edge in edges)}."


def _own_ranges(ranges: Ints) -> Bins:
    """A few ranges that do not overlap, such as 1810–1860 and 1960–2010, are periods already."""
    if (ranges[:, 1] - ranges[:, 0]).min() < 4:
        return []
    distinct = np.unique(ranges, axis=0)
    apart = (distinct[1:, 0] >= distinct[:-1, 1]).all()
    return [(a, b) for a, b in distinct.tolist()] if apart and 2 <= len(distinct) <= 8 else []


def _check_count(count: int, remedy: str) -> None:
    if count > MAX_PERIODS:
        raise SettingError(f"That makes {count:,} periods; the limit is {MAX_PERIODS}. {remedy}")


def _by_months(documents: pd.DataFrame, years: NDArray[np.float64]) -> Periods | None:
    """Months or quarters, for a short span in which nearly every date has its month."""
    months = years * 12 + _numbers(documents["month"]) - 1
    known = ~np.isnan(months)
    span = np.nanmax(years) - np.nanmin(years) + 1
    if span > _SHORT_SPAN or known.sum() < _NEARLY_ALL * (~np.isnan(years)).sum():
        return None
    times = months[known].astype(np.int64)
    bins = _automatic(documents[known], times, MONTH_WIDTHS)
    if all(start % 12 == 0 and end % 12 == 11 for start, end in bins):
        return None
    quarters = all(start % 3 == 0 and end % 3 == 2 for start, end in bins)
    bins[-1] = (bins[-1][0], int(times.max()))

    def name(time: int) -> str:
        year, month = divmod(time, 12)
        part = f"Q{month // 3 + 1}" if quarters else calendar.month_abbr[month + 1]
        return f"{part} {format_years(year, year)}"

    labels = tuple("–".join(dict.fromkeys(map(name, ends))) for ends in bins)
    unit = "quarters" if quarters else "months"
    note = f"The documents span a short time, so the {len(bins)} periods are made of {unit}."
    return Periods(labels, bin_codes(bins, times, known), note)


def _named(names: pd.Series, years: NDArray[np.float64], order: tuple[str, ...]) -> Periods:
    codes, distinct = names.factorize()
    found = [str(name) for name in distinct]
    if not found:
        raise SettingError("No document has a named period. Choose their column.", "--period")
    if len(found) == 1:
        raise TooLittleTextError(
            f"All documents are in one period, “{found[0]}”, and change needs two. Add texts of "
            "another period, or choose a better period or date column.",
            "--period, --date",
        )
    _check_count(len(found), "If the column holds dates, choose it as the date column instead.")
    if order:
        check_order(order, found)
        labels, how = list(order), "in the order given"
    else:
        dates = {name: years[(codes == code) & ~np.isnan(years)] for code, name in enumerate(found)}
        labels, how = in_time_order(dates)
    places = np.array([*map(labels.index, found), -1], dtype=np.int32)
    return Periods(tuple(labels), places[codes], f"The periods are the named ones, {how}.", True)
