"""Cutting time into round stretches that each hold enough text."""

import numpy as np
from numpy.typing import NDArray

from semchange_core.arrays import Floats, Ints, sorted_set
from semchange_core.corpus.limits import MAX_PERIODS
from semchange_core.errors import TooLittleTextError

YEAR_WIDTHS = (1, 2, 5, 10, 20, 25, 30, 50, 100, 200, 250, 500, 1000)
MONTH_WIDTHS = (1, 3, 12)
_SOURCES_EACH, _FEWEST_SOURCES = 4, 3  # in a period: on average, and at least
_MOST_EQUAL, _MOST_UNEQUAL = 8, 12  # periods
_LOPSIDED = 2.5  # times a fair share of the text, in the largest period
_MOST_CELLS = 400
Bins = list[tuple[int, int]]  # the first and last year, or month, of each period


def bin_codes(bins: Bins, times: Ints, placed: NDArray[np.bool_]) -> NDArray[np.int32]:
    codes = np.full(len(placed), -1, dtype=np.int32)
    codes[placed] = np.searchsorted([start for start, _ in bins], times, side="right") - 1
    return codes


def filled_bins(times: Ints, width: int, from_first: bool = True) -> Bins:
    """The bins of one width that hold a document. Widths that fit a century keep to centuries."""
    origin = 0
    if from_first and 100 % width and width % 50:
        origin = int(times.min()) // 10 * 10 if width % 10 == 0 else int(times.min())
    starts = np.unique((times - origin) // width) * width + origin
    return [(start, start + width - 1) for start in starts.tolist()]


def automatic_bins(times: Ints, words: Floats, sources: Ints, widths: tuple[int, ...]) -> Bins:
    """Periods of one width if the text is spread evenly enough, and otherwise of unequal ones."""
    if times.min() == times.max():
        raise TooLittleTextError(
            "All documents have the same date, which makes one period, and change needs two. Add "
            "texts of another time, or choose a better date or period column.",
            "--date, --period",
        )
    fitting = min(round(np.sqrt(words.sum() / 30_000)), len(sorted_set(sources)) // _SOURCES_EACH)
    wanted = int(np.clip(fitting, 2, _MOST_EQUAL))
    enough = min(words.sum() / wanted / 5, 250_000)
    cells = _Cells(times, words, sources)
    bins = _equal_bins(cells, widths, wanted, enough)
    largest = max(cells.words_in(*ends) for ends in bins) / words.sum()
    if largest <= min(_LOPSIDED / wanted, 0.8) and len(bins) >= 0.6 * wanted:
        return bins
    count = int(np.clip(fitting, 2, _MOST_UNEQUAL))
    return _unequal_bins(cells, widths, count, min(enough, 100_000) / 2) or bins


class _Cells:
    """The words and the distinct sources between any two of the times that have text."""

    def __init__(self, times: Ints, words: Floats, sources: Ints) -> None:
        self.times, cells = np.unique(times, return_inverse=True)
        self.words_before = np.append(0, np.cumsum(np.bincount(cells, words)))
        size = len(self.times)
        self._sources, self._cells = np.divmod(sorted_set(sources * size + cells), size)
        self.fewest = min(_FEWEST_SOURCES, (self._sources[1:] != self._sources[:-1]).sum() // 4)

    def words_in(self, first: int, last: int) -> float:
        start, stop = np.searchsorted(self.times, [first, last + 1])
        return float(self.words_before[stop] - self.words_before[start])

    def sources_between(self, starts: Ints) -> Ints:
        """For bins that start at these times, the sources from the row's bin to the column's."""
        size = len(starts)
        bins = (np.searchsorted(starts, self.times, "right") - 1)[self._cells]
        # A source is new to every stretch that starts after the bin in which it was last seen.
        after = np.where(np.diff(self._sources, prepend=-1) == 0, np.roll(bins, 1) + 1, 0)
        seen = np.bincount(after * size + bins, minlength=(size + 1) * size).reshape(-1, size)
        return np.cumsum(np.triu(np.cumsum(seen, axis=0)[:size]), axis=1)


def _equal_bins(cells: _Cells, widths: tuple[int, ...], wanted: int, enough: float) -> Bins:
    """The width that comes nearest to the wanted number of like periods, with few merges."""
    candidates = []
    for width in reversed(widths):
        bins = filled_bins(cells.times, width, from_first=widths is YEAR_WIDTHS)
        if 2 <= len(bins) <= 4 * MAX_PERIODS:
            merged, thinnest = _merge_thin(cells, bins, enough)
            sizes = [cells.words_in(*ends) for ends in merged]
            cost = abs(len(merged) - wanted) + 0.4 * (len(bins) - len(merged))
            cost += float(np.std(sizes)) / max(float(np.mean(sizes)), 1.0)
            candidates.append((cost + 100 * (thinnest < 1), merged))
    return min(candidates, key=lambda candidate: candidate[0])[1]


def _merge_thin(cells: _Cells, bins: Bins, enough: float) -> tuple[Bins, float]:
    """Join each thin bin to its nearer, then smaller, neighbour. A fullness under 1 is thin."""
    starts, ends = np.array(bins).T
    sources, words = cells.sources_between(starts), np.array([cells.words_in(*one) for one in bins])
    firsts = np.arange(len(bins))
    while True:
        lasts = np.append(firsts[1:], len(bins)) - 1
        sizes = np.add.reduceat(words, firsts)
        fullness = np.minimum(sizes / enough, sources[firsts, lasts] / max(cells.fewest, 1))
        thin = int(fullness.argmin())
        if len(firsts) == 2 or fullness[thin] >= 1:
            merged = zip(starts[firsts].tolist(), ends[lasts].tolist(), strict=True)
            return list(merged), float(fullness[thin])
        gaps = starts[firsts[1:]] - ends[lasts[:-1]]
        pairs = [left for left in (thin - 1, thin) if 0 <= left < len(gaps)]
        left = min((gaps[left], sizes[left] + sizes[left + 1], left) for left in pairs)[2]
        firsts = np.delete(firsts, left + 1)


def _unequal_bins(cells: _Cells, widths: tuple[int, ...], count: int, enough: float) -> Bins:
    """Narrow where there is much text and wide where there is little, by dynamic programming.

    Periods share out the square root of each year's text. Equal amounts would put all the early
    years of a growing corpus in one period, and equal widths all the late ones.
    """
    step = next(one for one in widths if len(filled_bins(cells.times, one, False)) <= _MOST_CELLS)
    starts, ends = np.array(filled_bins(cells.times, step, False)).T
    units = np.array((1, 5, 10, 50, 100) if widths is YEAR_WIDTHS else MONTH_WIDTHS)
    for unit in units[:3]:  # an edge in a gap moves back to a round time
        rounded = starts[1:] // unit * unit
        starts[1:] = np.where(rounded > ends[:-1], rounded, starts[1:])
    words = np.array([cells.words_in(*one) for one in zip(starts, ends, strict=True)])

    def between(values: Floats) -> Floats:
        return np.asarray(np.cumsum(values)[None] - (np.cumsum(values) - values)[:, None])

    costs = (between(np.sqrt(words)) * count / np.sqrt(words).sum() - 1) ** 2
    # A wide period should start and end at round times.
    spans = ends[None] + 1 - starts[:, None]
    fitting = units[np.maximum(np.searchsorted(units, spans, "right") - 1, 0)]
    edges = np.concatenate([[0], starts[1:], [0]])
    for unit in units[1:]:
        odd = (edges % unit != 0).astype(float)
        costs += 0.2 * (fitting >= unit) * (odd[:-1, None] + odd[None, 1:])
    costs[(between(words) < enough) | (cells.sources_between(starts) < max(cells.fewest, 1))] = (
        np.inf
    )
    costs[0, -1] = np.inf  # one period is no answer

    best, previous = np.zeros(len(starts) + 1), np.zeros(len(starts) + 1, int)
    for last in range(len(starts)):
        totals = best[: last + 1] + costs[: last + 1, last]
        best[last + 1], previous[last + 1] = totals.min(), totals.argmin()
    bins, stop = Bins(), len(starts) if np.isfinite(best[-1]) else 0
    while stop:
        end = ends[stop - 1]
        if stop < len(starts) and starts[stop] - end <= 2 * units[2]:  # no label shows a small gap
            end = starts[stop] - 1
        bins.insert(0, (int(starts[previous[stop]]), int(end)))
        stop = previous[stop]
    return bins
