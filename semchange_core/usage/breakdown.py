"""The selected texts in cells, by period and group, with the sources of each cell."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import pandas as pd
import scipy

from semchange_core.arrays import Bools, Floats, Ints
from semchange_core.corpus.selection import Selection
from semchange_core.corpus.store import Corpus, find_period
from semchange_core.errors import unknown_choice
from semchange_core.parallel import in_threads

MAX_GROUPS = 500  # the smaller ones are then counted together
NO_VALUE, OTHERS = "(none)", "(all others)"
_BUNDLES = 200  # more sources in a cell are dealt into this many, which bounds memory


@dataclass(frozen=True, eq=False)
class Breakdown:
    """Arrays have an entry for each document. A cell is a period and a group, in that order."""

    corpus: Corpus
    periods: list[str]
    groups: list[str | None]  # largest first; just None where the texts are not split
    step: Ints  # an index into `periods`, or -1 where the text is not selected
    group: Ints
    by_author: bool  # whether the sources are authors, or else works

    @cached_property
    def kept(self) -> Bools:
        return np.asarray(self.step >= 0)

    @cached_property
    def cell(self) -> Ints:
        return np.where(self.kept, self.step * len(self.groups) + self.group, -1)

    @cached_property
    def labels(self) -> pd.DataFrame:
        """Period and group, for each cell."""
        cells = [(period, group) for period in self.periods for group in self.groups]
        return pd.DataFrame(cells, columns=["period", "group"], dtype="str")

    @cached_property
    def owner(self) -> Ints:
        sources = self.corpus.sources
        return sources.owners if self.by_author else sources.works

    @property
    def source_name(self) -> str:
        return "author" if self.by_author else "text"

    @cached_property
    def units(self) -> Units:
        return Units.of(self.corpus, self.cell, self.owner)

    def texts(self, period: str | None = None, group: str | None = None) -> Bools:
        """The selected documents of a period, a group or both."""
        kept = self.kept
        if period is not None:
            kept = kept & (self.step == find_period(self.periods, period))
        return kept if group is None else kept & (self.group == self.group_index(group))

    def of_groups(self, groups: Sequence[str]) -> Ints:
        """The cells of these groups or, given none, all cells."""
        return np.flatnonzero(self.labels["group"].isin(groups) | (not groups))

    def group_index(self, typed: str) -> int:
        names = [str(group).lower() for group in self.groups]
        if typed.strip().lower() not in names:
            raise unknown_choice("group", typed, filter(None, self.groups))
        return names.index(typed.strip().lower())


@dataclass(frozen=True, eq=False)
class Units:
    """A source's texts in one cell: what an interval treats as independent."""

    corpus: Corpus
    of_document: Ints  # -1 for a text that is in no cell
    cell: Ints  # for each unit
    sources: Ints  # for each cell, their number

    @classmethod
    def of(cls, corpus: Corpus, cells: Ints, owners: Ints) -> Units:
        rows = np.flatnonzero((cells >= 0) & (corpus.sources.words > 0))
        keys, which = np.unique(cells[rows].astype(np.int64) << 32 | owners[rows], False, True)
        bundles = (keys >> 32) * _BUNDLES + np.arange(len(keys)) % _BUNDLES
        numbers, bundle = np.unique(bundles, return_inverse=True)
        of_document = np.full(len(cells), -1)
        of_document[rows] = bundle[which]
        return cls(corpus, of_document, numbers // _BUNDLES, np.bincount(keys >> 32))

    def __len__(self) -> int:
        return len(self.cell)

    def summed(self, by_document: Floats) -> Floats:
        return np.bincount(self.of_document + 1, by_document, len(self) + 1)[1:]

    def members(self, rows: Ints, weights: Floats | None = None) -> Any:
        """Sparse, units × these documents."""
        inside = np.flatnonzero(self.of_document[rows] >= 0)
        values = np.ones(len(inside), np.float32) if weights is None else weights[rows[inside]]
        places = (self.of_document[rows[inside]].astype(np.int32), inside.astype(np.int32))
        return scipy.sparse.csr_array((values, places), shape=(len(self), len(rows)))

    def word_counts(self, weights: Floats | None = None) -> Any:
        """Sparse, units × ids: the uses that count, times their documents' weights."""
        corpus = self.corpus

        def count(rows: slice) -> Any:
            bounds = corpus.bounds[rows.start : rows.stop + 1]
            counted = ~corpus.sources.aside.mask(bounds[0], bounds[-1])
            tokens = corpus.tokens[bounds[0] : bounds[-1]].astype(np.int32)
            by_document = scipy.sparse.csr_array(
                (counted.astype(np.float32), tokens, (bounds - bounds[0]).astype(np.int32)),
                shape=(len(bounds) - 1, len(corpus.vocabulary)),
            )
            return self.members(np.arange(rows.start, rows.stop), weights) @ by_document

        chunks = [rows for rows in corpus.chunks() if self.of_document[rows].max() >= 0]
        return sum(in_threads(count, chunks), self.nothing())

    def nothing(self) -> Any:
        return scipy.sparse.csr_array((len(self), len(self.corpus.vocabulary)), dtype=np.float32)


@lru_cache(maxsize=8)
def breakdown(corpus: Corpus, selection: Selection, column: str | None = None) -> Breakdown:
    periods, kept = selection.periods(corpus.periods), selection.texts(corpus)
    step = np.where(kept, np.searchsorted(periods, corpus.document_periods), -1)
    labels = [corpus.periods[period] for period in periods]
    by_author = _has_several_authors(corpus, selection, kept)
    if column is None:
        return Breakdown(corpus, labels, [None], step, np.zeros(len(step), np.int64), by_author)
    # As in a filter, letter case and outer spaces make no other value.
    values = corpus.column(column).fillna("").str.strip().replace("", NO_VALUE)
    codes = pd.factorize(values.str.lower())[0]
    present = np.unique(codes[kept])
    sizes = np.bincount(codes, corpus.sources.words * kept)
    largest = present[np.argsort(-sizes[present], kind="stable")][:MAX_GROUPS]
    group = np.full(len(sizes), len(largest))
    group[largest] = np.arange(len(largest))
    names = values.iloc[np.unique(codes, return_index=True)[1][largest]].tolist()
    names += [OTHERS] * (len(present) > len(largest))
    return Breakdown(corpus, labels, names, step, group[codes], by_author)


def _has_several_authors(corpus: Corpus, selection: Selection, kept: Bools) -> bool:
    """Two groups that are two writers are described by their texts, as one writer is."""
    sources, sides = corpus.sources, selection.sides(corpus)
    writers = (len(pd.unique(sources.owners[kept & (sides == side)])) for side in (0, 1))
    if selection.between and max(writers) == 1:
        return False
    return len(pd.unique(sources.authors[kept & (sources.authors >= 0)])) > 1


def group_column(selection: Selection) -> str | None:
    """A question about two groups is split by their column, unless another is chosen."""
    return selection.between[0][0] if selection.between else None
