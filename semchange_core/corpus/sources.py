"""Who wrote each text, which work it belongs to, and which of its words count.

Every measure and every dater takes these answers from here, so that they agree on what one
independent piece of evidence is.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from semchange_core.arrays import Bools, Ints, sorted_set
from semchange_core.corpus.stretches import Stretches
from semchange_core.corpus.work_column import find_works, is_running_text

MIN_AUTHORS = 10  # fewer are more likely outlets than writers
_DATE = ["named_period", "first_year", "last_year", "month", "day"]


@dataclass(frozen=True, eq=False)
class Sources:
    """Unless it says otherwise, each array has an entry for each of the corpus's documents."""

    documents: pd.DataFrame
    metadata: Callable[[], pd.DataFrame]
    aside: Stretches  # the positions that no measure counts
    tokens: Ints
    is_term: Bools

    @cached_property
    def authors(self) -> Ints:
        return author_numbers(self.documents)

    @property
    def works(self) -> Ints:
        """Rows that are parts of one work, such as its sentences, share a number."""
        return self._works[1]

    @property
    def work_column(self) -> str | None:
        """The column that tells the works apart, if their titles do not."""
        return self._works[0]

    @cached_property
    def _works(self) -> tuple[str | None, Ints]:
        column, works = works_of(self.documents, self.metadata())
        if len(sorted_set(works)) == len(works):
            dates = _dates(self.documents)
            if is_running_text(self.documents, dates, self.tokens):
                return "date", dates
        return column, works

    @cached_property
    def owners(self) -> Ints:
        """The author or, where there is none, the work."""
        if (self.authors >= 0).all():
            return self.authors
        return np.where(self.authors >= 0, self.authors, self.authors.max() + 1 + self.works)

    @cached_property
    def counted(self) -> Bools:
        """False for a text that is set aside whole."""
        starts, stops = self.documents["start"].to_numpy(), self.documents["stop"].to_numpy()
        return np.asarray(self.aside.overlap(starts, stops) < stops - starts)

    @cached_property
    def words(self) -> Ints:
        """The words that count in each text."""
        left = self.documents["words"].to_numpy(np.int64) - self.words_in(self.aside)
        return np.asarray(np.maximum(left, 0) * self.counted)

    def words_in(self, stretches: Stretches) -> Ints:
        """How many of each text's words these stretches hold."""
        firsts = self.documents["start"].to_numpy()
        words = np.zeros(len(firsts), np.int64)
        for positions in stretches.positions():
            terms = positions[self.is_term[self.tokens[positions]]]
            words += np.diff(np.searchsorted(terms, firsts), append=len(terms))
        return words

    def tokens_aside(self) -> Iterator[Ints]:
        return (self.tokens[positions] for positions in self.aside.positions())


def author_numbers(documents: pd.DataFrame) -> Ints:
    """A number for each author, however the name is cased or spaced; -1 where unknown."""
    codes, names = pd.factorize(documents["author"])
    plain = pd.factorize(names.str.casefold().str.split().str.join(" "))[0]
    return np.asarray(np.append(plain, -1)[codes])


def works_of(documents: pd.DataFrame, metadata: pd.DataFrame) -> tuple[str | None, Ints]:
    """Rows with one date are parts of one work if they share a title, or a column's value."""
    dates, titles = _dates(documents), pd.factorize(documents["title"])[0]
    keys = np.where(titles >= 0, titles * np.int64(len(dates)) + dates, -1 - np.arange(len(dates)))
    return find_works(metadata, dates, pd.factorize(keys)[0])


def rough_sources(documents: pd.DataFrame) -> Ints:
    """Before a build: each text's author if there are many, and otherwise its work."""
    authors = author_numbers(documents)
    rows = pd.Series(np.arange(len(documents)), documents.index)
    works = pd.factorize(documents.get("work", rows).fillna(-1 - rows))[0]
    if authors.max() + 1 < MIN_AUTHORS:
        return np.asarray(works)
    return np.where(authors >= 0, authors, authors.max() + 1 + works)


def _dates(documents: pd.DataFrame) -> Ints:
    return np.asarray(documents.groupby(_DATE, dropna=False, sort=False).ngroup())
