"""Finding a pasted text's words, its source and its likes in the corpus, at any corpus size."""

from collections import Counter

import numpy as np
import pandas as pd

from semchange_core.arrays import Floats, Ints, unit_rows
from semchange_core.corpus.passages import sources
from semchange_core.corpus.store import Corpus
from semchange_core.dating.contract import UNKNOWN, Texts
from semchange_core.dating.splits import LONGEST, MIN_WORDS, PIECE, tokens_of

RUN = 8  # tokens that must stand in the corpus in the same order
PROBES = 12
MOST_USES = 50_000  # of the words that one search follows
CANDIDATES = 60


def word_ids(corpus: Corpus, words: list[str]) -> Ints:
    vocabulary = corpus.vocabulary["word"]
    found = vocabulary[vocabulary.isin(set(words))]
    ids = dict(zip(found.tolist(), found.index.tolist(), strict=True))
    return np.array([ids.get(word, UNKNOWN) for word in words], np.int32)


def source_of(corpus: Corpus, ids: Ints) -> int | None:
    """The document that holds at least half of the text word for word, if one does."""
    starts = np.unique(np.linspace(0, len(ids) - RUN, PROBES).astype(int))
    holders: Counter[int] = Counter()
    for start in starts:
        run = ids[start : start + RUN]
        if (run == UNKNOWN).any():
            continue
        rarest = int(corpus.counts[run].argmin())
        places = corpus.positions(run[rarest])[:MOST_USES].astype(np.int64) - rarest
        places = places[(places >= 0) & (places <= len(corpus.tokens) - RUN)]
        for step, token in enumerate(run):
            places = places[corpus.tokens[places + step] == token]
        holders.update(np.unique(corpus.document_at(places)).tolist())
    return next((row for row, hits in holders.most_common(1) if 2 * hits >= len(starts)), None)


def similar_passages(corpus: Corpus, ids: Ints, count: int = 5) -> pd.DataFrame:
    """The text's rarer words propose paragraphs, and the cosine of weighted words ranks them."""
    terms = np.unique(ids[(ids != UNKNOWN) & corpus.is_term[ids]])
    terms = terms[np.argsort(corpus.counts[terms], kind="stable")]
    followed = terms[: max(1, int((corpus.counts[terms].cumsum() <= MOST_USES).sum()))]
    uses = [corpus.positions(term)[:MOST_USES] for term in followed]
    positions = np.concatenate(uses).astype(np.int64)
    rows = np.searchsorted(corpus.paragraphs, positions, "right") - 1
    starts, stops = corpus.paragraphs[rows], corpus.paragraphs[rows + 1]
    overlong = stops - starts > LONGEST
    starts = np.where(overlong, positions - (positions - starts) % PIECE, starts)
    stops = np.where(overlong, np.minimum(starts + PIECE, stops), stops)
    term = np.repeat(followed, list(map(len, uses)))
    hits = pd.DataFrame({"start": starts, "stop": stops, "term": term})[stops - starts >= MIN_WORDS]
    hits = hits.drop_duplicates()
    hits["weight"] = _rarity(corpus, hits["term"]) ** 2 / np.sqrt(hits["stop"] - hits["start"] + 30)
    found = hits.groupby(["start", "stop"])["weight"].sum().nlargest(CANDIDATES).reset_index()
    tokens, offsets = tokens_of(corpus, found)
    present, columns = np.unique(np.append(tokens, ids), return_inverse=True)
    together = Texts(columns, np.append(offsets, len(columns)))
    weights = _rarity(corpus, present) * corpus.is_term[present] * (present != UNKNOWN)
    vectors = unit_rows(np.log1p(together.counts(columns, len(present)).toarray()) * weights)
    best = found.assign(similarity=vectors[:-1] @ vectors[-1]).nlargest(count, "similarity")
    return sources(corpus, corpus.document_at(best["start"].to_numpy())).assign(
        similarity=best["similarity"].to_numpy(),
        text=list(map(corpus.text, best["start"], best["stop"])),
    )


def _rarity(corpus: Corpus, ids: Ints) -> Floats:
    """Like an inverse document frequency, for documents of fifty tokens."""
    return np.asarray(np.log1p(len(corpus.tokens) / (50 * np.maximum(corpus.counts[ids], 1))))
