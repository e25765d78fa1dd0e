"""The context measure: compare a word's uses, before and after, in one shared space."""

from __future__ import annotations

import numpy as np

from semchange_core.arrays import Floats
from semchange_core.change.analysis import Analysis, as_ranking, score_table
from semchange_core.change.context.lists import frequency_lists
from semchange_core.change.context.space import context_space
from semchange_core.change.question import Question
from semchange_core.change.ranking import Ranking
from semchange_core.change.scoring import Sampler, mean_uses, score_words
from semchange_core.change.units import Units, find_units
from semchange_core.change.uses import USES_A_WORD, with_close_company
from semchange_core.change.wording import each_side
from semchange_core.corpus.selection import ALL, Selection
from semchange_core.corpus.spelling import Kind
from semchange_core.corpus.store import Corpus
from semchange_core.errors import TooLittleTextError

MIN_COUNT = 20
COMPARED = "the words around"
_CENTRE_USES = 400_000


def rank_by_context(corpus: Corpus, seed: int) -> Ranking:
    """All of a corpus that lies in no study, such as one with planted change."""
    found = analyse(corpus, context_space(corpus), ALL, seed)
    return as_ranking(corpus, found, Question(), COMPARED)


def context_sampler(corpus: Corpus, space: Floats, units: Units, seed: int) -> Sampler:
    embed, gains = with_close_company(space)
    return Sampler(corpus, units, embed, USES_A_WORD, seed, gains)


def analyse(
    corpus: Corpus, space: Floats, selection: Selection, seed: int, min_count: int = MIN_COUNT
) -> Analysis:
    units = find_units(corpus, selection)
    counts = units.word_counts(corpus, min_count)
    counts[corpus.kinds[: len(counts)] != Kind.WORD] = 0
    before = np.cumsum(counts, axis=1)
    enough = np.minimum(before, before[:, -1:] - before) >= min_count
    ids = np.flatnonzero(enough[:, len(units.periods) - 1] if units.groups else enough.any(axis=1))
    sampler = context_sampler(corpus, space, units, seed)
    if len(ids):
        centres = mean_uses(sampler, ids, counts[ids], _CENTRE_USES)
        scores = score_words(sampler, ids, counts[ids], centres, min_count)
    if not len(ids) or scores.empty:
        raise TooLittleTextError(
            f"No word is common to the {'groups' if units.groups else 'periods'} compared: none "
            f"has {min_count} uses, in at least two {units.name}s, {each_side(selection)}. Lower "
            "the minimum count, use wider periods, or add texts."
        )
    table = score_table(corpus, units, scores, counts[scores["id"]])
    lists = {} if units.groups else frequency_lists(corpus, units, counts, table, min_count)
    return Analysis(table, lists, units, centres, min_count)
