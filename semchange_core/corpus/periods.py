"""Which period each document belongs to."""

from __future__ import annotations

import calendar
import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from semchange_core.corpus.date_words import ROMAN
from semchange_core.corpus.dates import format_years, parse_date
from semchange_core.errors import SettingError, TooLittleTextError, unknown_choice

if TYPE_CHECKING:
    import pandas as pd

MAX_PERIODS = 100
_NEARLY_ALL = 0.9
_YEAR_WIDTHS = (1, 2, 5, 10, 20, 25, 30, 50, 100, 200, 250, 500, 1000)
_MONTH_WIDTHS = (1, 3, 12)
_SHORT_SPAN = 5  # years
_TIME_WORDS = {
    word: rank
    for rank, words in enumerate(
        (
            "ancient archaic",
            "old older early earlier before pre first past",
            "middle mid during second medieval",
            "new newer late later after post third last modern recent present",
        )
    )
    for word in words.split()
}
_Integers = NDArray[np.int64]
_Bins = list[tuple[int, int]]  # the first and last year, or month, of each period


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
    """Place documents (first_year, last_year, month, named_period, words) in periods."""
    if sum(map(bool, (rule.every is not None, rule.edges, rule.order))) > 1:
        raise SettingError("Give only one of a width (--every), edges and an order of periods.")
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
            "Leave out --every and --edges, or name a date column with --date."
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
        bins = _automatic(times, _numbers(documents["words"])[dated], _YEAR_WIDTHS)
        bins[0] = (max(bins[0][0], int(ranges.min()) // 10 * 10), bins[0][1])
        bins[-1] = (bins[-1][0], min(bins[-1][1], int(ranges.max())))
        note = f"{len(bins)} periods were chosen to have round edges and enough text in each."
    codes = _codes(bins, times, dated)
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
            f"Give --edges as years with commas between, such as 1850,1900, not “{typed}”."
        )
    return tuple(map(int, edges))


def middle_years(documents: pd.DataFrame) -> NDArray[np.float64]:
    """The year by which each document is placed; NaN where it has no date."""
    middle = np.floor((_numbers(documents["first_year"]) + _numbers(documents["last_year"])) / 2)
    return np.where(middle == 0, 1.0, middle)


def _numbers(column: pd.Series) -> NDArray[np.float64]:
    return np.asarray(column.to_numpy(dtype=float, na_value=np.nan))


def _codes(bins: _Bins, times: _Integers, placed: NDArray[np.bool_]) -> NDArray[np.int32]:
    codes = np.full(len(placed), -1, dtype=np.int32)
    codes[placed] = np.searchsorted([start for start, _ in bins], times, side="right") - 1
    return codes


def _filled_bins(times: _Integers, width: int, from_first: bool = True) -> _Bins:
    """The bins of one width that hold a document. Widths that fit a century keep to centuries."""
    origin = 0
    if from_first and 100 % width and width % 50:
        origin = int(times.min()) // 10 * 10 if width % 10 == 0 else int(times.min())
    starts = np.unique((times - origin) // width) * width + origin
    return [(start, start + width - 1) for start in starts.tolist()]


def _by_width(years: _Integers, width: int) -> tuple[_Bins, str]:
    if not 1 <= width <= 10_000:
        raise SettingError(f"A period cannot be {width} years wide. Give --every 1 to 10000.")
    bins = _filled_bins(years, width)
    if len(bins) == 1:
        raise TooLittleTextError(
            f"All documents fall in one period, {format_years(*bins[0])}, and change needs two. "
            "Give a smaller --every, or leave it out."
        )
    _check_count(len(bins), "Give a larger --every.")
    gaps = [
        format_years(bins[index][1] + 1, start - 1)
        for index, (start, _) in enumerate(bins[1:])
        if start > (bins[index][1] + 1 or 1)
    ]
    note = f"Periods are {width} {'year' if width == 1 else 'years'} wide."
    if gaps:
        note += f" There is no text from {', '.join(gaps)}: those empty periods are left out."
    return bins, note


def _by_edges(years: _Integers, given: tuple[int, ...]) -> tuple[_Bins, str]:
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


def _own_ranges(ranges: _Integers) -> _Bins:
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
    bins = _automatic(times, _numbers(documents["words"])[known], _MONTH_WIDTHS)
    if all(start % 12 == 0 and end % 12 == 11 for start, end in bins):
        return None
    quarters = all(start % 3 == 0 and end % 3 == 2 for start, end in bins)

    def name(time: int) -> str:
        year, month = divmod(time, 12)
        part = f"Q{month // 3 + 1}" if quarters else calendar.month_abbr[month + 1]
        return f"{part} {format_years(year, year)}"

    labels = tuple("–".join(dict.fromkeys(map(name, ends))) for ends in bins)
    unit = "quarters" if quarters else "months"
    note = f"The documents span a short time, so the {len(bins)} periods are made of {unit}."
    return Periods(labels, _codes(bins, times, known), note)


def _automatic(times: _Integers, words: NDArray[np.float64], widths: tuple[int, ...]) -> _Bins:
    """The width that comes nearest to a fitting number of periods of like size, with few merges."""
    if times.min() == times.max():
        raise TooLittleTextError(
            "All documents have the same date, which makes one period, and change needs two. Add "
            "texts of another time, or name a better column with --date or --period."
        )
    times, inverse = np.unique(times, return_inverse=True)
    words = np.bincount(inverse, words).astype(np.float64)
    wanted = int(np.clip(round(np.sqrt(words.sum() / 30_000)), 2, 8))
    enough = min(words.sum() / wanted / 5, 250_000)
    candidates = []
    for width in reversed(widths):
        bins = _filled_bins(times, width, from_first=widths is _YEAR_WIDTHS)
        if 2 <= len(bins) <= 4 * MAX_PERIODS:
            sizes = np.bincount(_codes(bins, times, np.ones(len(times), bool)), words).tolist()
            merged = _merge_thin(bins, sizes, enough)
            cost = abs(len(merged) - wanted) + 0.4 * (len(bins) - len(merged))
            cost += float(np.std(sizes) / max(np.mean(sizes), 1.0))
            candidates.append((cost + 100 * (min(sizes) < enough), merged))
    return min(candidates, key=lambda candidate: candidate[0])[1]


def _merge_thin(bins: _Bins, sizes: list[float], enough: float) -> _Bins:
    """Join each thin bin to its nearer, then smaller, neighbour. Sizes change in place."""
    bins = list(bins)
    while len(bins) > 2 and min(sizes) < enough:
        thin = sizes.index(min(sizes))
        left = min(
            (pair for pair in (thin - 1, thin) if 0 <= pair < len(bins) - 1),
            key=lambda pair: (bins[pair + 1][0] - bins[pair][1], sizes[pair] + sizes[pair + 1]),
        )
        bins[left : left + 2] = [(bins[left][0], bins[left + 1][1])]
        sizes[left : left + 2] = [sizes[left] + sizes[left + 1]]
    return bins


def _named(names: pd.Series, years: NDArray[np.float64], order: tuple[str, ...]) -> Periods:
    codes, distinct = names.factorize()
    found = [str(name) for name in distinct]
    if not found:
        raise SettingError("No document has a named period. Name their column with --period.")
    if len(found) == 1:
        raise TooLittleTextError(
            f"All documents are in one period, “{found[0]}”, and change needs two. Add texts of "
            "another period, or name a better column with --period or --date."
        )
    _check_count(len(found), "If the column holds dates, name it with --date instead.")
    if order:
        _check_order(order, found)
        labels, how = list(order), "in the order given"
    else:
        dates = {name: years[(codes == code) & ~np.isnan(years)] for code, name in enumerate(found)}
        labels, how = _in_time_order(dates)
    places = np.array([*map(labels.index, found), -1], dtype=np.int32)
    return Periods(tuple(labels), places[codes], f"The periods are the named ones, {how}.", True)


def _check_order(order: tuple[str, ...], found: list[str]) -> None:
    for name in order:
        if name not in found:
            raise unknown_choice("period", name, found)
    if sorted(order) != sorted(found):
        raise SettingError(f"The order must name each period once: {', '.join(found)}.")


def _in_time_order(years: dict[str, NDArray[np.float64]]) -> tuple[list[str], str]:
    names = sorted(years, key=_natural_key)
    if all(len(dates) for dates in years.values()):
        return sorted(names, key=lambda name: np.median(years[name])), "ordered by their dates"
    spelled = {name: date for name in names if (date := parse_date(name))}
    if len(spelled) == len(names):
        times = {n: (d.first_year + d.last_year, d.month or 0) for n, d in spelled.items()}
        return sorted(names, key=times.__getitem__), "ordered by the numbers in their names"
    return names, f"ordered by name ({', '.join(names)}); if time runs otherwise, give --order"


def _natural_key(name: str) -> list[tuple[int, int, str]]:
    """2 before 10, IV before IX, early before late."""
    key = []
    for part in re.findall(r"\d{1,18}|[^\W\d_]+", name.casefold()):
        number = int(part) if part.isdecimal() else ROMAN.get(part, _TIME_WORDS.get(part))
        key.append((1, 0, part) if number is None else (0, number, ""))
    return key
