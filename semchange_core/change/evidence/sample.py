"""What lies behind one word's score: its uses, their company, and their course over time."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from semchange_core.arrays import Bools, Floats, Ints, sorted_set, unit_rows
from semchange_core.change.intervals import student
from semchange_core.change.uses import Uses
from semchange_core.corpus.store import Corpus
from semchange_core.corpus.terms import Term


@dataclass(frozen=True)
class Sample:
    """One word's sampled uses, as the ranking saw them."""

    term: Term
    space: Floats
    uses: Uses
    vectors: Floats  # for each use, less its period's mean use

    @property
    def corpus(self) -> Corpus:
        return self.term.corpus

    @cached_property
    def units(self) -> Ints:
        return np.asarray(np.unique(self.uses.unit, return_inverse=True)[1])

    @cached_property
    def weights(self) -> Floats:
        """A unit with n uses weighs √n in all, as in the score."""
        return np.asarray(np.bincount(self.units)[self.units] ** -0.5)

    def mean(self, chosen: Bools) -> Floats:
        weights = self.weights * chosen
        return np.asarray(weights @ self.vectors / max(weights.sum(), 1e-9))

    def typical(self, chosen: Bools, against: Bools, count: int) -> Ints:
        """The positions of the uses most like the chosen ones and least like the others."""
        rows = np.flatnonzero(chosen)
        likeness = self.vectors[rows] @ (self.mean(chosen) - self.mean(against))
        rows = rows[np.argsort(-likeness, kind="stable")]
        # One from each unit first, so that no single writer speaks for a period.
        repeated = pd.Series(self.units[rows]).duplicated().to_numpy()
        return self.uses.position[rows[np.argsort(repeated, kind="stable")][:count]]

    def company(self, chosen: Bools, against: Bools, count: int) -> pd.DataFrame:
        """The words that do most to set the chosen uses apart from the others.

        Columns: word, and the share of the chosen and of the other uses that have it nearby.
        """
        rows, columns = np.nonzero(self.uses.closeness)
        pairs = sorted_set(self.uses.neighbours[rows, columns].astype(np.int64) << 32 | rows)
        rows = pairs & 0xFFFFFFFF
        ids, which = np.unique(pairs >> 32, return_inverse=True)

        def shares(weights: Floats) -> Floats:
            return np.asarray(np.bincount(which, weights[rows], len(ids)) / max(weights.sum(), 1))

        gains = shares(self.weights * chosen) - shares(self.weights * against)
        vectors = self.space[np.minimum(ids, len(self.space) - 1)]
        pull = np.maximum(vectors @ unit_rows(gains @ vectors), 0) * np.maximum(gains, 0)
        sources = sorted_set((which << 32 | self.units[rows])[chosen[rows]]) >> 32
        pull *= np.bincount(sources, minlength=len(ids)) >= min(2, len(set(self.units[chosen])))
        pull *= ~np.isin(ids, self.term.ids) * np.linalg.norm(vectors, axis=1)  # short if common
        best = np.argsort(-pull, kind="stable")[: min(count, np.count_nonzero(pull))]
        return pd.DataFrame(
            {
                "word": self.corpus.vocabulary["word"].array.take(ids[best]),
                "share": shares(chosen * 1.0)[best],
                "other_share": shares(against * 1.0)[best],
            }
        )

    def course(self, onset: int, steps: int) -> pd.DataFrame:
        """For each step, where its uses lie between the earlier use (0) and the later (1).

        Each unit is placed on an axis drawn without it, so noise stays near a half.
        """
        size = self.units.max() + 1
        step = np.zeros(size, np.int64)
        step[self.units] = self.uses.step
        weights = np.bincount(self.units, self.weights)
        sums = (self.units == np.arange(size)[:, None]) * self.weights @ self.vectors
        early, late = (
            ((sums * side).sum(axis=0) - sums * side) / (weights @ side - weights[:, None] * side)
            for side in (step[:, None] < onset, step[:, None] >= onset)
        )
        along = ((sums / weights[:, None] - (early + late) / 2) * (late - early)).sum(axis=1)
        length = np.average(((late - early) ** 2).sum(axis=1), weights=weights)
        place = 0.5 + along / max(length, 1e-9)

        totals = np.bincount(step, weights, steps)
        totals[totals == 0] = np.nan
        means = np.bincount(step, weights * place, steps) / totals
        freedom = size - len(set(step))
        spread = weights @ (place - means[step]) ** 2 / freedom if freedom else np.nan
        margin = student(np.array(max(freedom, 1))) * np.sqrt(spread / totals)
        return pd.DataFrame({"position": means, "low": means - margin, "high": means + margin})
