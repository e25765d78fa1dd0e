"""The difference between two groups' uses of a word, period by period.

In a stack here, a unit's step is its cell: its period, plus the number of periods in the second
group.
"""

from dataclasses import replace

import numpy as np

from semchange_core.arrays import Floats, Ints
from semchange_core.change.contrast import Stack
from semchange_core.change.score import by_author, score_sides
from semchange_core.change.uses import group_sums

_DOUBT = 20  # units; the mean of fewer is mostly noise, and is taken away only in part


def shuffled_sides(sides: Ints, owners: Ints, strata: Ints, seed: int, count: int) -> Ints:
    """Units × (1 + permutations): the true groups first.

    Whole sources trade groups within their stratum. One that writes in both has them swapped.
    """
    random, firsts = np.random.default_rng(seed), np.unique(owners, return_index=True)[1]
    shares = np.bincount(owners, sides) / np.bincount(owners)
    single = np.flatnonzero((shares == 0) | (shares == 1))
    own_sides, own_strata = sides[firsts[single]], strata[firsts[single]]
    in_order = own_sides[np.argsort(own_strata, kind="stable")]
    swaps = np.zeros((count + 1, len(firsts)), np.int8)
    for swapped in swaps[1:]:
        swapped[:] = random.random(len(firsts)) < 0.5
        order = np.argsort(own_strata + random.random(len(single)))
        swapped[single[order]] = in_order != own_sides[order]
    return np.ascontiguousarray((swaps[:, owners] ^ sides.astype(np.int8)).T)


def same_mix(weights: Floats, cells: Ints, periods: int) -> Floats:
    """Words × units: weights under which both groups have the same mix of periods.

    A period weighs by how well it shows a difference, which is not at all if it lacks a group.
    """
    cells = cells + 2 * periods * np.arange(len(cells))[:, None]
    totals = np.bincount(cells.ravel(), weights.ravel(), 2 * periods * len(cells))
    totals = totals.reshape(-1, 2, periods)
    factors = totals[:, ::-1] / np.maximum(totals.sum(axis=1, keepdims=True), 1e-9)
    return np.asarray(weights * factors.ravel()[cells])


def score_groups(stack: Stack, periods: int, owners: Ints, min_count: int) -> dict[str, Floats]:
    roots, second = np.sqrt(stack.sampled), stack.step >= periods
    weights = same_mix(roots, stack.step, periods)
    # The score's guards against empty sides take every weight to be 1 or more.
    weights /= np.where(weights > 0, weights, np.inf).min(axis=1, keepdims=True)
    compared = stack.count * (weights > 0)
    fewest = np.minimum((compared * second).sum(axis=1), (compared * ~second).sum(axis=1))
    sides = by_author(stack, second, owners, weights)
    return score_sides(*sides) | {"scored": fewest > min_count - 0.5, "fewest_uses": fewest}


def within_periods(stack: Stack, periods: int) -> Stack:
    """Less the word's own mean use in each period. Groups play no part, so permuting is exact."""
    stack = replace(stack, weighted=stack.centred)
    words, _, dimensions = stack.weighted.shape
    rows = (stack.step % periods + periods * np.arange(words)[:, None]).ravel()
    roots = np.sqrt(stack.sampled)
    sums = group_sums(stack.weighted.reshape(-1, dimensions), rows, words * periods)
    units = np.bincount(rows, roots.ravel() > 0, len(sums))
    trusted = units / (units + _DOUBT) / np.maximum(np.bincount(rows, roots.ravel(), len(sums)), 1)
    means = sums * trusted[:, None]
    shared = means.astype(np.float32)[rows].reshape(stack.weighted.shape)
    return replace(stack, weighted=stack.weighted - roots[..., None] * shared)
