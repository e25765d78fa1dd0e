"""Who wrote each text, which work it belongs to, and which of its words count.

Every measure and every dater takes these answers from here, so that they agree on what one
independent piece of evidence is.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from semchange_core.arrays import Bools, Ints, concatenated_ranges, slices_by_size
from semchange_core.corpus.stretches import Stretches


@dataclass(frozen=True, eq=False)
class Sources:
    """Each array has an entry for each of the corpus's documents."""

    documents: pd.DataFrame
    aside: Stretches  # the positions that no measure counts
    tokens: Ints
    is_term: Bools

    @cached_property
    def authors(self) -> Ints:
        """A number for each author, however the name is cased or spaced; -1 where unknown."""
        codes, names = pd.factorize(self.documents["author"])
        plain = pd.factorize(names.str.casefold().str.split().str.join(" "))[0]
        return np.asarray(np.append(plain, -1)[codes])

    @cached_property
    def works(self) -> Ints:
        """Rows with one title and one date are parts of one work, such as its sentences."""
        parts = ["title", "period", "first_year", "last_year", "month", "day"]
        works = self.documents.groupby(parts, dropna=False, sort=False).ngroup().to_numpy()
        return np.where(self.documents["title"].notna(), works, len(works) + np.arange(len(works)))

    @cached_property
    def owners(self) -> Ints:
        """The author or, where there is none, the work."""
        return np.where(self.authors >= 0, self.authors, self.authors.max() + 1 + self.works)

    @cached_property
    def counted(self) -> Bools:
        """False for a text that is set aside whole."""
        starts, stops = self.documents["start"].to_numpy(), self.documents["stop"].to_numpy()
        return np.asarray(self.aside.overlap(starts, stops) < stops - starts)

    @cached_property
    def words(self) -> Ints:
        """The words that count in each text."""
        words = np.array(self.documents["words"], np.int64)
        firsts = self.documents["start"].to_numpy()
        starts, sizes = self.aside.starts, self.aside.stops - self.aside.starts
        for rows in slices_by_size(sizes, 2_000_000):
            positions = concatenated_ranges(starts[rows], sizes[rows])
            terms = positions[self.is_term[self.tokens[positions]]]
            words -= np.diff(np.searchsorted(terms, firsts), append=len(terms))
        return np.asarray(np.maximum(words, 0) * self.counted)
