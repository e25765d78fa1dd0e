"""μ-rank: how near the top of a ranking the words stand that are known to have changed.

It is the mean of position ÷ number of words over those words, in per cent. Positions count from
0, so lower is better and 50 is chance.
"""

from dataclasses import dataclass

import numpy as np
import scipy

from semchange_core.arrays import Bools, Floats, Ints

CHANCE = 50.0
_DRAWS, _HALVINGS = 1000, 100
_HANDFUL = 5  # fewer words cannot tell how others would have fared


@dataclass(frozen=True, eq=False)
class Truth:
    """The changed words, and the pairs of consecutive periods in which each is looked for."""

    places: Ints
    sought: Bools  # by pair and changed word


def relative_ranks(scores: Floats, places: Ints) -> Floats:
    """For each row, where these words stand among those with a score. Ties share a position."""
    ranks = np.empty((len(scores), len(places)))
    for row, ordered, out in zip(scores, np.sort(scores, axis=1), ranks, strict=True):
        size = max(1, int(np.count_nonzero(~np.isnan(ordered))))
        below = sum(np.searchsorted(ordered, row[places], side) for side in ("left", "right"))
        out[:] = np.where(np.isnan(row[places]), np.nan, 100 * (size - (below + 1) / 2) / size)
    return ranks


def known_mean(values: Floats, axis: int = -1) -> Floats:
    """The mean of what is not NaN, and NaN where nothing is."""
    counts = np.count_nonzero(~np.isnan(values), axis=axis)
    return np.asarray(np.nansum(values, axis=axis) / np.where(counts, counts, np.nan))


def averaged(ranks: Floats, weights: Floats | None = None) -> Floats:
    """From ranks by pair and word, the μ-rank of each pair, averaged over the pairs.

    With `weights` by word and draw, a last axis holds one μ-rank a draw.
    """
    if weights is None:
        return known_mean(known_mean(ranks))
    counts = ~np.isnan(ranks) @ weights
    return known_mean(np.nan_to_num(ranks) @ weights / np.where(counts, counts, np.nan), -2)


def interval(ranks: Floats, seed: int) -> Floats:
    """The 95% interval from resampling the changed words, as a first axis of low and high."""
    if (words := ranks.shape[-1]) < _HANDFUL:
        return np.full((2, *ranks.shape[:-2]), np.nan)
    draws = np.random.default_rng(seed).multinomial(words, np.full(words, 1 / words), _DRAWS)
    return np.asarray(np.nanpercentile(averaged(ranks, draws.T * 1.0), [2.5, 97.5], axis=-1))


def clearly_better(ranks: Floats, baseline: Floats) -> bool:
    """From ranks by k and word: whether any k beats the baseline, allowing for so many tries."""
    gains, words = baseline - ranks, len(baseline)
    if words < _HANDFUL:
        return False
    bar = scipy.stats.t.isf(0.025 / len(ranks), words - 1)
    return bool((gains.mean(axis=1) > bar * gains.std(axis=1, ddof=1) / np.sqrt(words)).any())


def chance_margin(changed: int) -> float:
    """How far from 50 a random ranking puts this many words, 19 times in 20."""
    return float(min(CHANCE, 1.96 * 100 / np.sqrt(12 * changed)))


def held_out(ranks: Floats, seed: int) -> float:
    """From ranks by k, pair and word: choose k on half of the words and score it on the rest."""
    words = ranks.shape[-1]
    if words < 2:
        return np.nan
    halves = np.tile(np.arange(words) < words // 2, (_HALVINGS, 1))
    halves = np.random.default_rng(seed).permuted(halves, axis=1).T
    choosing = np.hstack([halves, ~halves]).astype(float)
    best = np.nan_to_num(averaged(ranks, choosing), nan=np.inf).argmin(axis=0)
    return float(known_mean(averaged(ranks, 1 - choosing)[best, np.arange(len(best))]))
