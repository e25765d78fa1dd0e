"""Reading uses by the model's examples and the user's labels, and never by a use's own label."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from semchange_core.arrays import Floats, Ints
from semchange_core.change.senses.assigning import FOLDS, Assigner, Examples
from semchange_core.change.senses.pool import Pool

UNCLEAR = -1
SURE = 0.7  # the chance from which a use is clear
_PLAUSIBLE = 0.25  # the chance that its own words must leave its sense, whatever its period says
MIN_LABELS = 3  # from which the model looks for more uses of a sense that only the user found
_LABELS_A_GROUP = 30  # weigh as much as all of the model's own examples
_BATCH = 50_000


@dataclass(frozen=True)
class Reader:
    pool: Pool
    size: int  # the number of senses
    groups: list[tuple[int, Ints]]  # a sense, and the positions of the model's examples of it
    labels: pd.Series  # the user's senses, by position
    background: Ints  # random uses of each period

    def read(self, positions: Ints) -> pd.DataFrame:
        """By position: the model's guess; the sense, which may be a label or unclear; and the
        margin, which is 0 or more for a use that is typical of that sense."""
        guess, margin = np.zeros(len(positions), np.int64), np.zeros(len(positions))
        clear = np.full(len(positions), self.size > 0)
        for start in range(0, len(positions) * (self.size > 1), _BATCH):
            rows = slice(start, start + _BATCH)
            guess[rows], clear[rows], margin[rows] = self._read(positions[rows])
        own = self.labels.reindex(positions).to_numpy(float)
        labelled = ~np.isnan(own)
        sense = np.where(labelled, own, np.where(clear, guess, UNCLEAR)).astype(np.int64)
        margin = np.where(labelled, np.maximum(margin, 0) * (sense == guess), margin)
        return pd.DataFrame({"guess": guess, "sense": sense, "margin": margin}, positions)

    def _read(self, positions: Ints) -> tuple[Ints, Floats, Floats]:
        vectors, periods = self.pool.vectors(positions), self.pool.periods_at(positions)
        folds, senses = self._folds(positions), self._senses
        found = np.zeros((3, len(positions), len(senses)))
        for fold, assigner in enumerate(self._assigners):
            found[:, folds == fold] = assigner.read(vectors[folds == fold], periods[folds == fold])
        chances, alone = found[:2] @ np.eye(self.size)[senses]
        guess, rows = chances.argmax(axis=1), np.arange(len(positions))
        clear = (chances[rows, guess] >= SURE) & (alone[rows, guess] >= _PLAUSIBLE)
        return guess, clear, np.where(senses == guess[:, None], found[2], -np.inf).max(axis=1)

    def _folds(self, positions: Ints) -> Ints:
        return np.asarray(self.pool.tickets(positions) % np.uint64(FOLDS))

    @cached_property
    def _senses(self) -> Ints:
        """The sense of each group. One that only the user found gets a group of its own."""
        grouped = [sense for sense, _ in self.groups]
        return np.array(grouped + sorted(set(range(self.size)) - set(grouped)))

    @cached_property
    def _assigners(self) -> list[Assigner]:
        """One for each fold, which has seen none of that fold's labels."""
        labels, size = self.labels[self.labels != UNCLEAR], len(self._senses)
        labelled = labels.index.to_numpy(np.int64)
        parts = [self.background, *(uses for _, uses in self.groups), labelled]
        # In one call, so that an encoder reads all that is missing at once.
        vectors, seen = np.split(self.pool.vectors(np.concatenate(parts)), [len(self.background)])
        counts = np.array([len(uses) for _, uses in self.groups] + [0] * (size - len(self.groups)))
        seeded = np.repeat(np.arange(size), counts)
        own = self._nearest_groups(seen, seeded, labels.to_numpy(), vectors.mean(axis=0))
        weights = np.append(np.ones(len(seeded)), np.maximum(counts / _LABELS_A_GROUP, 2)[own])
        examples = Examples(seen, np.append(seeded, own), weights)
        periods, folds = self.pool.periods_at(self.background), self._folds(labelled)
        assigners = []
        for fold in range(FOLDS):
            used = folds != fold
            if self.groups:
                used &= (counts + np.bincount(own[used], minlength=size) >= MIN_LABELS)[own]
            known = np.zeros((len(self.pool.corpus.periods), size), bool)
            known[self.pool.periods_at(labelled[used]), own[used]] = True
            taught = examples[np.append(np.ones(len(seeded), bool), used)]
            assigners.append(Assigner.fit(taught, size, vectors, periods, known))
        return assigners

    def _nearest_groups(self, seen: Floats, seeded: Ints, senses: Ints, origin: Floats) -> Ints:
        """For each label, the group of its sense that the use is most like."""
        seeds, labelled = np.split(seen, [len(seeded)])
        means = Examples(seeds, seeded, np.ones(len(seeded))).means(len(self._senses), origin)
        likeness = (labelled - origin) @ means.T - (means**2).sum(axis=1) / 2
        return np.asarray(np.where(self._senses == senses[:, None], likeness, -np.inf).argmax(1))
