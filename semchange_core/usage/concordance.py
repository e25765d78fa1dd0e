"""All the uses of a term, narrowed, sorted, and quoted a page at a time."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from semchange_core.arrays import Bools, Ints
from semchange_core.corpus.ids import use_ids
from semchange_core.corpus.passages import WIDTH, passages_at
from semchange_core.corpus.store import Corpus
from semchange_core.corpus.terms import Term, find_term
from semchange_core.errors import WordError, unknown_choice
from semchange_core.usage.collocates import SPAN, beside

ORDERS = {"date": "Date", "left": "Words before", "right": "Words after", "match": "Form"}
_BATCH = 50_000


@dataclass(frozen=True, eq=False)
class Concordance:
    term: Term
    rows: Ints  # indices into the term's uses, in the order shown
    columns: tuple[str, ...]  # the metadata that each line carries
    senses: Callable[[Ints], Any]  # positions in, their senses' names out

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def positions(self) -> Ints:
        return self.term.positions[self.rows]

    @property
    def set_aside(self) -> int:
        return int(np.count_nonzero(~self.term.counted[self.rows]))

    def near(self, search: str, close: bool = False) -> Concordance:
        """With every searched word in the passage, or the search in the author or title.

        With `close`, only those that have the words within a collocate's span.
        """
        if not search.strip():
            return self
        return self._keeping(
            (_beside_all if close else found_by)(self.term, search.strip())[self.rows]
        )

    def of_sense(self, name: str) -> Concordance:
        return self._keeping(np.asarray(self.senses(self.positions)) == name)

    def sorted_by(self, key: str) -> Concordance:
        """By one of `ORDERS`, by sense, title or any column. Equal lines stay in time order."""
        if key.strip().lower() == "sense":
            return self._keeping(
                np.argsort(_ranks(pd.Series(self.senses(self.positions))), kind="stable")
            )
        if key.strip().lower() in ("date", "period"):
            return replace(self, rows=np.sort(self.rows))
        order, shown = _order(self.term, key.strip()), np.zeros(len(self.term.positions), bool)
        shown[self.rows] = True
        return replace(self, rows=order[shown[order]])

    def quoted(self, part: slice = slice(None)) -> pd.DataFrame:
        """Before, match, after, period, date, author, title, set_aside and the metadata."""
        term, rows = self.term, self.rows[part]
        corpus, positions = term.corpus, term.positions[rows]
        table = passages_at(corpus, positions, lengths=term.lengths[rows])
        table["set_aside"] = ~term.counted[rows]
        documents = corpus.document_at(positions)
        for name in self.columns:
            if name.lower() not in (*table, "id", "sense"):
                table[name] = corpus.column(name).array.take(documents).fillna("")
        return table

    def table(self, part: slice = slice(None)) -> pd.DataFrame:
        """`quoted`, with each use's id, which survives a rebuild, and its sense."""
        return self._with(self.quoted(part), self._names(self.term.positions[self.rows[part]]))

    def batches(self) -> Iterator[pd.DataFrame]:
        """All of `table`, without ever holding all of its text."""
        names = self._names(self.positions)  # at once, as an id takes reading the whole text
        for start in range(0, len(self) or 1, _BATCH):
            part = slice(start, start + _BATCH)
            yield self._with(self.quoted(part), names[part].reset_index(drop=True))

    def _names(self, positions: Ints) -> pd.DataFrame:
        ids = use_ids(self.term.corpus, positions)
        return pd.DataFrame({"id": ids, "sense": self.senses(positions)}, dtype="str")

    @staticmethod
    def _with(quoted: pd.DataFrame, names: pd.DataFrame) -> pd.DataFrame:
        return pd.concat([quoted.loc[:, :"title"], names, quoted.loc[:, "set_aside":]], axis=1)

    def _keeping(self, chosen: Bools | Ints) -> Concordance:
        return replace(self, rows=self.rows[chosen])


@lru_cache(maxsize=4)
def found_by(term: Term, search: str) -> Bools:
    """For each use, whether its passage has these words, or its author or title this text."""
    corpus, counts = term.corpus, term.by_document
    named = np.zeros(len(counts), bool)
    for column in ("author", "title"):
        names = corpus.documents[column].str.lower()
        named |= names.str.contains(search.lower(), regex=False).to_numpy(bool)
    starts = np.maximum(term.positions - WIDTH, np.repeat(corpus.bounds[:-1], counts))
    stops = np.minimum(term.positions + term.lengths + WIDTH, np.repeat(corpus.bounds[1:], counts))
    near = np.ones(len(starts), bool)
    try:
        for typed in dict.fromkeys(search.split()):
            other = find_term(corpus, typed).positions
            near &= np.searchsorted(other, starts) < np.searchsorted(other, stops)
    except WordError:  # no passage has a word that the corpus lacks
        near[:] = False
    return np.asarray(near | np.repeat(named, counts))


@lru_cache(maxsize=4)
def _beside_all(term: Term, search: str) -> Bools:
    rows = np.arange(len(term.positions))
    ids = np.hstack([beside(term, rows, direction, SPAN) for direction in (-1, 1)])
    others = (find_term(term.corpus, typed).ids for typed in dict.fromkeys(search.split()))
    return np.asarray(np.all([np.isin(ids, other).any(axis=1) for other in others], axis=0))


@lru_cache(maxsize=4)
def _order(term: Term, key: str) -> Ints:
    """Of all the term's uses, so that another page or filter does not sort again."""
    corpus, everything = term.corpus, np.arange(len(term.positions))
    if key.lower() in ("left", "right"):
        ids = beside(term, everything, -1 if key.lower() == "left" else 1, 3)
    elif key.lower() == "match":
        steps = np.arange(min(term.lengths.max(), 3))
        ids = corpus.tokens.take(term.positions[:, None] + steps, mode="clip").astype(np.int64)
        ids[steps >= term.lengths[:, None]] = -1
    else:
        return np.argsort(np.repeat(_ranks(_column(corpus, key)), term.by_document), kind="stable")
    present = np.flatnonzero(np.bincount(ids.ravel() + 1)[1:])
    ranks = np.zeros(len(corpus.vocabulary) + 1, np.int64)  # the last is for -1, the text's edge
    ranks[present] = _ranks(corpus.vocabulary["word"].iloc[present]) + 1
    return np.argsort(ranks[ids] @ (1 << np.array([42, 21, 0]))[: ids.shape[1]], kind="stable")


def _column(corpus: Corpus, name: str) -> pd.Series:
    if name.lower() in ("author", "title"):
        return corpus.documents[name.lower()]
    if name.lower() not in (str(column).lower() for column in corpus.metadata):
        choices = [*ORDERS, "sense", "author", "title", *corpus.metadata]
        raise unknown_choice("order", name, dict.fromkeys(choices))
    return corpus.column(name)


def _ranks(values: pd.Series) -> Ints:
    """Numbers by size, and text by its letters whatever their case and accents."""
    codes, distinct = pd.factorize(values.fillna(""))
    keys = pd.to_numeric(pd.Series(distinct), errors="coerce")
    if (keys.isna() & (distinct != "")).any():
        keys = pd.Series([_unaccented(text) for text in distinct])
    return np.asarray(np.argsort(np.argsort(keys.to_numpy(), kind="stable"))[codes])


def _unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFD", text.casefold())
    return (
        letters if text.isascii() else "".join(c for c in letters if not unicodedata.combining(c))
    )
