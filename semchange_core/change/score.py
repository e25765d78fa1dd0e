"""Each word's score at its onset, with an interval from leaving out one author at a time.

An author's habits are the same in every period, so only products between different authors
estimate what the language at large does.
"""

import numpy as np

from semchange_core.arrays import Bools, Floats, Ints
from semchange_core.change.contrast import Stack
from semchange_core.change.flags import NOTABLE, TWO_SOURCES
from semchange_core.change.intervals import jackknife_error, student
from semchange_core.change.uses import group_sums

FLOOR = 0.01  # in the denominator; keeps words with no typical context off the top
_HIGHEST = 2  # the score of opposite contexts; unrelated ones give 1
_HEAVY = 0.25  # of a side's uses; two authors with less are no cause of a score
_Side = tuple[Floats, Floats]  # words × authors: weights, and (× dimensions) weighted mean uses


def score_at(stack: Stack, onsets: Ints, owners: Ints) -> dict[str, Floats]:
    """Columns with a row for each word. `owners` gives each unit's author, or else its text."""
    return score_sides(*by_author(stack, stack.step >= onsets[:, None], owners))


def score_sides(early: _Side, late: _Side) -> dict[str, Floats]:
    products, own_products = _summed_products(early[1], late[1])
    weights, own_weights = _summed_products(early[0][..., None], late[0][..., None])
    old, new, across = (products - own_products) / np.maximum(weights - own_weights, 1)
    plain_old, plain_new, plain_across = products / np.maximum(weights, 1)
    difference = old + new - 2 * across
    noise = np.maximum(plain_old + plain_new - 2 * plain_across - difference, 0)
    scale = np.maximum(old + new, 0) + FLOOR
    scores = difference / (scale + noise)
    score, partial = scores[:, 0], scores[:, 1:]

    present = (early[0] > 0) | (late[0] > 0)
    fewest = np.minimum(*((weights > 0).sum(axis=1) for weights, _ in (early, late)))
    errors = jackknife_error(np.stack([partial, difference[:, 1:]], axis=2), present)
    margin, difference_margin = student(np.maximum(fewest - 1, 1)) * errors.T
    # Noise holds the score down, so unlimited text could give this much more.
    high = (np.maximum(score, 0) + margin) * (1 + noise[:, 0] / scale[:, 0])
    drops = np.where(present, score[:, None] - partial, 0)
    telling = np.argsort(drops, axis=1)[:, -2:]  # the two authors who add most to the score
    few = np.take_along_axis(drops, telling, axis=1).sum(axis=1) > score / 2
    few &= np.maximum(_share(early, telling), _share(late, telling)) > _HEAVY
    for side in (early, late):
        few |= _share(side, np.argsort(side[0], axis=1)[:, -2:]) > TWO_SOURCES
    return {
        "sources": fewest,
        "score": score,
        "apart": 1 - across[:, 0],  # for unit vectors, the mean distance of an old use from a new
        "difference": difference[:, 0],  # the squared distance between the sides' mean uses
        "difference_margin": np.where(fewest > 2, difference_margin, np.inf),
        "low": np.minimum(np.where(fewest > 2, np.maximum(score - margin, 0), 0), score),
        "high": np.maximum(np.where(fewest > 2, np.minimum(high, _HIGHEST), _HIGHEST), score),
        "few_units": few & (score > NOTABLE) & (difference[:, 0] > FLOOR),
    }


def by_author(
    stack: Stack, late: Bools, owners: Ints, unit_weights: Floats | None = None
) -> tuple[_Side, _Side]:
    """An author weighs the root of their uses on a side, or else what their units do."""
    words, _, dimensions = stack.weighted.shape
    # Number each word's authors from 0.
    order = np.argsort(owners[stack.unit], axis=1)
    ordered = np.take_along_axis(owners[stack.unit], order, axis=1)
    authors = np.empty_like(order)
    np.put_along_axis(authors, order, (np.diff(ordered, prepend=ordered[:, :1]) > 0).cumsum(1), 1)
    shape = (2, words, authors.max() + 1)
    cells = np.ravel_multi_index((late * 1, np.arange(words)[:, None], authors), shape).ravel()

    roots = np.sqrt(stack.sampled).ravel()
    if unit_weights is None:
        weights = np.sqrt(np.bincount(cells, stack.sampled.ravel(), np.prod(shape)))
        shares = roots / np.maximum(weights[cells], 1)
    else:
        weights = np.bincount(cells, unit_weights.ravel(), np.prod(shape))
        shares = unit_weights.ravel() / np.maximum(roots, 1)
    sums = group_sums(stack.weighted.reshape(-1, dimensions), cells, len(weights), shares)
    weights, sums = weights.astype(np.float32).reshape(shape), sums.reshape(*shape, dimensions)
    return (weights[0], sums[0]), (weights[1], sums[1])


def _summed_products(early: Floats, late: Floats) -> tuple[Floats, Floats]:
    """Over all pairs of authors, and over each with themselves.

    Early·early, late·late and early·late × words × (all authors, and then without each).
    """
    sides = (early, late)
    totals = np.stack([np.einsum("wad->wd", side) for side in sides], axis=2)
    with_totals, whole = [side @ totals for side in sides], totals.swapaxes(1, 2) @ totals
    own = np.zeros((3, len(early), 1 + early.shape[1]), np.float32)
    products = np.zeros_like(own)
    for row, (one, other) in enumerate(((0, 0), (1, 1), (0, 1))):
        own[row, :, 1:] = np.einsum("wad,wad->wa", sides[one], sides[other])
        products[row, :, 1:] = -with_totals[one][..., other] - with_totals[other][..., one]
        products[row] += whole[:, one, other, None] + own[row]
    return products, own.sum(axis=2, keepdims=True) - own


def _share(side: _Side, authors: Ints) -> Floats:
    """These authors' share of the side's uses."""
    uses = side[0] ** 2
    return np.asarray(np.take_along_axis(uses, authors, 1).sum(1) / np.maximum(uses.sum(1), 1))
