"""The words that periods share, as one block of numbers that alignment can run over."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from semchange_core.arrays import Bools, Floats, Ints
from semchange_core.errors import InputError, TooLittleTextError
from semchange_core.vectors.spaces import Spaces

FEWEST_WORDS = 3
# When all periods share less than this much of what two neighbours share, pairs use their own.
_SHARED_ENOUGH = 0.25


@dataclass(frozen=True, eq=False)
class Panel:
    """A word's place is its index in `ids`, and a period's layer is its index in `periods`."""

    periods: Ints
    ids: Ints
    present: Bools  # by layer and place
    vectors: Floats  # by layer and place, less the layer's mean; zero where not present
    squares: Floats  # their squared lengths
    means: Floats  # by layer, what was taken away

    @classmethod
    def of(
        cls, spaces: Spaces, periods: Sequence[int] | None = None, allowed: Bools | None = None
    ) -> Panel:
        """The allowed words that all these periods have.

        Many periods can have almost nothing in common. Then it takes the words that at least
        half of the consecutive pairs have, and each pair uses its own.
        """
        layers = np.flatnonzero(spaces.sizes) if periods is None else np.asarray(periods)
        has = spaces.rows[layers] >= 0
        if allowed is not None:
            has &= allowed
        in_pairs = has[:-1] & has[1:]
        chosen = has.all(axis=0)
        if chosen.sum() < max(FEWEST_WORDS, _SHARED_ENOUGH * np.median(in_pairs.sum(axis=1))):
            chosen = in_pairs.mean(axis=0) >= 0.5
        shared = in_pairs[:, chosen].sum(axis=1)
        if shared.min() < FEWEST_WORDS:
            first, last = (spaces.periods[p] for p in layers[shared.argmin() :][:2])
            listed = "" if allowed is None else " of the word list"
            remedy = "" if allowed is None else "Use a longer list. "
            raise TooLittleTextError(
                f"The periods {first} and {last} have {shared.min()} common words{listed} with "
                f"vectors, too few to compare. {remedy}Check that the periods are in one "
                "language and spelling, or build with wider periods."
            )
        ids = np.flatnonzero(chosen)
        present = has[:, ids]
        vectors = spaces.vectors[spaces.rows[np.ix_(layers, ids)]]
        means = np.empty((len(layers), spaces.dimensions), np.float32)
        for layer, block in enumerate(vectors):
            block[~present[layer]] = 0
            means[layer] = block.sum(axis=0, dtype=np.float64) / present[layer].sum()
            block -= means[layer]
            block[~present[layer]] = 0
            if not block.any():
                raise InputError(
                    f"All common words have the same vector in {spaces.periods[layers[layer]]}, "
                    "so there is nothing to align. Check how those vectors were made."
                )
        return cls(layers, ids, present, vectors, np.einsum("tij,tij->ti", vectors, vectors), means)

    @property
    def is_complete(self) -> bool:
        return bool(self.present.all())

    @property
    def pairs(self) -> range:
        """Pair p compares layer p with layer p + 1."""
        return range(len(self.periods) - 1)

    def steps(self, labels: Sequence[str]) -> list[str]:
        """A name for each pair, from the labels of all periods."""
        return [f"{labels[one]} → {labels[other]}" for one, other in pairwise(self.periods)]

    def shared(self, pair: int) -> Bools:
        return np.asarray(self.present[pair] & self.present[pair + 1])

    def places(self, ids: Ints) -> Ints:
        """Where these words stand, or -1."""
        found = np.minimum(np.searchsorted(self.ids, ids), len(self.ids) - 1)
        return np.where(self.ids[found] == ids, found, -1)

    def narrowed(self, places: Ints) -> Panel:
        """A copy of some words, which keeps the centring that all words gave."""
        parts = (part.take(places, axis=1) for part in (self.present, self.vectors, self.squares))
        present, vectors, squares = parts
        return Panel(self.periods, self.ids[places], present, vectors, squares, self.means)
