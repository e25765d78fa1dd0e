"""The measure of meaning: a model's vectors for the uses, put through the shared test."""

from __future__ import annotations

import time
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import scipy

from semchange_core.arrays import Floats, Ints, concatenated_ranges, offsets_of, unit_rows
from semchange_core.change import flags
from semchange_core.change.analysis import Analysis, score_table
from semchange_core.change.encoder.language import knows_language
from semchange_core.change.encoder.reading import UseVectors
from semchange_core.change.question import Words
from semchange_core.change.scoring import Sampler, score_uses, score_words
from semchange_core.change.units import Units
from semchange_core.change.uses import Uses
from semchange_core.corpus.terms import Term
from semchange_core.progress import quietly, report, time_left

USES_A_PERIOD, USES_A_WORD = 50, 160
_HIGHEST = 2  # where an interval ends that too few sources leave open
_LARGEST_ERROR = 0.02  # so that a lack of evidence lifts no word far
_LEADERS = 25  # shown while the rest are read
_SECONDS_A_SHOWING = 5


def meaning_sampler(vectors: UseVectors, units: Units) -> Sampler:
    def embed(uses: Uses) -> Floats:
        """A phrase is the mean of its words."""
        of_words = vectors.at(concatenated_ranges(uses.position, uses.length))
        return unit_rows(np.add.reduceat(of_words, offsets_of(uses.length)[:-1]))

    return Sampler(
        vectors.passages.corpus,
        units,
        embed,
        min(USES_A_PERIOD * units.cell_count, USES_A_WORD),
        vectors.seed,
        lots=vectors.passages.lots,
    )


def analyse(vectors: UseVectors, context: Analysis, words: Words | None = None) -> Analysis:
    """For the listed words, or for all that the context measure scores."""
    context = replace(context, centres=_no_centres(context.units), lists={})
    table = context.scores
    chosen = table["word"] if words is None else table["word"][table["word"].isin(words)]
    if chosen.empty:
        return replace(context, scores=table[:0])
    # In the context measure's order, the likeliest changes are read first.
    ids = pd.Index(vectors.passages.corpus.words).get_indexer(chosen)
    comparison = _Comparison(vectors, context, ids)
    comparison.read()
    return replace(context, scores=comparison.scores(slice(None)))


def analyse_term(vectors: UseVectors, units: Units, term: Term, min_count: int) -> Analysis:
    """One row, or none if the term is too rare. It is tested alone, so it has p and no q."""
    sampler, centres = meaning_sampler(vectors, units), _no_centres(units)
    counts = units.count(term.positions)[None]
    uses, free = sampler.draw(term, counts)
    table = pd.DataFrame({"word": [], "score": [], "q": []})
    if len(uses):
        found = score_uses(sampler, term.name, uses, free, centres, min_count)
        found = _by_meaning(found, knows_language(vectors))
        table = score_table(sampler.corpus, units, found, counts[: len(found)])
    return Analysis(table, {}, units, centres, min_count)


def _no_centres(units: Units) -> Floats:
    """Nothing is taken from a period's uses, so a word's score needs no other word to be read."""
    return np.zeros((units.cell_count, 1), np.float32)


def _by_meaning(found: pd.DataFrame, known_language: bool) -> pd.DataFrame:
    """The score is how far the mean use moved, times how unlike an old and a new use are.

    In a language that the model does not know, the second says nothing about senses.
    """
    difference, margin = found["difference"], found["difference_margin"].clip(upper=_HIGHEST)

    def score(moved: Any, shift: Any = 0) -> Any:
        apart = (found["apart"] + shift / 2).clip(0)  # it holds half of the difference
        return np.sqrt(moved.clip(0)) * (2 * apart if known_language else 1)

    best = score(expected_difference(difference, margin))
    low, high = score(difference - margin, -margin), score(difference + margin, margin)
    return found.assign(score=best, low=low, high=high.clip(best, best.clip(_HIGHEST)))


def expected_difference(estimate: Any, margin: Any) -> Any:
    """The mean of the values that an estimate allows, given that none is below 0.

    Setting negative estimates to 0 would tie all such words, however unlike their uses are.
    """
    error = np.clip(margin / 2, 1e-6, _LARGEST_ERROR)
    return estimate + error * np.sqrt(2 / np.pi) / scipy.special.erfcx(-estimate / error / 2**0.5)


@dataclass(frozen=True)
class _Comparison:
    vectors: UseVectors
    context: Analysis
    ids: Ints

    @cached_property
    def sampler(self) -> Sampler:
        return meaning_sampler(self.vectors, self.context.units)

    @cached_property
    def counts(self) -> Ints:
        corpus, units = self.sampler.corpus, self.context.units
        return np.asarray(units.word_counts(corpus, int(corpus.counts[self.ids].min()))[self.ids])

    @cached_property
    def known(self) -> bool:
        return knows_language(self.vectors)

    def read(self) -> None:
        """Report the time left and, as words become ready, those that lead so far."""
        positions, words = [self.vectors.probe], [np.full(len(self.vectors.probe), 0)]
        for rows in self.sampler.batches(self.counts):
            uses = self.sampler.uses(self.ids[rows], self.counts[rows])
            positions.append(uses.position)
            words.append(rows.start + uses.word)
        word = np.concatenate([*words, [len(self.ids)]])
        leaders, scored, shown_at, left = pd.DataFrame(), 0, 0.0, time_left()
        for ready, share in self.vectors.read(np.concatenate(positions)):
            if scored < word[ready] < len(self.ids) and time.time() > shown_at + _SECONDS_A_SHOWING:
                with quietly():
                    found = self.scores(slice(scored, word[ready]))
                found = found.filter(["word", "score", "low", "high", "onset"])
                leaders = pd.concat([leaders, found]).nlargest(_LEADERS, "score")
                scored, shown_at = word[ready], time.time()
            label = f"Reading passages: {word[ready]:,} of {len(self.ids):,} words are ready"
            report(label + left(share), share, words=leaders.to_dict("records"))

    def scores(self, rows: slice) -> pd.DataFrame:
        context, ids, counts = self.context, self.ids[rows], self.counts[rows]
        found = score_words(self.sampler, ids, counts, context.centres, context.min_count)
        found = _by_meaning(found, self.known)
        counts = counts[pd.Index(ids).get_indexer(found["id"])]
        table = score_table(self.sampler.corpus, context.units, found, counts)
        # Names and phrases are told by the context measure, which sees many more uses.
        same = context.scores.set_index("word").loc[table["word"]].reset_index()
        shared = ["phrase", flags.COLUMNS["name"], flags.COLUMNS["phrase"]]
        return table.assign(**same[shared], context_score=same["score"])
