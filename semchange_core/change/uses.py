"""Sampling the uses of words, and turning each use into a vector."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, fields

import numpy as np
import scipy

from semchange_core.arrays import Floats, Ints, scrambled, unit_rows
from semchange_core.change.units import Units
from semchange_core.corpus.store import Corpus
from semchange_core.corpus.terms import Term

WINDOW = 7
USES_A_WORD = 1_200
_REACH = WINDOW + 1  # tokens looked at on each side, so that a comma takes no word's place
_GATHERED = 256  # uses whose neighbours' vectors fit the processor's cache
_OFFSETS = np.concatenate([np.arange(-_REACH, 0), np.arange(1, _REACH + 1)])


@dataclass(frozen=True)
class Uses:
    """Uses of several words, ordered by word and then by unit."""

    word: Ints  # an index into the words asked for
    position: Ints
    length: Ints  # in tokens
    unit: Ints
    step: Ints
    neighbours: Ints  # the ids around each use, the nearest in the middle
    closeness: Floats  # their weights: 0 for punctuation and outside the window or the text

    def __getitem__(self, rows: Ints) -> Uses:
        return Uses(*(getattr(self, field.name).take(rows, axis=0) for field in fields(self)))

    def __len__(self) -> int:
        return len(self.word)

    @property
    def adjacent(self) -> Ints:
        """The words directly before and after each use; -1 where there is none."""
        middle = slice(_REACH - 1, _REACH + 1)
        return np.where(self.closeness[:, middle] > 0, self.neighbours[:, middle], -1)


# Where measures of use differ: uses in, a unit vector for each out.
Embedder = Callable[[Uses], Floats]
# Positions and a seed in, a number from 0 to 1 for each out. Samples take the lowest.
Lottery = Callable[[Ints, int], Floats]


def own_lots(positions: Ints, seed: int) -> Floats:
    return (scrambled(positions, seed) >> np.uint64(40)).astype(np.float32) / 2**24


def sample_uses(
    corpus: Corpus,
    units: Units,
    ids: Ints | Term,
    counts: Ints,
    seed: int,
    limit: int = USES_A_WORD,
    lots: Lottery = own_lots,
) -> Uses:
    """About `limit` uses a word at most, shared evenly between the periods that have them.

    `counts` is by word and step. A word's sample does not depend on which others are asked for.
    """
    chance = _quotas(counts, limit)[:, None] / np.maximum(counts, 1)
    highest = np.where(counts > 0, chance, 0).max(axis=1)
    found = []
    each = [ids.positions] if isinstance(ids, Term) else map(corpus.positions, ids.tolist())
    for all_uses, most in zip(each, highest.tolist(), strict=True):
        found.append(all_uses if most >= 1 else all_uses[lots(all_uses, seed) < most])
    position = np.concatenate(found).astype(np.int64)
    word = np.repeat(np.arange(len(found)), list(map(len, found)))
    unit = units.at(position)
    lot = lots(position, seed)
    drawn = np.flatnonzero((unit >= 0) & (lot < chance[word, units.steps[unit]]))
    drawn = drawn[np.argsort(word[drawn] << 32 | unit[drawn], kind="stable")]
    word, position, unit, lot = word[drawn], position[drawn], unit[drawn], lot[drawn]
    length = ids.lengths_at(position) if isinstance(ids, Term) else np.ones_like(position, np.int16)
    uses = Uses(word, position, length, unit, units.steps[unit], *windows(corpus, position, length))
    return uses[_distinct(uses, lot)]


def windows(corpus: Corpus, positions: Ints, lengths: Ints | int = 1) -> tuple[Ints, Floats]:
    """The ids before and after each use, and their weights."""
    rows = corpus.document_at(positions)
    # With offsets down the first axis, every step below is one long vector operation.
    places = positions + _OFFSETS[:, None]
    places[_REACH:] += lengths - 1
    neighbours = corpus.tokens.take(places, mode="clip")
    counted = corpus.is_term.take(neighbours)
    counted[:_REACH] &= places[:_REACH] >= corpus.bounds[rows]
    counted[_REACH:] &= places[_REACH:] < corpus.bounds[rows + 1]
    distance = counted.astype(np.int8)
    for step in range(1, _REACH):
        distance[_REACH + step] += distance[_REACH + step - 1]
        distance[_REACH - 1 - step] += distance[_REACH - step]
    closeness = np.maximum(WINDOW + 1 - distance, 0) * counted
    return np.ascontiguousarray(neighbours.T), np.ascontiguousarray(closeness.T)


def in_context(space: Floats, uses: Uses) -> Floats:
    """The weighted sum of the neighbours' vectors, of length 1. The last row serves later ids."""
    weights = uses.closeness.astype(np.float32)
    sums = np.empty((len(uses), 1, space.shape[1]), np.float32)
    for start in range(0, len(uses), _GATHERED):
        rows = slice(start, start + _GATHERED)
        vectors = space.take(uses.neighbours[rows], axis=0, mode="clip")
        np.matmul(weights[rows, None], vectors, out=sums[rows])
    return unit_rows(sums[:, 0])


def group_sums(vectors: Floats, groups: Ints, size: int, weights: Floats | None = None) -> Floats:
    """The (weighted) sum of the vectors in each of `size` groups."""
    weights = np.ones(len(groups)) if weights is None else weights
    members = (weights.astype(np.float32), groups, np.arange(len(groups) + 1))
    sums: Floats = scipy.sparse.csc_array(members, shape=(size, len(groups))) @ vectors
    return sums


def _quotas(counts: Ints, limit: int) -> Floats:
    """For each word, the most uses that any period gives, so that they add up to the limit."""
    ordered = np.sort(counts, axis=1)
    left = limit - (np.cumsum(ordered, axis=1) - ordered)
    quotas: Floats = (left / np.arange(counts.shape[1], 0, -1)).max(axis=1)
    return np.maximum(quotas, min(limit // 8, 20))


def _distinct(uses: Uses, lot: Floats) -> Ints:
    """One of each set of uses with the very same surroundings, such as a quotation's copies.

    The lot decides which: keeping the earliest would move all stock phrases into the first period.
    """
    mixers = scrambled(np.arange(2 * _REACH)).astype(np.int32) | 1
    counted = uses.closeness > 0
    mixed = np.einsum("un,n->u", (uses.neighbours + 1) * counted, mixers).astype(np.uint32)
    # A few words can agree by chance, so uses with little around them all stay.
    surrounded = np.einsum("un->u", counted.view(np.int8)) > WINDOW + 1
    fingerprint = np.where(surrounded, uses.word << 32 | mixed, -2 - uses.position)
    order = np.argsort(fingerprint)
    firsts = np.flatnonzero(np.diff(fingerprint[order], prepend=-1))
    ticket = (lot[order] * 2**24).astype(np.int64) << 32 | order
    return np.sort(np.minimum.reduceat(ticket, firsts) & 0xFFFFFFFF)
