"""When a text cannot be dated honestly."""

from functools import lru_cache

import numpy as np

from semchange_core.arrays import Bools, Ints
from semchange_core.corpus.spelling import Kind
from semchange_core.corpus.store import Corpus
from semchange_core.dating.splits import MIN_WORDS
from semchange_core.errors import InputError

MAX_CHARACTERS = 500_000
FEWEST_DISTINCT = 7
EVERYDAY = 0.9  # the everyday words are the commonest, which make up this share of the corpus
# As shares of what is usual in the corpus:
TOO_UNLIKE = 0.6
UNUSUAL = 0.8


def check_size(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"The text has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}. "
            "Date it in parts."
        )
    if not text.strip():
        raise InputError(f"There is no text to date. Give at least {MIN_WORDS} words.")


def doubts(corpus: Corpus, words: list[str], ids: Ints) -> tuple[str | None, list[str]]:
    """For a text's words: the reason to decline, if there is one, and any warning."""
    if len(words) < MIN_WORDS:
        return (
            f"The text is too short: dating needs at least {MIN_WORDS} words, and it has "
            f"{len(words)}. A whole paragraph works best."
        ), []
    if len(set(words)) < FEWEST_DISTINCT:
        return "The text only repeats a few words. Give a passage of running text.", []
    everyday, usual = _everyday(corpus)
    share = everyday[ids].mean()
    finding = f"{share:.0%} of its words are everyday words there, where {usual:.0%} is usual."
    if share < TOO_UNLIKE * usual or not share:
        return (
            f"The text is too unlike the corpus: {finding} It may be in another language or "
            "spelling, or not running text."
        ), []
    if share < UNUSUAL * usual:
        return None, [
            f"The text is unusual for this corpus: {finding} The answer is less sure than it looks."
        ]
    return None, []


@lru_cache(maxsize=4)
def _everyday(corpus: Corpus) -> tuple[Bools, float]:
    """Which ids are everyday words (the last entry is for UNKNOWN), and their share of uses."""
    counts = corpus.counts * (corpus.kinds == Kind.WORD)
    everyday = (counts.cumsum() - counts < EVERYDAY * counts.sum()) & (counts > 1)
    return np.append(everyday, False), float(counts[everyday].sum() / max(counts.sum(), 1))
