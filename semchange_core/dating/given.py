"""A user's texts as the corpus's word ids. Nothing here keeps a text or writes it anywhere."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd

from semchange_core.arrays import Bools, Ints, scrambled
from semchange_core.corpus.spelling import Kind
from semchange_core.corpus.store import Corpus
from semchange_core.dating import written_dates
from semchange_core.dating.contract import UNKNOWN
from semchange_core.dating.lookup import RUN, word_ids
from semchange_core.dating.material import as_seen


@dataclass(frozen=True)
class GivenText:
    """Each array has an entry for each token."""

    spelled: Ints
    seen: Ints  # without what is hidden from the models
    is_word: Bools
    fresh: Bools  # false where the text repeats itself, which adds no evidence
    distinct_words: int
    years: list[int]  # those written in it, in rising order

    @property
    def words(self) -> Ints:
        return np.asarray(self.spelled[self.is_word & self.fresh])


def given_texts(corpus: Corpus, texts: Sequence[str]) -> list[GivenText]:
    # Half a surrogate pair cannot be looked up.
    encoded = corpus.tokeniser.encode([text.encode(errors="replace").decode() for text in texts])
    codes, distinct = pd.factorize(np.array(encoded.words, object))
    words = distinct.tolist()
    ids, roles = word_ids(corpus, words), written_dates.roles_of(words)
    is_word = np.array([corpus.tokeniser.kind(word) == Kind.WORD for word in words], bool)
    years = np.array([written_dates.year_of(word) or 0 for word in words], int)

    def given(tokens: Ints) -> GivenText:
        present = np.unique(tokens)
        # Copies that differ in their numbers, such as numbered ones, are copies all the same.
        plain = np.where(roles[tokens] == written_dates.Role.NUMBER, UNKNOWN, tokens)
        return GivenText(
            ids[tokens],
            as_seen(corpus, ids[tokens], roles[tokens]),
            is_word[tokens],
            ~_repeated(plain),
            int(is_word[present].sum()),
            sorted(set(years[present].tolist()) - {0}),
        )

    sequence = codes[encoded.sequence]
    return [given(sequence[start:stop]) for start, stop in pairwise(encoded.offsets.tolist())]


def _repeated(tokens: Ints) -> Bools:
    """Which tokens lie in a run that has already stood in the text."""
    if len(tokens) <= RUN:
        return np.zeros(len(tokens), bool)
    windows = np.lib.stride_tricks.sliding_window_view(scrambled(tokens), RUN)
    again = np.ones(len(windows), np.int8)
    again[np.unique(windows @ _RUN_WEIGHTS, return_index=True)[1]] = 0
    return np.convolve(again, np.ones(RUN, np.int8)) > 0


_RUN_WEIGHTS = scrambled(np.arange(RUN), seed=1) | np.uint64(1)
