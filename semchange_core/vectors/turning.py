"""Over many periods: each word's vectors before a cut against those after it, net of frequency.

A word that changed once is stable in all other steps, so the mean of its steps is mostly noise.
Pooling the periods on each side of a cut averages that noise away.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from semchange_core.arrays import Bools, Floats, Ints
from semchange_core.parallel import in_threads
from semchange_core.vectors.alignment.generalised import Frame
from semchange_core.vectors.spaces import Spaces

STANDS_OUT = 2.0  # a score that about 1 word in 100 reaches when nothing changes
_CELLS = 400_000  # numbers at a time, which stay in the processor's cache
_ROUNDING = 1e-4  # squared distances below this are rounding error
_RIDGE = 20.0  # keeps a curve from bending to fit one unusual word
_FAR_OUT = 4.0  # times the mean residual: real change must not pass for a wide deviation
_WILD = 6.0  # median deviations, which is about four standard ones
_LEAST_SPREAD = 0.05


@dataclass(frozen=True, eq=False)
class Turns:
    """The words that have a vector in two periods or more."""

    ids: Ints
    scores: Floats  # standard deviations above words of like frequency
    periods: Ints  # the turning point: the word's first period after its best cut

    def of_words(self, allowed: Bools) -> Turns:
        kept = allowed[self.ids]
        return Turns(self.ids[kept], self.scores[kept], self.periods[kept])


def turning_points(spaces: Spaces, frame: Frame) -> Turns:
    ids = np.flatnonzero((spaces.rows[frame.periods] >= 0).sum(axis=0) >= 2)
    rows = spaces.rows[np.ix_(frame.periods, ids)]
    present = rows >= 0
    uses = present * (1 if spaces.counts is None else spaces.counts[np.ix_(frame.periods, ids)])
    distances = np.log(cut_distances(spaces, frame, rows, np.sqrt(uses)) + _ROUNDING)
    before = uses.cumsum(axis=0)[:-1]
    after = uses.sum(axis=0) - before
    stand_ins = _for_frequency(spaces, frame.periods, rows) if spaces.counts is None else []

    by_cut = np.full(distances.shape, -np.inf)
    for cut, both in enumerate((before > 0) & (after > 0)):
        counts = _quadratic(np.log(before[cut, both]), np.log(after[cut, both]))
        curves = [counts + _quadratic(stand_in[both]) for stand_in in stand_ins] or [counts]
        by_cut[cut, both] = _net_of(distances[cut, both], curves)
    by_cut[~present[1:]] = -np.inf  # the cuts within a word's gap are one and the same
    # A common word is in more periods, and the best of more cuts is higher by chance alone.
    cuts = np.isfinite(by_cut).sum(axis=0)
    scores = _net_of(by_cut.max(axis=0), [[np.log(cuts)]])
    return Turns(ids, scores, frame.periods[by_cut.argmax(axis=0) + 1])


def cut_distances(spaces: Spaces, frame: Frame, rows: Ints, weights: Floats) -> Floats:
    """By cut and word, the squared distance between the weighted means of the two sides."""
    shares = (weights / weights.sum(axis=0)).astype(np.float32)
    size = max(1, _CELLS // (len(rows) * spaces.dimensions))

    def block(start: int) -> Floats:
        own, share = rows[:, start : start + size], shares[:, start : start + size]
        turned = frame.directions(spaces.vectors[own], own >= 0)
        # The earlier side's pull away from the word's mean is the later side's, reversed.
        turned -= np.einsum("ti,tij->ij", share, turned)
        turned *= share[..., None]
        for layer in range(1, len(turned) - 1):
            turned[layer] += turned[layer - 1]
        return np.asarray(np.einsum("tij,tij->ti", turned[:-1], turned[:-1]))

    pulls = np.hstack(list(in_threads(block, range(0, rows.shape[1], size))))
    earlier = shares.cumsum(axis=0, dtype=np.float64)[:-1]
    return np.asarray(pulls / np.maximum(earlier * (1 - earlier), 1e-9) ** 2)


def _for_frequency(spaces: Spaces, periods: Ints, rows: Ints) -> list[Floats]:
    """Imported vectors have no counts, but a word's line in the file and its length follow them."""
    present: Bools = rows >= 0
    lines = np.where(present, rows - spaces.offsets[periods, None], 0) + 10
    stand_ins = []
    for values in (np.log(lines), np.log(spaces.lengths[rows])):
        usual = values.mean(axis=1, where=present, keepdims=True)
        own = (values - usual).mean(axis=0, where=present)
        stand_ins.append(own / max(own.std(), _LEAST_SPREAD))
    return stand_ins


def _quadratic(*variables: Floats) -> list[Floats]:
    centred = [variable - variable.mean() for variable in variables]
    return centred + [one * other for at, one in enumerate(centred) for other in centred[at:]]


def _net_of(values: Floats, curves: Sequence[list[Floats]]) -> Floats:
    """What the best of these curves leaves unexplained, over the deviation at that level."""
    # One great change at the end of a curve would bend the curve to itself, and hide behind it.
    middle = np.median(values)
    reach = _WILD * max(np.median(np.abs(values - middle)), _LEAST_SPREAD)
    tame = np.clip(values, middle - reach, middle + reach)
    expected = min(map(partial(_fitted, tame), curves), key=lambda fit: np.var(tame - fit))
    sizes = np.abs(tame - expected)
    sizes = np.minimum(sizes, _FAR_OUT * sizes.mean())
    usual = np.maximum(_fitted(sizes, _quadratic(expected)), sizes.mean() / 2)
    return np.asarray((values - expected) / np.maximum(np.sqrt(np.pi / 2) * usual, _LEAST_SPREAD))


def _fitted(values: Floats, terms: list[Floats]) -> Floats:
    design = np.array([term - term.mean() for term in terms])
    slopes = np.linalg.solve(design @ design.T + _RIDGE * np.eye(len(terms)), design @ values)
    return np.asarray(values.mean() + slopes @ design)
