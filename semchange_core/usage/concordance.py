"""All the uses of one word: how many in each period, and those that a search finds."""

import numpy as np
import pandas as pd

from semchange_core.arrays import Bools, Ints
from semchange_core.corpus.passages import WIDTH
from semchange_core.corpus.store import Corpus
from semchange_core.corpus.terms import Term


def frequency(corpus: Corpus, term: Term | int, kept: Bools) -> pd.DataFrame:
    """For each period: uses, the texts that have them, and uses per million words."""
    term = term if isinstance(term, Term) else Term.of_word(corpus, term)
    uses = term.counted_by_document * kept
    uses, texts, words = (
        np.bincount(corpus.document_periods, values, len(corpus.periods)).astype(np.int64)
        for values in (uses, uses > 0, corpus.sources.words * kept)
    )
    rate = uses / np.where(words, words, np.nan) * 1e6
    return pd.DataFrame(
        {"period": corpus.periods, "uses": uses, "texts": texts, "per_million": rate}
    )


def find_uses(corpus: Corpus, term: Term, kept: Bools, search: str = "") -> Ints:
    """Positions with every searched word in their passage, or the search in author or title."""
    counts = term.by_document
    positions, found = term.positions, np.repeat(kept, counts)
    if search := search.strip():
        named = np.zeros(len(counts), bool)
        for column in ("author", "title"):
            names = corpus.documents[column].str.lower()
            named |= names.str.contains(search.lower(), regex=False).to_numpy(bool)
        found &= np.repeat(named, counts) | _near(corpus, positions, counts, search)
    return np.asarray(positions[found])


def _near(corpus: Corpus, positions: Ints, counts: Ints, search: str) -> Bools:
    words = {token.word for token in corpus.tokeniser.split(search)}
    ids = np.flatnonzero(corpus.vocabulary["word"].isin(words))
    starts = np.maximum(positions.astype(np.int64) - WIDTH, np.repeat(corpus.bounds[:-1], counts))
    stops = np.minimum(positions.astype(np.int64) + WIDTH + 1, np.repeat(corpus.bounds[1:], counts))
    near = np.full(len(positions), len(ids) == len(words))
    for other in map(corpus.positions, ids.tolist()):
        near &= np.searchsorted(other, starts) < np.searchsorted(other, stops)
    return near
