"""An encoder's view of some words, put through the context measure's score and test."""

from dataclasses import replace

import numpy as np
import pandas as pd

from semchange_core.arrays import Ints, scrambled
from semchange_core.change import flags
from semchange_core.change.analysis import Analysis, score_table
from semchange_core.change.context.measure import MIN_COUNT
from semchange_core.change.scoring import Sampler, score_words
from semchange_core.change.units import Units
from semchange_core.change.uses import Embedder
from semchange_core.corpus.spelling import Kind
from semchange_core.corpus.store import Corpus
from semchange_core.errors import SettingError, TooLittleTextError
from semchange_core.progress import report

TOP_WORDS = 50
MAX_WORDS = 2_000
USES_A_PERIOD, USES_A_WORD = 32, 128
APART_POWER = 3
_ORIGIN_WORDS = 256
_LEAST = 0.01, 0.001  # of the two scores, so that either still orders words where the other is 0


def origin_uses(corpus: Corpus) -> Ints:
    """One use each of some ordinary words. Their mean is what all of a model's vectors share."""
    ids = np.flatnonzero((corpus.kinds == Kind.WORD) & (corpus.counts >= 2 * MIN_COUNT))
    ids = ids if len(ids) else np.flatnonzero(corpus.counts)
    ids = ids[np.linspace(0, len(ids) - 1, _ORIGIN_WORDS).astype(int)]
    places = (scrambled(np.arange(len(ids))) >> np.uint64(1)).astype(np.int64) % corpus.counts[ids]
    return np.asarray(corpus.postings[corpus.posting_offsets[ids] + places])


def encoder_sampler(corpus: Corpus, units: Units, embed: Embedder, seed: int) -> Sampler:
    limit = min(USES_A_PERIOD * len(units.periods), USES_A_WORD)
    return Sampler(corpus, units, embed, limit, seed)


def analyse(sampler: Sampler, base: Analysis, words: tuple[str, ...] | None) -> Analysis:
    """For the listed words, or the top of the context measure's ranking."""
    corpus, units = sampler.corpus, sampler.units
    chosen = _chosen(base, words).set_index("word")
    ids = np.flatnonzero(corpus.vocabulary["word"].isin(chosen.index))
    counts = corpus.period_counts(int(corpus.counts[ids].min()), units.kept)[ids][:, units.periods]
    # Reading word by word first fills the embedder's cache, with progress to show.
    for place in range(len(ids)):
        report(f"Asking the encoder: word {place + 1} of {len(ids)}", place / len(ids))
        width = sampler.embed(sampler.uses(ids[[place]], counts[[place]])).shape[1]
    centres = np.zeros((len(units.periods), width), np.float32)
    scores = score_words(sampler, ids, counts, centres, base.min_count)
    context = chosen.loc[corpus.vocabulary["word"].iloc[scores["id"]]].reset_index()
    counts = counts[np.searchsorted(ids, scores["id"])]
    table = score_table(corpus, units, _joined(scores, context), counts)
    parts = context[["word"]].assign(context_score=context["score"], encoder_score=scores["score"])
    return replace(
        base, scores=table.merge(parts, on="word", how="left"), lists={}, centres=centres
    )


def _chosen(base: Analysis, words: tuple[str, ...] | None) -> pd.DataFrame:
    table = base.scores
    chosen = table[:TOP_WORDS] if words is None else table[table["word"].isin(words)]
    if len(chosen) > MAX_WORDS:
        raise SettingError(
            f"The encoder takes seconds for each word, so it reads at most {MAX_WORDS:,} at a "
            f"time, not {len(chosen):,}. Shorten the list."
        )
    if chosen.empty:
        raise TooLittleTextError(
            f"None of these words has {base.min_count} uses both earlier and later. Check the "
            "list, or lower the minimum count."
        )
    return chosen


def _joined(encoder: pd.DataFrame, context: pd.DataFrame) -> pd.DataFrame:
    """How far the uses moved by both measures, times how unlike an old and a new use are.

    A shift between near meanings thus counts for less than one between distant ones.
    """
    weight = (2 * encoder["apart"]) ** APART_POWER

    def join(column: str, least: tuple[float, float]) -> pd.Series:
        return weight * np.sqrt(context[column].clip(least[0]) * encoder[column].clip(least[1]))

    return encoder.assign(
        score=join("score", _LEAST),
        low=join("low", (0, 0)),
        high=join("high", _LEAST),
        q=np.maximum(encoder["q"], context["q"]),
        # The context measure sees many more uses.
        name=context[flags.COLUMNS["name"]],
        few_units=context[flags.COLUMNS["few sources"]],
        phrase=context["phrase"],
    )
