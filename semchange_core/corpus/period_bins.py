"""Cutting time into round stretches that each hold enough text."""

import numpy as np
from numpy.typing import NDArray

from semchange_core.arrays import Ints
from semchange_core.corpus.limits import MAX_PERIODS
from semchange_core.errors import TooLittleTextError

YEAR_WIDTHS = (1, 2, 5, 10, 20, 25, 30, 50, 100, 200, 250, 500, 1000)
MONTH_WIDTHS = (1, 3, 12)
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


def automatic_bins(times: Ints, words: NDArray[np.float64], widths: tuple[int, ...]) -> Bins:
    """The width that comes nearest to a fitting number of periods of like size, with few merges."""
    if times.min() == times.max():
        raise TooLittleTextError(
            "All documents have the same date, which makes one period, and change needs two. Add "
            "texts of another time, or choose a better date or period column.",
            "--date, --period",
        )
    times, inverse = np.unique(times, return_inverse=True)
    words = np.bincount(inverse, words).astype(np.float64)
    wanted = int(np.clip(round(np.sqrt(words.sum() / 30_000)), 2, 8))
    enough = min(words.sum() / wanted / 5, 250_000)
    candidates = []
    for width in reversed(widths):
        bins = filled_bins(times, width, from_first=widths is YEAR_WIDTHS)
        if 2 <= len(bins) <= 4 * MAX_PERIODS:
            sizes = np.bincount(bin_codes(bins, times, np.ones(len(times), bool)), words).tolist()
            merged = _merge_thin(bins, sizes, enough)
            cost = abs(len(merged) - wanted) + 0.4 * (len(bins) - len(merged))
            cost += float(np.std(sizes) / max(np.mean(sizes), 1.0))
            candidates.append((cost + 100 * (min(sizes) < enough), merged))
    return min(candidates, key=lambda candidate: candidate[0])[1]


def _merge_thin(bins: Bins, sizes: list[float], enough: float) -> Bins:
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
