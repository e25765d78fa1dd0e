"""Is it noise? A permutation test over units, with one null for all words."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from semchange_core.arrays import Bools, Floats, Ints
from semchange_core.change.contrast import Stack, at_splits
from semchange_core.change.groups.contrast import shuffled_sides
from semchange_core.change.units import Units
from semchange_core.usage.intervals import benjamini_hochberg

PERMUTATIONS = 100
MOST_PERMUTATIONS, _FINE_NULL = 1_000, 100_000  # few words need more each to fill their null
MARGIN = 1.5  # on p: sampling and centring know the true periods, so permuting is not quite exact
MAX_CUTS = 7  # more periods are tested at evenly spaced cuts; the onset still uses every cut


@dataclass(frozen=True)
class Shuffles:
    """The true sides of each cut, and those that chance could have given. All words share them."""

    pools: Ints | None  # for each unit, where units are so many that they move in pools
    is_early: Bools  # units or pools × cuts × (1 + permutations)

    @classmethod
    def of(cls, units: Units, seed: int, words: int) -> Shuffles:
        count = min(max(_FINE_NULL // words, PERMUTATIONS), MOST_PERMUTATIONS)
        if units.groups:
            sides = shuffled_sides(units.sides, units.owners, units.strata, seed, count)
            return cls(None, sides[:, None] == 0)
        pools, described = None, (units.steps, units.owners, units.strata)
        if lots := units.pools_a_period:
            owners = units.strata * lots + units.owners % lots
            _, firsts, pools = np.unique(owners * len(units.periods) + units.steps, True, True)
            described = (units.steps[firsts], owners[firsts], units.strata[firsts])
        parts = min(len(units.periods), MAX_CUTS + 1)
        cuts = (np.arange(1, parts) * len(units.periods) / parts).round()
        return cls(pools, shuffled_steps(*described, seed, count)[:, None] < cuts[:, None])

    def statistics(self, stack: Stack, min_count: int) -> Floats:
        """Words × (1 + permutations): the largest standardised t over the cuts, or NaN."""
        found = at_splits(stack, self.is_early.reshape(len(self.is_early), -1), stack.unit)
        shape = (len(stack.unit), *self.is_early.shape[1:])
        valid = found.enough(min_count).reshape(shape)
        draws = np.maximum(valid.sum(axis=2, keepdims=True, dtype=np.float32), 1)
        t = found.t.reshape(shape) * valid
        centred = (t - t.sum(axis=2, keepdims=True) / draws) * valid
        deviation = np.sqrt(np.einsum("wcp,wcp->wc", centred, centred)[..., None] / draws)
        standard = np.where(valid, centred / np.maximum(deviation, 1e-9), np.nan)
        return np.asarray(np.fmax.reduce(standard, axis=1))


def shuffled_steps(steps: Ints, owners: Ints, strata: Ints, seed: int, count: int) -> Ints:
    """Units × (1 + permutations): the true steps first.

    Time is a circle here, and each author is turned to a random place on it. So one writer's
    units stay as far apart as they were, and never count as several writers who agree. Units
    trade steps only within their stratum.
    """
    random, sizes = np.random.default_rng(seed), np.bincount(steps)
    places = (np.cumsum(sizes) - sizes / 2)[steps] / len(steps)
    table = np.tile(steps.astype(np.int16), (count + 1, 1))
    in_order = steps[np.lexsort((steps, strata))]
    for shuffled in table[1:]:
        turned = (places + random.random(owners.max() + 1)[owners]) % 1
        shuffled[np.argsort(strata + turned)] = in_order
    return np.ascontiguousarray(table.T)


def p_values(statistics: Floats) -> Floats:
    """Read from the pooled permutations of all the words given."""
    null = np.sort(statistics[:, 1:][~np.isnan(statistics[:, 1:])])
    observed = np.nan_to_num(statistics[:, 0], nan=-np.inf)
    # The slack counts a permutation that repeats the true split, whatever the rounding.
    p = (1 + len(null) - np.searchsorted(null, observed - 1e-3)) / (1 + len(null))
    return np.asarray(np.minimum(MARGIN * p, 1))


def q_values(p: Floats) -> Floats:
    """Benjamini–Hochberg. Without a test, p and q are NaN."""
    return p if np.isnan(p).any() else benjamini_hochberg(p)
