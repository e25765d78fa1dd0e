"""The words that stand near a term."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd
import scipy

from semchange_core.arrays import Ints, offsets_of
from semchange_core.corpus.spelling import Kind
from semchange_core.corpus.terms import Term
from semchange_core.usage import keyness
from semchange_core.usage.breakdown import Breakdown, Units
from semchange_core.usage.intervals import rate_intervals

SPAN = 5  # words on each side
MIN_USES = 3
_BATCH = 100_000


def beside(term: Term, rows: Ints, direction: int, span: int) -> Ints:
    """Uses × span: the ids of the words before (-1) or after (1) these uses, the nearest first.

    Punctuation takes no word's place. Beyond the text's edge the id is -1.
    """
    corpus, positions = term.corpus, term.positions[rows]
    edges = corpus.bounds[corpus.document_at(positions) + (direction > 0)] - (direction < 0)
    places = positions - 1 if direction < 0 else positions + term.lengths[rows]
    found, filled = np.full((len(rows), span), -1, np.int32), np.zeros(len(rows), np.int64)
    going = np.arange(len(rows))
    for _ in range(10 * span):  # which ends a row of dots or dashes
        going = going[(places[going] != edges[going]) & (filled[going] < span)]
        ids = corpus.tokens[places[going]]
        words = corpus.is_term[ids]
        found[going[words], filled[going[words]]] = ids[words]
        filled[going[words]] += 1
        places[going] += direction
    return found


def collocates(
    term: Term, cells: Breakdown, groups: Sequence[str] = (), top: int = 10
) -> pd.DataFrame:
    """In each period and group, the words with the highest logDice, and its 95% interval.

    `uses` counts the word near the term, which takes two sources, and `word_uses` anywhere.
    """
    corpus, units = term.corpus, cells.units
    near, anywhere = _company(term, units), _word_counts(units)
    own = units.summed(term.counted_by_document)
    parts = []
    for cell in np.intersect1d(units.cell, cells.of_groups(groups)).tolist():
        rows = np.flatnonzero(units.cell == cell)
        pairs, words = near[rows], anywhere[rows]
        together = pairs.sum(axis=0)
        sources = np.bincount(pairs.indices, minlength=len(together))
        ids = np.flatnonzero(
            (together >= MIN_USES) & (sources >= min(2, len(rows))) & (corpus.kinds == Kind.WORD)
        )
        ids = np.setdiff1d(ids, term.ids)
        apart = words.sum(axis=0)[ids]
        best = np.argsort(-together[ids] / (own[rows].sum() + apart), kind="stable")[:top]
        ids, which = ids[best], np.tile(np.arange(len(best)), len(rows))
        sizes = words[:, ids].toarray() + own[rows, None]
        rates = rate_intervals(pairs[:, ids].toarray().ravel(), sizes.ravel(), which, len(ids))
        scores = dict(zip(("log_dice", "low", "high"), 15 + np.log2(rates), strict=True))
        counts = {"uses": together[ids], "word_uses": apart[best]}
        parts.append(pd.DataFrame({"cell": cell, "id": ids, **scores, **counts}))
    whole = ["cell", "id", "uses", "word_uses"]
    table = pd.concat(parts or [pd.DataFrame(columns=[*whole, "log_dice", "low", "high"])])
    table = table.astype(dict.fromkeys(whole, np.int64)).reset_index(drop=True)
    table["word"] = corpus.vocabulary["word"].array.take(table["id"].to_numpy())
    shown = ["word", "uses", "log_dice", "low", "high", "word_uses"]
    return cells.labels.iloc[table["cell"]].reset_index(drop=True).join(table[shown])


def own_collocates(terms: Sequence[Term], cells: Breakdown, top: int = 10) -> pd.DataFrame:
    """For each term, the words that stand near it more often than near the others.

    The ratio is of their counts for each use of the terms, and its interval lies above 0.
    """
    corpus = cells.corpus
    units = _by_source(cells)
    near = [_company(term, units) for term in terms]
    uses = np.array([units.summed(term.counted_by_document) for term in terms])
    parts = []
    for place, term in enumerate(terms):
        others = sum(near[:place] + near[place + 1 :], units.nothing())
        sizes = uses[place], uses.sum(axis=0) - uses[place]
        if min(map(np.count_nonzero, sizes)) < 2:
            continue
        table = keyness.contrast(corpus, (near[place], sizes[0]), (others, sizes[1]))
        for name, counts in (("uses", near[place]), ("uses_other", others)):
            table[name] = counts.sum(axis=0)[table.index].astype(np.int64)
        table = table.drop(np.concatenate([one.ids for one in terms]), errors="ignore")
        table = table[table["low"] > 0]
        parts.append(keyness.strongest_first(table)[:top].assign(term=term.name))
    columns = ["term", "word", "uses", "uses_other", "log_ratio", "low", "high", "q"]
    return pd.concat(parts or [pd.DataFrame(columns=columns)], ignore_index=True)[columns]


@lru_cache(maxsize=2)
def _word_counts(units: Units) -> Any:
    return units.word_counts()


@lru_cache(maxsize=2)
def _by_source(cells: Breakdown) -> Units:
    return Units.of(cells.corpus, cells.kept - 1, cells.owner)


@lru_cache(maxsize=16)
def _company(term: Term, units: Units) -> Any:
    """Sparse, units × ids: how often each word stands near the term."""
    documents = np.repeat(np.arange(len(term.by_document)), term.by_document)
    chosen = np.flatnonzero(term.counted & (units.of_document[documents] >= 0))
    counts = units.nothing()
    for start in range(0, len(chosen), _BATCH):
        rows = chosen[start : start + _BATCH]
        ids = np.hstack([beside(term, rows, direction, SPAN) for direction in (-1, 1)])
        found = ids[ids >= 0]
        by_use = scipy.sparse.csr_array(
            (np.ones(len(found), np.float32), found, offsets_of((ids >= 0).sum(axis=1))),
            shape=(len(rows), counts.shape[1]),
        )
        counts = counts + units.members(documents[rows]) @ by_use
    return counts
