"""The context measure: compare a word's uses, before and after, in one shared space."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from semchange_core.arrays import Floats, Ints
from semchange_core.change import flags
from semchange_core.change.context.lists import frequency_lists
from semchange_core.change.context.space import context_space
from semchange_core.change.contract import SIGNIFICANT, Comparison, Ranking
from semchange_core.change.scoring import Sampler, mean_uses, score_words
from semchange_core.change.units import MIN_UNITS, Units, find_units
from semchange_core.change.uses import USES_A_WORD, with_close_company
from semchange_core.corpus.spelling import Kind
from semchange_core.corpus.store import Corpus
from semchange_core.errors import TooLittleTextError

MIN_COUNT = 20
_CENTRE_USES = 400_000
_WIDESPREAD = "Topics and style move many words' company, so judge a word by its score, not by q."


@dataclass(frozen=True)
class Analysis:
    """A ranking, with what is needed to show the evidence for any of its words."""

    ranking: Ranking
    units: Units
    centres: Floats  # steps × dimensions: each period's mean use
    min_count: int


def rank_by_context(corpus: Corpus, comparison: Comparison, seed: int) -> Ranking:
    return analyse(corpus, context_space(corpus), comparison, seed).ranking


def context_sampler(corpus: Corpus, space: Floats, units: Units, seed: int) -> Sampler:
    embed, gains = with_close_company(space)
    return Sampler(corpus, units, embed, USES_A_WORD, seed, gains)


def analyse(corpus: Corpus, space: Floats, comparison: Comparison, seed: int) -> Analysis:
    units = find_units(corpus, comparison)
    min_count = comparison.min_count or MIN_COUNT
    counts = corpus.period_counts(min_count, units.kept)[:, units.periods]
    counts[corpus.kinds[: len(counts)] != Kind.WORD] = 0
    before = np.cumsum(counts, axis=1)
    ids = np.flatnonzero((np.minimum(before, before[:, -1:] - before) >= min_count).any(axis=1))
    sampler = context_sampler(corpus, space, units, seed)
    if len(ids):
        centres = mean_uses(sampler, ids, counts[ids], _CENTRE_USES)
        scores = score_words(sampler, ids, counts[ids], centres, min_count)
    if not len(ids) or scores.empty:
        raise TooLittleTextError(
            f"No word is common to the periods compared: none has {min_count} uses, in at least "
            f"two {units.name}s, both earlier and later. Lower the minimum count, use wider "
            "periods, or add texts."
        )
    ranking = as_ranking(
        corpus, units, comparison, scores, counts[scores["id"]], "the words around"
    )
    sizes = corpus.documents["words"] * units.kept
    period_words = np.bincount(corpus.document_periods, sizes)[units.periods].astype(np.int64)
    lists = frequency_lists(corpus, units, counts, period_words, ranking.table, min_count)
    return Analysis(replace(ranking, lists=lists), units, centres, min_count)


def as_ranking(
    corpus: Corpus,
    units: Units,
    comparison: Comparison,
    scores: pd.DataFrame,
    counts: Ints,
    compared: str,
) -> Ranking:
    """Put `score_words`'s rows into words. `counts` is by row and step."""
    labels = np.array(corpus.periods, object)[units.periods]
    before = np.cumsum(counts, axis=1)[np.arange(len(scores)), scores["onset"] - 1]
    raised = {
        flags.FEW: scores["few_units"],
        flags.NAME: scores["name"],
        flags.PHRASE: scores["phrase"] != "",
    }
    sure = 1 if units.testable else np.nan  # too few units give no honest interval either
    table = pd.DataFrame(
        {
            "word": corpus.vocabulary["word"].array.take(scores["id"]),
            "score": scores["score"].astype(float),
            "low": scores["low"].astype(float) * sure,
            "high": scores["high"].astype(float) * sure,
            "q": scores["q"],
            **{name: labels[scores[name]] for name in ("onset", "onset_first", "onset_last")},
            "shape": np.where(scores["gradual"], "gradual", "break") if len(labels) > 2 else "",
            "count_from": before,
            "count_to": counts.sum(axis=1) - before,
            "flags": [
                ", ".join(flag for flag, on in zip(raised, row, strict=True) if on)
                for row in zip(*raised.values(), strict=True)
            ],
            "phrase": scores["phrase"].astype("str"),
        }
    ).sort_values(["score", "word"], ascending=[False, True], ignore_index=True)
    span = (
        f"in {labels[0]} with {labels[1]}"
        if len(labels) == 2
        else f"before and after its likeliest turning point, from {labels[0]} to {labels[-1]}"
    )
    only = " and ".join(f"{column} is {value}" for column, value in comparison.where)
    summary = f"Compared {compared} each word {span}{only and ', in texts whose ' + only}."
    return Ranking(
        table,
        f"{summary} {units.description}",
        _notes(corpus, units, comparison) + [_WIDESPREAD] * _is_widespread(table),
        _verdict(table, units),
        float(table["score"].median()),
    )


def _is_widespread(table: pd.DataFrame) -> bool:
    return len(table) > 200 and bool((table["q"] < SIGNIFICANT).mean() > 0.25)


def _verdict(table: pd.DataFrame, units: Units) -> str:
    if not units.testable:
        return (
            f"These scores are untested: with fewer than {MIN_UNITS} authors or texts on a side, "
            "change over time cannot be told from differences between writers. Treat the list as "
            "leads, not findings."
        )
    passed = int((table["q"] < SIGNIFICANT).sum())
    if not passed:
        return (
            f"No word changed more than chance would explain: none of the {len(table):,} words "
            f"compared passes the test (q < {SIGNIFICANT})."
        )
    return (
        f"{passed:,} of {len(table):,} words changed more than chance would explain "
        f"(q < {SIGNIFICANT})."
    )


def _notes(corpus: Corpus, units: Units, comparison: Comparison) -> list[str]:
    notes = []
    if repeats := int((~corpus.sources.counted).sum()):
        notes.append(f"Texts left out because they repeat an earlier one: {repeats:,}.")
    empty = [label for index, label in enumerate(corpus.periods) if index not in units.periods]
    if empty and comparison.first is None:
        notes.append(f"No text was left to compare in {', '.join(empty)}.")
    return notes
