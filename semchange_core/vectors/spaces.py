"""Every period's word vectors, over one list of words."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from semchange_core.arrays import Bools, Floats, Ints, offsets_of
from semchange_core.errors import WordError


@dataclass(frozen=True, eq=False)
class Spaces:
    """A word's id is its row in `vocabulary`. A period that lacks a word has no row for it."""

    periods: tuple[str, ...]
    vocabulary: pd.DataFrame  # one column, word
    vectors: Floats  # the periods' matrices, end to end
    offsets: Ints  # period p is vectors[offsets[p]:offsets[p + 1]]
    members: Ints  # the word of each row of `vectors`
    lengths: Floats  # the length of each row of `vectors`
    rows: Ints  # by period and word: the row of `vectors`, or -1
    counts: Ints | None = None  # uses by period and word; ready-made vectors come with none
    threshold: int | None = None  # the uses that a word needed in a period
    notes: list[str] = field(default_factory=list)

    @classmethod
    def of(
        cls,
        periods: Sequence[str],
        words: Sequence[str],
        members: Sequence[Ints],
        matrices: Iterable[Floats],
    ) -> Spaces:
        """From each period's word ids and their vectors."""
        offsets = offsets_of(np.array([len(ids) for ids in members]))
        rows = np.full((len(periods), len(words)), -1, np.int32)
        for period, ids in enumerate(members):
            rows[period, ids] = np.arange(offsets[period], offsets[period + 1])
        vectors = np.concatenate(list(matrices), dtype=np.float32)
        return cls(
            periods=tuple(periods),
            vocabulary=pd.DataFrame({"word": pd.array(words, "str")}),
            vectors=vectors,
            offsets=offsets,
            members=np.concatenate(list(members)).astype(np.int32),
            lengths=np.sqrt(np.einsum("ij,ij->i", vectors, vectors)),
            rows=rows,
        )

    @property
    def dimensions(self) -> int:
        return int(self.vectors.shape[1])

    @property
    def sizes(self) -> Ints:
        """The number of words in each period."""
        return np.diff(self.offsets)

    def names(self, ids: Ints) -> pd.api.extensions.ExtensionArray:
        return self.vocabulary["word"].array.take(ids)

    def listed(self, words: Iterable[str]) -> Bools:
        """For each id, whether it is one of these words."""
        return np.asarray(self.vocabulary["word"].isin(list(words)))

    def find(self, word: str) -> int | None:
        found = np.flatnonzero((self.vocabulary["word"] == word).to_numpy(bool))
        return int(found[0]) if len(found) else None

    def periods_of(self, word: int) -> Ints:
        """The periods in which a word has a vector."""
        return np.flatnonzero(self.rows[:, word] >= 0)

    def span(self, period: int) -> slice:
        return slice(self.offsets[period], self.offsets[period + 1])

    def nearest(
        self, word: int, period: int, topn: int, also_in: int | None = None
    ) -> tuple[Ints, Floats]:
        """The ids and cosines of a word's neighbours, of those that period `also_in` has too."""
        row, span = self.rows[period, word], self.span(period)
        members = self.members[span]
        cosines = self.vectors[span] @ self.vectors[row] / (self.lengths[span] * self.lengths[row])
        allowed = members != word
        if also_in is not None:
            allowed &= self.rows[also_in, members] >= 0
        best = np.flatnonzero(allowed)
        if len(best) > topn:
            best = best[np.argpartition(-cosines[best], topn)[:topn]]
        best = best[np.lexsort((best, -cosines[best]))]
        return members[best], cosines[best]

    def similarities(self, word: int, others: Ints) -> Floats:
        """By period and other word, the cosine; NaN where the period lacks either."""
        own, theirs = self.rows[:, [word]], self.rows[:, others]
        products = (self.vectors[theirs] * self.vectors[own]).sum(axis=2)
        cosines = products / (self.lengths[own] * self.lengths[theirs])
        return np.where((own >= 0) & (theirs >= 0), cosines, np.nan)


@dataclass(frozen=True, eq=False)
class PeriodVectors:
    """One period's vectors, under the names that gensim's KeyedVectors uses."""

    spaces: Spaces
    period: int
    spell: Callable[[str], str] = str  # from a word as it was typed to the study's form

    @property
    def vectors(self) -> Floats:
        return self.spaces.vectors[self.spaces.span(self.period)]

    @cached_property
    def index_to_key(self) -> list[str]:
        return list(self.spaces.names(self.spaces.members[self.spaces.span(self.period)]))

    @cached_property
    def key_to_index(self) -> dict[str, int]:
        return {word: index for index, word in enumerate(self.index_to_key)}

    def __len__(self) -> int:
        return len(self.vectors)

    def __contains__(self, word: str) -> bool:
        return word in self.key_to_index or self.spell(word) in self.key_to_index

    def __getitem__(self, word: str) -> Floats:
        return np.asarray(self.spaces.vectors[self.spaces.rows[self.period, self._id(word)]])

    def similarity(self, word: str, other: str) -> float:
        others = np.array([self._id(other)])
        return float(self.spaces.similarities(self._id(word), others)[self.period, 0])

    def most_similar(self, word: str, topn: int = 10) -> list[tuple[str, float]]:
        ids, cosines = self.spaces.nearest(self._id(word), self.period, topn)
        return list(zip(self.spaces.names(ids), cosines.tolist(), strict=True))

    def _id(self, word: str) -> int:
        if word not in self:
            raise WordError(
                f"The word “{word}” has no vector in {self.spaces.periods[self.period]}. "
                "Test for one with `word in vectors`."
            )
        index = self.key_to_index[word if word in self.key_to_index else self.spell(word)]
        return int(self.spaces.members[self.spaces.span(self.period)][index])
