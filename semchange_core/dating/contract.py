"""What every family of period classifiers is given, and what it gives back."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import scipy

from semchange_core.arrays import Floats, Ints, concatenated_ranges, offsets_of

UNKNOWN = -1  # the id of a word that the corpus lacks or that the user excluded
Weights = dict[str, Any]  # named arrays: all that a trained model is
Curve = list[dict[str, Any]]


@dataclass(frozen=True)
class Texts:
    """Texts as the corpus's word ids, end to end."""

    tokens: Ints
    offsets: Ints

    @classmethod
    def joined(cls, texts: Sequence[Ints]) -> Texts:
        return cls(np.concatenate(texts), offsets_of(np.array(list(map(len, texts)))))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @cached_property
    def sizes(self) -> Ints:
        return np.diff(self.offsets)

    def take(self, rows: Ints | slice) -> Texts:
        sizes = self.sizes[rows]
        places = concatenated_ranges(self.offsets[:-1][rows], sizes)
        return Texts(self.tokens[places], offsets_of(sizes))

    def counts(self, columns: Ints, width: int) -> Any:
        """A sparse row for each text, given each token's column (or columns; -1 for none)."""
        columns = columns.reshape(len(self.tokens), -1) if len(self.tokens) else columns[:, None]
        counted = columns >= 0
        starts = offsets_of(counted.ravel())[self.offsets * columns.shape[1]].astype(np.int32)
        matrix = scipy.sparse.csr_array(
            (np.ones(starts[-1], np.float32), columns[counted].astype(np.int32), starts),
            shape=(len(self), width),
        )
        matrix.sum_duplicates()
        return matrix


@dataclass(frozen=True)
class Examples:
    """Dated texts to learn from. `words` and `kinds` describe the ids."""

    texts: Texts
    periods: Ints
    period_count: int
    times: Floats  # the period's index, plus how far into the period the text's year lies
    groups: Ints  # texts of one group are never on both sides of a fold
    folds: Ints
    words: list[str]
    kinds: Ints
    # Gives the networks' word vectors where they are stored; otherwise each learns its own.
    word_vectors: Callable[[], Weights] | None = None

    def take(self, rows: Ints) -> Examples:
        names = ("periods", "times", "groups", "folds")
        parts = {name: getattr(self, name)[rows] for name in names}
        return replace(self, texts=self.texts.take(rows), **parts)

    def log_prior(self, rows: Ints | slice = slice(None)) -> Floats:
        counts = np.bincount(self.periods[rows], minlength=self.period_count) + 1
        return np.asarray(np.log(counts / counts.sum()).astype(np.float32))


@dataclass(frozen=True)
class Family:
    """`score` gives texts × members × periods, higher for likelier; most have one member.

    Scores are for periods that are equally likely beforehand, whatever their share of the examples.
    """

    title: str
    description: str
    learn: Callable[[Examples, int], Learned]
    score: Callable[[Weights, Texts], Floats]
    slow: bool = False  # trained once, without fold 0, and not once more for every fold
    needs_torch: bool = False


@dataclass(frozen=True)
class Learned:
    """A model, and its scores for the examples that it had not seen, which calibrate it."""

    weights: Weights
    rows: Ints
    scores: Floats
    curve: Curve = field(default_factory=list)


def columns_of(ids: Ints, size: int) -> Ints:
    """A table from word id to its place among `ids`. Other words, and UNKNOWN, give -1."""
    table = np.full(size + 1, -1, np.int32)
    table[ids] = np.arange(len(ids))
    return table


def commonest(counts: Ints, limit: int) -> Ints:
    """The places of the largest counts above zero, in their own order."""
    return np.sort(np.argsort(-counts, kind="stable")[: min(limit, np.count_nonzero(counts))])
