"""The context measure: compare a word's uses, before and after, in one shared space."""

from __future__ import annotations

import numpy as np
import pandas as pd

from semchange_core.arrays import Floats, Ints
from semchange_core.change.analysis import Analysis, as_ranking, joined, score_table
from semchange_core.change.context.lists import frequency_lists
from semchange_core.change.context.space import Space, context_space
from semchange_core.change.question import Question
from semchange_core.change.ranking import Ranking
from semchange_core.change.scoring import Sampler, mean_uses, score_words
from semchange_core.change.units import Units, find_units
from semchange_core.change.uses import USES_A_WORD, Uses, in_context
from semchange_core.change.wording import each_side
from semchange_core.corpus.selection import ALL, Selection
from semchange_core.corpus.spelling import Kind
from semchange_core.corpus.store import Corpus
from semchange_core.errors import TooLittleTextError

MIN_COUNT = 20
COMPARED = "the words around"
_CENTRE_USES = 200_000
_FEWEST_TESTED = 100  # words
_BESIDE_GAIN = 2.5  # the words beside a use tell change from noise better than they tell its size


def rank_by_context(corpus: Corpus, seed: int) -> Ranking:
    """All of a corpus that lies in no study, such as one with planted change."""
    found = analyse(corpus, context_space(corpus), ALL, seed)
    return as_ranking(corpus, found, Question(), COMPARED)


def context_sampler(corpus: Corpus, space: Space, units: Units, seed: int) -> Sampler:
    """A use is its company, followed by the word before it and the word after."""

    def embed(uses: Uses) -> Floats:
        adjacent = np.minimum(uses.adjacent, len(space.company) - 1)
        before, after = space.before.take(adjacent[:, 0], 0), space.after.take(adjacent[:, 1], 0)
        return np.hstack([in_context(space.company, uses), before, after])

    widths = [space.company.shape[1], 2 * space.before.shape[1]]
    gains = np.repeat(np.array([1, _BESIDE_GAIN], np.float32), widths)
    return Sampler(corpus, units, embed, USES_A_WORD, seed, gains)


def analyse(
    corpus: Corpus,
    space: Space,
    selection: Selection,
    seed: int,
    min_count: int = MIN_COUNT,
    known: Analysis | None = None,
) -> Analysis:
    """`known` is the same with another minimum count. Its rows stay where that changes nothing."""
    units = known.units if known else find_units(corpus, selection)
    counts = units.word_counts(corpus, min_count)
    counts[corpus.kinds[: len(counts)] != Kind.WORD] = 0
    ids = np.flatnonzero(_cuts_with(counts, units, min_count))
    tables = []
    if known:
        staying = _staying(corpus, known, counts, ids, min_count)
        ids, tables = np.setdiff1d(ids, staying.index), [staying]
    if len(ids):
        sampler = context_sampler(corpus, space, units, seed)
        centres = known.centres if known else mean_uses(sampler, ids, counts[ids], _CENTRE_USES)
        scores = score_words(sampler, ids, counts[ids], centres, min_count)
        tables.append(score_table(corpus, units, scores, counts[scores["id"]]))
    if not sum(map(len, tables)):
        raise TooLittleTextError(
            f"No word is common to the {'groups' if units.groups else 'periods'} compared: none "
            f"has {min_count} uses, in at least two {units.name}s, {each_side(selection)}. Lower "
            "the minimum count, use wider periods, or add texts."
        )
    table = joined(tables)
    lists = {} if units.groups else frequency_lists(corpus, units, counts, table, min_count)
    return Analysis(table, lists, units, known.centres if known else centres, min_count)


def _cuts_with(counts: Ints, units: Units, min_count: int) -> Ints:
    """For each word, how many cuts leave that many uses on both sides."""
    before = np.cumsum(counts, axis=1)
    enough = np.minimum(before, before[:, -1:] - before) >= min_count
    return np.asarray(enough[:, len(units.periods) - 1] if units.groups else enough.sum(axis=1))


def _staying(
    corpus: Corpus, known: Analysis, counts: Ints, ids: Ints, min_count: int
) -> pd.DataFrame:
    """By id, the known rows whose onset has enough uses, and that have gained no other cut."""
    known_ids = pd.Index(corpus.vocabulary["word"]).get_indexer(known.scores["word"])
    table = known.scores.set_axis(known_ids)[np.isin(known_ids, ids)].sort_index()
    now, before = (
        _cuts_with(counts[table.index], known.units, least)
        for least in (min_count, known.min_count)
    )
    stays = (table["fewest_uses"].to_numpy() > min_count - 0.5) & (now <= before)
    # Words that are tested together share their null, which a handful would leave coarse.
    lacking = _FEWEST_TESTED - (len(ids) - stays.sum())
    return table[stays][: -lacking if lacking > 0 else None]
