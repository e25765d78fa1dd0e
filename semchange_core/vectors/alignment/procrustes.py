"""Orthogonal Procrustes between consecutive periods, and the displacement that it leaves."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from semchange_core.arrays import Floats, Ints
from semchange_core.vectors.alignment.panel import Panel

_ALL_WORDS_WEIGHT = 0.1
_HANDFUL = 8  # the mean of fewer anchors is mostly their own noise
_BLOCK = 1024  # rows that stay in the processor's cache
_TINY = 1e-30


class Alignment(NamedTuple):
    """(later - later_centre) @ rotation lies on (earlier - earlier_centre).

    The paper also scales by the sum of the singular values, which no cosine can see.
    """

    earlier_centre: Floats
    later_centre: Floats
    rotation: Floats


@dataclass(frozen=True)
class Moments:
    """All that Procrustes needs to know of a set of words. Those of disjoint sets add up."""

    # The products of (later, 1) with (earlier, 1), summed over the words.
    sums: Floats

    @classmethod
    def of(cls, panel: Panel, pair: int, places: Ints | None = None) -> Moments:
        """Of the words at these places, or of all words, that both periods have."""
        earlier, later = panel.vectors[pair : pair + 2]
        shared = panel.shared(pair)
        if places is not None:
            earlier, later, shared = earlier.take(places, 0), later.take(places, 0), shared[places]
        weights = shared.astype(np.float32)
        sums = np.empty((earlier.shape[1] + 1,) * 2)
        sums[:-1, :-1] = later.T @ earlier
        sums[-1, :-1], sums[:-1, -1] = weights @ earlier, weights @ later
        sums[-1, -1] = np.count_nonzero(shared)
        return cls(sums)

    def __add__(self, other: Moments) -> Moments:
        return Moments(self.sums + other.sums)

    def __sub__(self, other: Moments) -> Moments:
        return Moments(self.sums - other.sums)

    @property
    def count(self) -> int:
        return int(self.sums[-1, -1])

    @property
    def centres(self) -> tuple[Floats, Floats]:
        count = max(self.count, 1)
        return self.sums[-1, :-1] / count, self.sums[:-1, -1] / count

    @property
    def covariance(self) -> Floats:
        earlier, later = self.centres
        return np.asarray(self.sums[:-1, :-1] - self.count * np.outer(later, earlier))

    def align(self, all_words: Moments | None = None) -> Alignment:
        """Learn from these words. `all_words` settles the directions that they leave open."""
        if all_words is None:
            return Alignment(*self.centres, best_rotation(self.covariance))
        trust = centre_trust(self.count, len(self.sums) - 1)
        earlier, later = trust * np.array(self.centres) + (1 - trust) * np.array(all_words.centres)
        both = _unit(self.covariance) + _ALL_WORDS_WEIGHT * _unit(all_words.covariance)
        return Alignment(earlier, later, best_rotation(both))


def centre_trust(anchors: int, dimensions: int) -> float:
    """How far to move the centre from that of all words to that of the anchors.

    A few anchors tend to share a topic. Centred on them alone, the other words of that topic
    have almost no length left, and their noise looks like change.
    """
    return min(max(anchors / (3 * dimensions), 0.5), 1.0) * min(anchors / _HANDFUL, 1.0)


def anchored_rotation(covariance: Floats, anchors: int, all_words: Floats) -> Floats:
    """All words count as three anchors a dimension, since a rotation can fit the noise of fewer."""
    weight = np.clip(3 * len(covariance) / max(anchors, 1), 0.1, 2)
    return best_rotation(_unit(covariance) + weight * _unit(all_words))


def best_rotation(covariance: Floats) -> Floats:
    left, _, right = np.linalg.svd(covariance)
    return np.asarray(left @ right)


def unaligned(panel: Panel, pair: int) -> Alignment:
    """The vectors as they were trained, for periods that already share a space."""
    return Alignment(-panel.means[pair], -panel.means[pair + 1], np.eye(panel.means.shape[1]))


def uncentred(panel: Panel, anchors: Moments, all_words: Moments) -> Alignment:
    """For two periods alone: turned on the anchors, with the mean of all words put back.

    Rare words lie near that mean. Without it they have little length, and their noise looks like
    change. Both periods get the same mean, each at its own scale, so a copy has not moved.
    """
    rotation = anchored_rotation(anchors.covariance, anchors.count, all_words.covariance)
    earlier, later = np.sqrt(panel.squares.mean(axis=1))
    mean = (panel.means[0] / earlier + panel.means[1] @ rotation / later) / 2
    return Alignment(-earlier * mean, -later * mean @ rotation.T, rotation)


def displacements(panel: Panel, pair: int, alignments: Sequence[Alignment]) -> Floats:
    """By alignment and word, the cosine distance; NaN where either period lacks the word.

    The centring is multiplied out, so the vectors are read once and never copied.
    """
    earlier, later = panel.vectors[pair : pair + 2]
    from_, to, rotations = (np.array(part, np.float32) for part in zip(*alignments, strict=True))
    turned_to = np.einsum("ki,kij->kj", to, rotations)
    turned_from = np.einsum("kij,kj->ki", rotations, from_)
    count, size = len(alignments), earlier.shape[1]
    # One product turns the later vectors every way, and takes their products with the centres.
    turns, probes = np.hstack([*rotations, to.T, turned_from.T]), np.hstack([from_.T, turned_to.T])
    products = np.empty((len(earlier), count), np.float32)
    probed = np.empty((2, len(earlier), 2 * count), np.float32)
    block = _BLOCK // min(count, 4)
    for start in range(0, len(earlier), block):
        rows = slice(start, start + block)
        turned = later[rows] @ turns
        probed[1, rows] = turned[:, count * size :]
        np.matmul(earlier[rows], probes, out=probed[0, rows])
        by_alignment = turned[:, : count * size].reshape(-1, count, size)
        np.matmul(by_alignment, earlier[rows, :, None], out=products[rows, :, None])
    products += (from_ * turned_to).sum(axis=1) - probed[0, :, count:] - probed[1, :, count:]
    lengths = np.ones_like(products)
    for side, centres in enumerate((from_, to)):
        squares = panel.squares[pair + side, :, None] - 2 * probed[side, :, :count]
        lengths *= np.sqrt(np.maximum(squares + (centres**2).sum(axis=1), _TINY))
    distances: Floats = np.clip(1 - products / lengths, 0, 2).T.copy()
    distances[:, ~panel.shared(pair)] = np.nan
    return distances


def _unit(matrix: Floats) -> Floats:
    return matrix / max(float(np.linalg.norm(matrix)), _TINY)
