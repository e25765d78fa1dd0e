"""From sampled uses to a row for each word. Every measure of use shares this."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from semchange_core.arrays import Floats, Ints, slices_by_size
from semchange_core.change import compounds, flags, names
from semchange_core.change.contrast import Stack
from semchange_core.change.groups.contrast import score_groups, within_periods
from semchange_core.change.onset import find_onsets
from semchange_core.change.score import score_at
from semchange_core.change.significance import (
    Shuffles,
    p_values,
    q_values,
)
from semchange_core.change.stacks import Columns, unit_sums
from semchange_core.change.units import Units
from semchange_core.change.uses import Embedder, Lottery, Uses, group_sums, own_lots, sample_uses
from semchange_core.corpus.store import Corpus
from semchange_core.corpus.terms import Term
from semchange_core.parallel import in_threads
from semchange_core.progress import tracked

_BATCH_USES = 30_000


@dataclass(frozen=True)
class Sampler:
    """How one comparison draws a word's uses and turns them into vectors."""

    corpus: Corpus
    units: Units
    embed: Embedder
    limit: int
    seed: int
    gains: Floats | float = 1.0  # by dimension: its weight in the test against that in the score
    lots: Lottery = own_lots

    def uses(self, ids: Ints | Term, counts: Ints) -> Uses:
        return self.draw(ids, counts)[0]

    def draw(self, ids: Ints | Term, counts: Ints) -> tuple[Uses, Floats]:
        """A sample, even over the cells, and the counts by word and cell that it stands for.

        "Zero-shot" is no use of the word "zero".
        """
        by_cell = replace(self.units, steps=self.units.cells)
        uses = sample_uses(self.corpus, by_cell, ids, counts, self.seed, self.limit, self.lots)
        cells = uses.word * counts.shape[1] + uses.step
        uses = replace(uses, step=self.units.steps[uses.unit])
        if isinstance(ids, Term) and ids.word_id is None:
            return uses, counts
        free = ~compounds.in_compound(self.corpus, uses.position)
        drawn, kept = (np.bincount(cells, weights, counts.size) for weights in (None, free))
        shares = (kept / np.maximum(drawn, 1)).reshape(counts.shape)
        return uses[np.flatnonzero(free)], counts * shares

    def batches(self, counts: Ints) -> list[slice]:
        return list(slices_by_size(np.minimum(counts.sum(axis=1), self.limit), _BATCH_USES))


def mean_uses(sampler: Sampler, ids: Ints, counts: Ints, wanted: int) -> Floats:
    """Cells × dimensions: what all words' uses share in a cell, from about `wanted` uses.

    A period's own part is measured within each word. Otherwise a change in which words are used
    would be taken from every word, and show as change in those that had none.
    """
    sampled = np.minimum(counts.sum(axis=1), sampler.limit).sum()
    chosen = slice(None, None, max(1, round(sampled / wanted)))
    ids, counts, steps = ids[chosen], counts[chosen], counts.shape[1]

    def add_up(rows: slice) -> tuple[Floats, ...]:
        uses, words = sampler.uses(ids[rows], counts[rows]), len(ids[rows])
        cells = uses.word * steps + sampler.units.cells[uses.unit]
        sums = group_sums(sampler.embed(uses), cells, words * steps).reshape(words, steps, -1)
        sizes = np.bincount(cells, minlength=words * steps).reshape(words, steps)
        shares = sizes / np.maximum(sizes.sum(axis=1, keepdims=True), 1)
        within = sums.sum(axis=0) - shares.T @ sums.sum(axis=1)
        return sums.sum(axis=(0, 1)), sizes.sum(axis=0), within, shares.T @ sizes

    parts = zip(*in_threads(add_up, sampler.batches(counts)), strict=True)
    total, sizes, within, overlap = (np.sum(part, axis=0) for part in parts)
    # Least squares with an effect for each word and each period; the 1 settles their sum.
    effects = np.linalg.solve(np.diag(sizes + 1) - overlap, within)
    return np.asarray((total - sizes @ effects) / max(sizes.sum(), 1) + effects, np.float32)


def score_words(
    sampler: Sampler, ids: Ints, counts: Ints, centres: Floats, min_count: int
) -> pd.DataFrame:
    """A row for each word that has a valid cut: its id, onset, score, p, q and flags."""
    shuffles = Shuffles.of(sampler.units, sampler.seed, len(ids))

    def score(rows: slice) -> Columns:
        uses, free = sampler.draw(ids[rows], counts[rows])
        words = [sampler.corpus.words[word_id] for word_id in ids[rows]]
        found = _score_batch(sampler, uses, words, free, centres, min_count, shuffles)
        return found | {"id": ids[rows]}

    batches = sampler.batches(counts)
    parts = list(tracked(in_threads(score, batches), "Comparing each word's uses", len(batches)))
    found = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    scores = _table(sampler.corpus, found)
    return scores.assign(q=q_values(scores["p"].to_numpy()))


def score_uses(
    sampler: Sampler, term: str, uses: Uses, counts: Ints, centres: Floats, min_count: int
) -> pd.DataFrame:
    """The like for one term, against its own permutations and so with no q. No row or one."""
    # Only the units that use the term are permuted, so the size of the corpus costs nothing.
    own, numbered = np.unique(uses.unit, return_inverse=True)
    owners = pd.factorize(sampler.units.owners[own])[0]
    steps, strata, sides = (
        getattr(sampler.units, name)[own] for name in ("steps", "strata", "sides")
    )
    units = replace(sampler.units, steps=steps, owners=owners, strata=strata, sides=sides)
    shuffles = Shuffles.of(units, sampler.seed, 1)
    sampler, uses = replace(sampler, units=units), replace(uses, unit=numbered)
    found = _score_batch(sampler, uses, [term], counts, centres, min_count, shuffles)
    return _table(sampler.corpus, found).assign(word=term, q=np.nan)


def _table(corpus: Corpus, found: Columns) -> pd.DataFrame:
    scored = found.pop("scored") & (found.pop("sources") > 1)
    found = {name: column[scored] for name, column in found.items()}
    shares, statistics = found.pop("names"), found.pop("statistics", None)
    return pd.DataFrame(found).assign(
        p=np.nan if statistics is None else p_values(statistics),
        name=flags.used_as_name(corpus, shares, found["score"]),
    )


def _score_batch(
    sampler: Sampler,
    uses: Uses,
    words: list[str],
    counts: Ints,
    centres: Floats,
    min_count: int,
    shuffles: Shuffles,
) -> Columns:
    corpus, units, periods = sampler.corpus, sampler.units, len(sampler.units.periods)
    vectors, uses = sampler.embed(uses), replace(uses, step=units.cells[uses.unit])

    def scored(stack: Stack, onsets: Ints) -> Columns:
        if units.groups:
            return score_groups(stack, periods, units.owners, min_count)
        return score_at(stack, onsets, units.owners)

    def tested(stack: Stack, rows: Ints) -> Columns:
        if units.groups:  # the one cut is that between the groups' cells
            sharp = within_periods(stack, periods).sharpened(sampler.gains)
            part = {"onset": np.full(len(rows), periods)}
        else:
            sharp = stack.sharpened(sampler.gains)
            part = find_onsets(sharp, periods, min_count)
        if units.testable:
            part["statistics"] = shuffles.statistics(sharp, min_count)
        return part

    sums = unit_sums(uses, vectors, counts, centres)
    found = (sums if shuffles.pools is None else sums.pooled(shuffles.pools)).measured(tested)
    found |= sums.measured(lambda stack, rows: scored(stack, found["onset"][rows]))
    sides = uses.word * 2 + (uses.step >= found["onset"][uses.word])
    shares = names.name_shares(corpus, uses.position, sides, 2 * len(words)).reshape(-1, 2)
    found["names"] = shares * names.can_be_name(words)[:, None]

    notable = np.flatnonzero(found["score"][uses.word] > flags.NOTABLE)
    shifts = (np.where(sides % 2, 1, -1) / np.bincount(sides)[sides])[notable]
    phrases, shift, in_phrase = compounds.likeliest_phrases(
        corpus, uses[notable], shifts, len(words), flags.PHRASE_SUSPECTED
    )
    # A suspected phrase is to blame if the word's other uses show little of the difference.
    blamed = shift > flags.PHRASE_CERTAIN
    others = notable[~in_phrase & ((shift > 0) & ~blamed)[uses.word[notable]]]
    if len(others):
        suspects, numbered = np.unique(uses.word[others], return_inverse=True)
        onsets, rest = found["onset"][suspects], replace(uses[others], word=numbered)
        sums = unit_sums(rest, vectors[others], counts[suspects], centres)
        left = sums.measured(lambda stack, rows: scored(stack, onsets[rows]))["difference"]
        blamed[suspects] = left < flags.PHRASE_LEAVES * found["difference"][suspects]
    return found | {"phrase": np.where(blamed, np.array(phrases, object), "")}
