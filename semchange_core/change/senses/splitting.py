"""Groups of a word's uses, split for as long as the split is real.

Any set of points can be cut in two. Unless the sense model says how far apart the halves are, a
split is kept only if the words before a use and the words after it agree on the side that it falls
on, in texts that did not define the sides.
"""

from dataclasses import replace
from itertools import combinations

import numpy as np

from semchange_core.arrays import Bools, Floats, Ints
from semchange_core.change.evidence.sample import Sample
from semchange_core.change.senses import by_meaning
from semchange_core.change.senses.assigning import FOLDS, sharpened
from semchange_core.change.uses import in_context

MAX_SENSES = 4
MIN_USES, MIN_SHARE = 10, 0.08  # of a sense
MIN_SEPARATION = 0.35  # what divides the two groups, against what all their uses share
TOPICS = 0.008  # the uses of any word divide by about this much, because texts have topics
MIN_Z = 3
_FAINT = 0.03  # a word with no typical company mirrors the corpus's topics, which are not senses


def find_senses(sample: Sample, tuned: bool, width: int | None) -> Ints:
    """A sense for each use, numbered from the commonest."""
    if tuned:
        sample = replace(sample, vectors=by_meaning.without_forms(sample))
        senses = _by_meaning(sample.vectors, sample.uses.step, sample.units)
    else:
        senses = _by_company(replace(sample, vectors=sample.vectors[:, :width]))
    if senses.any():
        senses = sharpened(_numbered(senses), sample.vectors, sample.uses.step, sample.units)
    return _numbered(senses)


def _numbered(senses: Ints) -> Ints:
    return np.asarray(np.argsort(np.argsort(-np.bincount(senses), kind="stable"))[senses])


def _by_meaning(vectors: Floats, periods: Ints, sources: Ints) -> Ints:
    senses, waiting = np.zeros(len(vectors), np.int64), [0]
    smallest = max(by_meaning.MIN_USES, by_meaning.MIN_SHARE * len(senses))
    while waiting and senses.max() + 1 < MAX_SENSES:
        rows = np.flatnonzero(senses == (sense := waiting.pop(0)))
        side = by_meaning.halved(vectors[rows], smallest)
        if side is None or side.all() or not side.any():
            continue
        side = sharpened(1 * side, vectors[rows], periods[rows], sources[rows]) > 0
        if by_meaning.are_apart(vectors[rows], side, periods[rows]):
            senses[rows[side]] = senses.max() + 1
            waiting += [sense, senses.max()]
    return senses


def _by_company(sample: Sample) -> Ints:
    senses = np.zeros(len(sample.uses), np.int64)
    halves = _halves(sample)
    smallest = max(MIN_USES, MIN_SHARE * len(senses))
    waiting = (
        [0] if len(senses) and halves[0].mean(axis=0) @ halves[1].mean(axis=0) > _FAINT else []
    )
    while waiting and senses.max() + 1 < MAX_SENSES:
        sense = waiting.pop(0)
        rows = np.flatnonzero(senses == sense)
        if len(rows) < 2 * smallest:
            continue
        vectors, units = sample.vectors[rows], sample.units[rows]
        # The widest difference can lump a new sense with a part of the old, so time is tried first.
        for start in (_along_time(vectors, sample.uses.step[rows]), None):
            side = two_means(vectors, start)
            parts = side, ~side
            large = all(part.sum() >= smallest and len(set(units[part])) > 1 for part in parts)
            if large and _is_real(halves[:, rows], side, units):
                senses[rows[side]] = senses.max() + 1
                waiting += [sense, senses.max()]
                break
    # An early cut can go through a sense, whose parts then belong together again.
    for first, second in combinations(range(senses.max(initial=0) + 1), 2):
        rows = np.flatnonzero(np.isin(senses, (first, second)))
        side = senses[rows] == first
        if 0 < side.sum() < len(side) and not _is_real(halves[:, rows], side, sample.units[rows]):
            senses[rows] = first
    return senses


def _halves(sample: Sample) -> Floats:
    """2 × uses × dimensions: the company before each use, and that after it."""
    uses = sample.uses
    before = np.arange(uses.closeness.shape[1]) < uses.closeness.shape[1] // 2
    return np.stack(
        [
            in_context(sample.space, replace(uses, closeness=uses.closeness * half))
            for half in (before, ~before)
        ]
    )


def _along_time(vectors: Floats, periods: Ints) -> Bools:
    """The later uses that lie beyond nearly all earlier ones, at the cut where they differ most."""
    centred = vectors - vectors.mean(axis=0)
    lates = [periods >= period for period in np.unique(periods)[1:]]
    if not lates:
        return np.zeros(len(periods), bool)
    late = max(lates, key=lambda late: np.square(late @ centred).sum() / late.var())
    along = centred @ (late @ centred)
    return np.asarray(late & (along > np.quantile(along[~late], 0.9)))


def two_means(vectors: Floats, start: Bools | None = None) -> Bools:
    """Lloyd's algorithm, by default from the first principal axis, which needs no seed."""
    centred = vectors - vectors.mean(axis=0)
    along = np.ones(len(centred), np.float32).cumsum()
    for _ in range(30):
        along = centred @ (along @ centred)
        along /= max(np.abs(along).max(), 1e-12)
    side: Bools = along > 0 if start is None else start
    for _ in range(15):
        if side.all() or not side.any():
            break
        first, second = centred[side].mean(axis=0), centred[~side].mean(axis=0)
        side = (centred - (first + second) / 2) @ (first - second) > 0
    return side


def _is_real(halves: Floats, side: Bools, units: Ints) -> bool:
    means = halves.mean(axis=1)
    centred = halves - means[:, None]
    contrasts = centred.sum(axis=0) * (side - side.mean())[:, None]
    along = np.zeros(halves.shape[:2])
    for fold in range(FOLDS):
        held = units % FOLDS == fold
        axis = contrasts[~held].sum(axis=0)
        along[:, held] = centred[:, held] @ axis / max(np.linalg.norm(axis), 1e-12)
    agreement = along[0] * along[1]
    z = agreement.mean() / max(agreement.std(), 1e-12) * np.sqrt(len(side))
    return bool(z > MIN_Z and agreement.mean() - TOPICS > MIN_SEPARATION * (means[0] @ means[1]))
