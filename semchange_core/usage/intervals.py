"""95% intervals for counts, from how much the sources differ among themselves.

Words come in bursts and authors have habits, so an interval that takes each use as independent
is far too narrow.
"""

import numpy as np
import scipy

from semchange_core.arrays import Floats, Ints

_BORROWED = 4  # degrees of freedom that a cell takes from the others, at most
# Rates are skewed: a sample that lacks the rare heavy user has both a low rate and a low spread.
# So the upper end takes a higher quantile of t.
_LOWER, _UPPER = 0.975, 0.995


def rate_intervals(
    uses: Floats, sizes: Floats, cells: Ints, count: int
) -> tuple[Floats, Floats, Floats]:
    """Rate, low and high in `count` cells. The arrays have an entry for each source in each cell.

    The exact Poisson interval is widened, on the log scale, by the variance between sources.
    """

    def summed(values: Floats) -> Floats:
        return np.bincount(cells, values, count).astype(float)

    total, size = summed(uses), summed(sizes)
    some = np.maximum(total, 1)
    shares = sizes / np.maximum(size[cells], 1)
    concentration = np.maximum(summed(shares**2), 1e-12)  # 1 over the effective number of sources
    variance = summed((uses - total[cells] * shares) ** 2 / np.maximum(1 - shares, 1e-9))
    spread = np.maximum(variance / some**2 - 1 / some, 0) / concentration
    freedom = np.minimum(1 / concentration - 1, total - 1).clip(0)
    spread, freedom = borrowing(spread, freedom)
    error = np.sqrt(spread * concentration)
    down, up = (scipy.special.stdtrit(freedom, level) * error for level in (_LOWER, _UPPER))
    low = total * np.exp(-np.hypot(np.log(some / scipy.special.gammaincinv(some, 0.025)), down))
    high = some * np.exp(np.hypot(np.log(scipy.special.gammaincinv(total + 1, 0.975) / some), up))
    size[size == 0] = np.nan
    # Where no cell has two sources, nothing says how much they differ.
    known = 1 if summed(sizes > 0).max(initial=0) > 1 else np.nan
    return total / size, known * low / size, known * np.minimum(high / size, 1)


def borrowing(spread: Floats, freedom: Floats) -> tuple[Floats, Floats]:
    """Each cell's variance between sources and its degrees of freedom, helped by the other cells'.

    That matters where a cell has few sources. It never lowers a cell's own variance.
    """
    pooled = freedom @ spread / max(freedom.sum(), 1e-9)
    borrowed = np.minimum(freedom.sum() - freedom, _BORROWED)
    blended = (freedom * spread + borrowed * pooled) / np.maximum(freedom + borrowed, 1e-9)
    return np.maximum(spread, blended), np.maximum(freedom + borrowed, 2)


def benjamini_hochberg(p: Floats) -> Floats:
    """q for each p, without the half second that importing scipy.stats takes."""
    order, q = np.argsort(-p), np.empty(len(p))
    q[order] = np.minimum.accumulate(p[order] * len(p) / np.arange(len(p), 0, -1))
    return q
