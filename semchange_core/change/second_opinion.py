"""An encoder's view of some words, put through the context measure's score and test."""

from dataclasses import replace

import numpy as np

from semchange_core.arrays import unit_rows
from semchange_core.change.context import Analysis, as_ranking
from semchange_core.change.contract import Comparison
from semchange_core.change.scoring import Sampler, score_words
from semchange_core.change.units import Units
from semchange_core.change.uses import Embedder
from semchange_core.corpus.store import Corpus
from semchange_core.errors import SettingError, TooLittleTextError
from semchange_core.progress import report

TOP_WORDS = 50
MAX_WORDS = 2_000
USES_A_PERIOD, USES_A_WORD = 32, 128


def encoder_sampler(corpus: Corpus, units: Units, embed: Embedder, seed: int) -> Sampler:
    limit = min(USES_A_PERIOD * len(units.periods), USES_A_WORD)
    return Sampler(corpus, units, lambda uses: unit_rows(embed(uses)), limit, seed)


def analyse(
    sampler: Sampler, base: Analysis, scope: Comparison, words: tuple[str, ...] | None, model: str
) -> Analysis:
    """For the listed words, or the top of the context measure's ranking."""
    corpus, units, table = sampler.corpus, sampler.units, base.ranking.table
    chosen = (table[:TOP_WORDS] if words is None else table[table["word"].isin(words)]).set_index(
        "word"
    )
    if len(chosen) > MAX_WORDS:
        raise SettingError(
            f"The encoder takes seconds for each word, so it reads at most {MAX_WORDS:,} at a time, "
            f"not {len(chosen):,}. Shorten the list."
        )
    if chosen.empty:
        raise TooLittleTextError(
            f"None of these words has {base.min_count} uses both earlier and later. Check the "
            "list, or lower the minimum count."
        )
    ids = np.flatnonzero(corpus.vocabulary["word"].isin(chosen.index))
    counts = corpus.period_counts(int(corpus.counts[ids].min()), units.kept)[ids][:, units.periods]
    for place in range(len(ids)):
        report(
            f"Reading passages with the encoder: word {place + 1} of {len(ids)}", place / len(ids)
        )
        width = sampler.embed(sampler.uses(ids[[place]], counts[[place]])).shape[1]
    centres = np.zeros((len(units.periods), width), np.float32)
    scores = score_words(sampler, ids, counts, centres, base.min_count)
    ranking = as_ranking(
        corpus, units, scope, scores, counts[np.searchsorted(ids, scores["id"])], "X"
    )
    return replace(base, ranking=ranking, centres=centres)
