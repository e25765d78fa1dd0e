"""The difference between a word's uses before and after a cut, free of sampling bias.

Everything works on a padded stack of words, and on sums over the units of each side, so that a
permutation or a left-out unit costs only a few sums.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from semchange_core.arrays import Bools, Floats, Ints, slices_by_size

DAMPING = 0.6  # the most that a direction loses
WEIGHT, WEIGHT_SQUARED, SELF_PRODUCT, UNITS, COUNT, _WITH_TOTAL, _SQUARE = range(7)
_CACHED = 150_000  # numbers that fit the processor's cache


@dataclass(frozen=True)
class Stack:
    """Words × units. Padding has no uses."""

    unit: Ints
    step: Ints
    sampled: Floats  # uses in the sample
    count: Floats  # uses in the corpus that they stand for
    weighted: Floats  # × dimensions: the unit's mean use times its weight, √sampled

    @cached_property
    def terms(self) -> Floats:
        """Words × 5 × units: what is summed over a side."""
        squares = np.einsum("wud,wud->wu", self.weighted, self.weighted)
        parts = [np.sqrt(self.sampled), self.sampled, squares, self.sampled > 0, self.count]
        return np.stack(parts, axis=1, dtype=np.float32)

    @cached_property
    def total(self) -> Floats:
        return np.asarray(self.weighted.sum(axis=1))

    @property
    def centred(self) -> Floats:
        """`weighted`, less each word's mean use."""
        weights = np.sqrt(self.sampled)
        mean = self.total / np.maximum(weights.sum(axis=1, keepdims=True), 1)
        return np.asarray(self.weighted - weights[..., None] * mean[:, None])

    def sharpened(self, gains: Floats | float) -> Stack:
        """Centred, and damped in the few directions in which each word's units differ most.

        Those directions would drown all others in a test. The periods play no part here, so
        permuting them afterwards is still exact.
        """
        vectors = self.centred
        vectors *= gains
        flipped = np.ascontiguousarray(vectors.swapaxes(1, 2))
        few_units = vectors.shape[1] < vectors.shape[2]  # the cheaper way to the same product
        gram = vectors @ flipped if few_units else flipped @ vectors
        size = np.sqrt(np.einsum("wij,wij->w", gram, gram))
        gram *= (DAMPING / np.maximum(size, 1e-12))[:, None, None]
        return replace(self, weighted=vectors - (gram @ vectors if few_units else vectors @ gram))


class Contrast(NamedTuple):
    difference: Floats  # estimates the squared distance between the sides' mean uses
    noise: Floats  # what sampling alone adds to that distance
    valid: Bools  # both sides have two units
    fewest_uses: Floats  # on either side

    @property
    def t(self) -> Floats:
        return np.asarray(self.difference / np.maximum(self.noise, 1e-6))

    def enough(self, min_count: int) -> Bools:
        return np.asarray(self.valid & (self.fewest_uses > min_count - 0.5))


def contrast(early: Floats, late: Floats, products: tuple[Floats, Floats, Floats]) -> Contrast:
    """From each side's summed terms (on axis 1), and early·early, early·late and late·late."""
    unbiased, plain = [], []
    for side, square in ((early, products[0]), (late, products[2])):
        all_pairs = np.maximum(side[:, WEIGHT] ** 2, 1)
        other_pairs = np.maximum(all_pairs - side[:, WEIGHT_SQUARED], 1)
        unbiased.append((square - side[:, SELF_PRODUCT]) / other_pairs)
        plain.append(square / all_pairs)
    strength = unbiased[0] + unbiased[1]
    across = products[1] / np.maximum(early[:, WEIGHT] * late[:, WEIGHT], 1)
    noise = np.maximum(plain[0] + plain[1] - strength, 0)
    units, uses = (np.minimum(early[:, term], late[:, term]) for term in (UNITS, COUNT))
    return Contrast(strength - 2 * across, noise, units > 1.5, uses)


def at_splits(stack: Stack, splits: Bools, rows: Ints) -> Contrast:
    """Words × splits. `rows` gives each unit's row of `splits`, which is true on the early side."""
    vectors, total = stack.weighted.swapaxes(1, 2), stack.total
    few_units = vectors.shape[2] < 0.8 * vectors.shape[1]  # the cheaper way to the same product
    along_total = total[:, None] @ vectors
    products = stack.weighted @ vectors if few_units else vectors
    to_sum = np.concatenate([stack.terms, along_total, products], axis=1)
    summed = np.empty((len(rows), _SQUARE + 1, splits.shape[1]), np.float32)
    for words in slices_by_size(np.full(len(rows), rows.shape[1] * splits.shape[1]), _CACHED):
        is_early = splits.take(rows[words], axis=0).astype(np.float32)
        sums = to_sum[words] @ is_early
        summed[words, :_SQUARE], sums = sums[:, :_SQUARE], sums[:, _SQUARE:]
        summed[words, _SQUARE] = np.einsum("wds,wds->ws", sums, is_early if few_units else sums)
    early, with_total, square = summed[:, :_WITH_TOTAL], summed[:, _WITH_TOTAL], summed[:, _SQUARE]
    late = stack.terms.sum(axis=2, keepdims=True) - early
    late_square = (total**2).sum(axis=1, keepdims=True) - 2 * with_total + square
    return contrast(early, late, (square, with_total - square, late_square))


def without_each_unit(stack: Stack, is_early: Floats) -> Contrast:
    """Words × units × splits: the contrast when that unit is left out."""
    is_late = 1 - is_early
    early_sum = stack.weighted.swapaxes(1, 2) @ is_early
    late_sum = stack.total[:, :, None] - early_sum
    with_early, with_late = stack.weighted @ early_sum, stack.weighted @ late_sum
    own = stack.terms[:, SELF_PRODUCT, :, None]

    def dot(first: Floats, second: Floats) -> Floats:
        return np.asarray(np.einsum("wds,wds->ws", first, second)[:, None])

    def rest(side: Floats) -> Floats:
        return np.asarray((stack.terms @ side)[:, :, None] - stack.terms[..., None] * side[:, None])

    products = (
        dot(early_sum, early_sum) - is_early * (2 * with_early - own),
        dot(early_sum, late_sum) - is_early * with_late - is_late * with_early,
        dot(late_sum, late_sum) - is_late * (2 * with_late - own),
    )
    return contrast(rest(is_early), rest(is_late), products)
