"""Words that appeared, vanished, or changed only in how often they are used."""

from functools import partial

import numpy as np
import pandas as pd

from semchange_core.arrays import Ints
from semchange_core.change.ranking import SIGNIFICANT
from semchange_core.change.units import Units
from semchange_core.corpus.store import Corpus

MIN_EXPECTED = 20  # uses that a word would have had where it is absent
MIN_RATIO = 3
_NEGLIGIBLE = 0.05  # a score
MIN_SOURCES = 3  # units that use the word, so that it is not one writer's


def frequency_lists(
    corpus: Corpus, units: Units, counts: Ints, sizes: Ints, scored: pd.DataFrame, min_count: int
) -> dict[str, pd.DataFrame]:
    """`counts` is by id and step, `sizes` by step, and `scored` is the ranking.

    Each list has word, period (the first with a new word, the first without a vanished one, or
    that of the jump), count_from, count_to, rate_from and rate_to (a million), and sources.
    """
    ids = np.flatnonzero(counts.sum(axis=1) >= min_count)
    before = np.cumsum(counts[ids], axis=1)[:, :-1]
    after = counts[ids].sum(axis=1, keepdims=True) - before
    size_before = np.maximum(np.cumsum(sizes)[:-1], 1)
    size_after = np.maximum(sizes.sum() - size_before, 1)
    rate_before, rate_after = before / size_before, after / size_after
    # The likelihood ratio of two rates against one picks the cut and orders the lists.
    overall = (before + after) / sizes.sum()
    surprise = sum(
        count * np.log(np.where(count > 0, rate / overall, 1))
        for count, rate in ((before, rate_before), (after, rate_after))
    )
    words = corpus.vocabulary["word"].array.take(ids)
    ordinary, high = np.maximum(scored["score"].quantile([0.5, 0.75]).to_numpy(), _NEGLIGIBLE)
    steady = scored["score"] <= np.where(scored["q"] >= SIGNIFICANT, high, ordinary)
    ratio = np.maximum(rate_before, rate_after) / np.maximum(
        np.minimum(rate_before, rate_after), 1e-12
    )

    def listed(eligible: Ints) -> pd.DataFrame:
        strength = np.where(eligible, surprise, 0)
        rows = np.flatnonzero(eligible.any(axis=1))
        rows = rows[np.argsort(-strength[rows].max(axis=1), kind="stable")]
        cuts = strength[rows].argmax(axis=1)
        rising = rate_after[rows, cuts] > rate_before[rows, cuts]
        table = pd.DataFrame(
            {
                "word": words.take(rows),
                "period": pd.array([corpus.periods[p] for p in units.periods[cuts + 1]], "str"),
                "count_from": before[rows, cuts],
                "count_to": after[rows, cuts],
                "rate_from": rate_before[rows, cuts] * 1e6,
                "rate_to": rate_after[rows, cuts] * 1e6,
                "sources": np.fromiter(
                    map(partial(_sources, corpus, units), ids[rows], cuts, rising), int
                ),
            }
        )
        return table[table["sources"] >= MIN_SOURCES].reset_index(drop=True)

    new = (before == 0) & (rate_after * size_before >= MIN_EXPECTED)
    vanished = (after == 0) & (rate_before * size_after >= MIN_EXPECTED)
    stayed = np.asarray(words.isin(scored["word"][steady])) & ~(new | vanished).any(axis=1)
    jumped = (np.minimum(before, after) > 0) & (ratio >= MIN_RATIO) & (surprise >= MIN_EXPECTED)
    return {
        "new": listed(new),
        "vanished": listed(vanished),
        "frequency-only": listed(stayed[:, None] & jumped),
    }


def _sources(corpus: Corpus, units: Units, word_id: int, cut: int, rising: bool) -> int:
    """The units that use the word on the side where it is commoner."""
    found = np.unique(units.at(corpus.positions(word_id)))
    return int(((units.steps[found[found >= 0]] > cut) == rising).sum())
