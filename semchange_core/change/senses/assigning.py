"""Which group of uses a use belongs to, given examples of each group and the use's period.

Giving each use to the nearest group would put a sense in periods that never had it, since some uses
of the old sense always stray near the new one. So each period has its own mixture of the groups,
and a group is absent until a period has typical members of it, and not only marginal ones.
"""

from __future__ import annotations

from dataclasses import dataclass, fields
from typing import Any

import numpy as np
import scipy

from semchange_core.arrays import Bools, Floats, Ints
from semchange_core.change.uses import group_sums

FOLDS = 5
CORE = 0.3  # the share of a group's members that are its most typical
PRESENT = 0.6  # of the typical members that a period should have, if it has the group at all
_DOUBT = 0.5  # clustering exaggerates how far apart its clusters are
_SHRINKAGE = 0.5  # of the covariance, towards a sphere
_PRIOR_EXAMPLES = 3  # at the mean of all uses, which steady a group that has few
_ROUNDS = 6


@dataclass(frozen=True)
class Examples:
    vectors: Floats
    groups: Ints
    weights: Floats

    def __getitem__(self, rows: Bools) -> Examples:
        return Examples(*(getattr(self, field.name)[rows] for field in fields(self)))

    def means(self, size: int, origin: Floats) -> Floats:
        """From the origin."""
        totals = np.bincount(self.groups, self.weights, size)
        effective = totals**2 / np.bincount(self.groups, self.weights**2, size).clip(1e-9)
        trust = effective / (effective + _PRIOR_EXAMPLES) / totals.clip(1e-9)
        sums = group_sums(self.vectors - origin, self.groups, size, self.weights)
        return np.asarray(sums * trust[:, None], np.float32)


@dataclass(frozen=True)
class Assigner:
    axes: Floats  # dimensions × groups: linear discriminants
    offsets: Floats
    mixtures: Floats  # periods × groups
    cores: Floats  # the margin from which a use is typical of each group

    @classmethod
    def fit(
        cls, examples: Examples, size: int, vectors: Floats, periods: Ints, known: Bools
    ) -> Assigner:
        """`vectors` are a random sample. `known` says which period surely has which group."""
        origin = vectors.mean(axis=0)
        means = examples.means(size, origin)
        nearest = ((vectors - origin) @ means.T - (means**2).sum(axis=1) / 2).argmax(axis=1)
        axes = np.linalg.solve(_covariance(vectors, nearest), means.T)
        offsets = -((origin + means / 2) * axes.T).sum(axis=1)
        offsets[np.bincount(examples.groups, minlength=size) == 0] = -1e3
        return cls(axes, offsets, *_mixtures(vectors @ axes + offsets, periods, known))

    def read(self, vectors: Floats, periods: Ints) -> tuple[Floats, Floats, Floats]:
        """Uses × groups: the chance, that without the period, and the margin beyond the core's."""
        scores = vectors @ self.axes + self.offsets
        alone = scipy.special.softmax(scores, axis=1)
        return _posterior(alone, self.mixtures[periods]), alone, _margins(scores) - self.cores


def sharpened(groups: Ints, vectors: Floats, periods: Ints, sources: Ints) -> Ints:
    """Clusters without their strays. Each use is judged by the means of other sources."""
    size, origin, folds = groups.max() + 1, vectors.mean(axis=0), sources % FOLDS
    inverse = np.linalg.inv(_covariance(vectors, groups))
    chances, scores = np.eye(size)[groups], np.zeros((len(groups), size))
    centred, unknown = vectors - origin, np.zeros((periods.max() + 1, size), bool)
    for _ in range(_ROUNDS):
        for held in (folds == fold for fold in range(FOLDS)):
            others = chances * ~held[:, None]
            means = others.T @ centred / (others.sum(axis=0)[:, None] + _PRIOR_EXAMPLES)
            axes = _DOUBT * means @ inverse
            scores[held] = centred[held] @ axes.T - (means * axes).sum(axis=1) / 2
        mixtures = _mixtures(scores, periods, unknown)[0]
        chances = _posterior(scipy.special.softmax(scores, axis=1), mixtures[periods])
    return np.asarray(chances.argmax(axis=1))


def _covariance(vectors: Floats, groups: Ints) -> Floats:
    sizes = np.bincount(groups).clip(1).astype(np.float32)
    within = vectors - (group_sums(vectors, groups, len(sizes)) / sizes[:, None])[groups]
    covariance = within.T @ within / len(within)
    sphere = max(covariance.diagonal().mean(), 1e-6) * np.eye(len(covariance), dtype=np.float32)
    return np.asarray((1 - _SHRINKAGE) * covariance + _SHRINKAGE * sphere)


def _mixtures(scores: Floats, periods: Ints, known: Bools) -> tuple[Floats, Floats]:
    """Each period's shares of the groups, and the margins at which the groups' cores begin."""
    alone, margins = scipy.special.softmax(scores, axis=1), _margins(scores)
    mixtures = _likeliest(alone, periods, np.ones(known.shape))
    members = _posterior(alone, mixtures[periods]).argmax(axis=1)
    cores = np.zeros(known.shape[1])
    for group in np.unique(members):
        cores[group] = max(np.quantile(margins[members == group, group], 1 - CORE), 0)
    typical = group_sums(1.0 * (margins >= cores), periods, len(known))
    sizes = np.bincount(periods, minlength=len(known))[:, None]
    expected = CORE * mixtures * sizes
    shown = known | (typical >= np.minimum((PRESENT * expected).clip(1), by_chance(sizes)))
    shown[np.arange(len(known)), mixtures.argmax(axis=1)] |= sizes[:, 0] > 0
    born, alive = np.maximum.accumulate(shown), np.maximum.accumulate(shown[::-1])[::-1]
    # An early use has to be proved, and so has a sense's death.
    died = (
        scipy.special.pdtr((typical * ~alive).sum(axis=0), (expected * ~alive).sum(axis=0)) < 0.02
    )
    return _likeliest(alone, periods, 1.0 * (born & (alive | ~died) | (sizes == 0))), cores


def by_chance(uses: Any) -> Any:
    """Fewer of so many uses can look typical of a sense that none of them has."""
    return 2 + 0.02 * uses


def _likeliest(alone: Floats, periods: Ints, mixtures: Floats) -> Floats:
    """Expectation–maximisation, in which a share of 0 stays 0."""
    for _ in range(25):
        sums = group_sums(_posterior(alone, mixtures[periods]), periods, len(mixtures))
        sums += 1e-3 * (mixtures > 0)
        mixtures = sums / sums.sum(axis=1, keepdims=True)
    return mixtures


def _posterior(alone: Floats, mixtures: Floats) -> Floats:
    joint = (alone + 1e-30) * mixtures
    return np.asarray(joint / joint.sum(axis=1, keepdims=True))


def _margins(scores: Floats) -> Floats:
    """Each group's score, less the best of the others'."""
    ordered = np.sort(scores, axis=1)
    best, second = ordered[:, -1:], ordered[:, -2:][:, :1]
    return np.asarray(scores - np.where(scores == best, second, best))
