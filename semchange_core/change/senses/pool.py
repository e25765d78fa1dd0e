"""A term's uses: random samples of them, their sources, their vectors and their lasting ids."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import pandas as pd

from semchange_core.arrays import Bools, Floats, Ints, scrambled, unit_rows
from semchange_core.change.evidence.sample import Sample
from semchange_core.change.uses import Uses, group_sums, in_context, windows
from semchange_core.corpus.ids import document_ids, use_ids
from semchange_core.corpus.store import Corpus
from semchange_core.corpus.terms import Term

CONTEXT_USES, ENCODER_USES = 2_400, 320  # that are read of a term
MIN_SOURCES = 4  # in a period; with fewer, its texts count as the sources, and then its uses
_USES_A_PERIOD = 20  # at least, however many periods there are
_BESIDE = 0.8  # the weight of an adjacent word, against all of the company
_ORDINARY_USES = 4_000


@dataclass(frozen=True, eq=False)
class Pool:
    term: Term
    key: Hashable  # pools of one term with equal keys give the same vectors
    space: Floats  # the context measure's, by which senses are named under any measure
    embed: Callable[[Uses], Floats]
    width: int | None = None  # the first dimensions, along which senses are looked for
    limit: int = CONTEXT_USES
    lots: Callable[[Ints], Floats] | None = None  # the lowest are read; by default, as dealt
    tuned: bool = False  # whether the distance between two vectors is one between senses

    @classmethod
    def by_context(cls, term: Term, space: Floats) -> Pool:
        """A use is its company and the word on each side, less its period's ordinary use."""
        corpus, lengths = term.corpus, np.linalg.norm(space, axis=1, keepdims=True)
        # Common words count for little, or “security of” would become a sense.
        beside = _BESIDE * unit_rows(space) * np.sqrt(lengths / max(lengths.max(), 1e-9))

        def embed(uses: Uses) -> Floats:
            sides = np.minimum(uses.adjacent, len(space) - 1)
            return np.hstack([in_context(space, uses), beside[sides[:, 0]], beside[sides[:, 1]]])

        random, periods = np.random.default_rng(0), len(corpus.periods)
        sizes = pd.Series(np.diff(corpus.bounds)).groupby(corpus.document_periods)
        each = max(_ORDINARY_USES * 8 // max(periods, 8), 200)
        rows = np.concatenate(
            [random.choice(size.index, each, p=size / size.sum()) for _, size in sizes]
        )
        ordinary = _uses(corpus, random.integers(corpus.bounds[rows], corpus.bounds[rows + 1]), 1)
        centres = group_sums(embed(ordinary), ordinary.step, periods) / each
        return cls(term, None, space, lambda uses: embed(uses) - centres[uses.step], space.shape[1])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pool) and (self.term, self.key) == (other.term, other.key)

    def __hash__(self) -> int:
        return hash((self.term, self.key))

    @property
    def corpus(self) -> Corpus:
        return self.term.corpus

    def periods_at(self, positions: Ints) -> Ints:
        return self.corpus.document_periods[self.corpus.document_at(positions)]

    def vectors(self, positions: Ints) -> Floats:
        return self.embed(_uses(self.corpus, positions, self.term.lengths_at(positions)))

    def sample(self, positions: Ints) -> Sample:
        uses = _uses(self.corpus, positions, self.term.lengths_at(positions))
        vectors = self.embed(uses) if len(uses) else np.zeros((0, 1), np.float32)
        return Sample(self.term, self.space, uses, vectors)

    def deck(self, kept: Bools) -> Ints:
        """The uses in these texts, in a random order that a rebuild does not change."""
        return self._shuffled[kept[self.corpus.document_at(self._shuffled)]]

    def drawn(self, kept: Bools | None = None) -> Ints:
        """About `limit` random uses in these texts or all, shared evenly between the periods."""
        deck = self._shuffled if kept is None else self.deck(kept)
        if len(deck) <= self.limit:
            return np.sort(deck)
        if self.lots:
            deck = deck[np.argsort(self.lots(deck), kind="stable")]
        turn = turns(self.periods_at(deck))
        return np.sort(deck[turn < max(np.partition(turn, self.limit)[self.limit], _USES_A_PERIOD)])

    def tickets(self, positions: Ints) -> Ints:
        """A random number for each use, from its place in its text and the shape of its line."""
        corpus, forms = self.corpus, self.corpus.originals
        rows = corpus.document_at(positions)
        starts, stops = corpus.bounds[rows], corpus.bounds[rows + 1]
        tickets = scrambled((positions - starts) << 32 | stops - starts)
        for step in range(-4, 5):
            form = forms.sequence[np.clip(positions + step, starts, stops - 1)]
            size = forms.offsets[form + 1] - forms.offsets[form]
            tickets = scrambled(tickets + size.astype(np.uint64))
        return tickets

    def ids(self, positions: Ints) -> list[str]:
        return use_ids(self.corpus, positions) if len(positions) else []

    def locate(self, ids: Iterable[str]) -> pd.Series:
        """The position of each of these ids that is a use of the term. Copies share their id."""
        wanted = set(ids)
        if not wanted:
            return pd.Series([], dtype=np.int64)
        texts = _text_ids(self.term).isin({one[1:].partition("-")[0] for one in wanted})
        rows = self.corpus.document_at(self.term.positions)
        positions = self.term.positions[np.isin(rows, texts.index[texts])]
        found = pd.Series(positions, self.ids(positions))
        return found[found.index.isin(wanted)]

    @cached_property
    def _shuffled(self) -> Ints:
        positions = self.term.positions[self.term.counted]
        return np.asarray(positions[np.argsort(self.tickets(positions), kind="stable")])


def turns(periods: Ints) -> Ints:
    """How many earlier entries have the same period."""
    return np.asarray(pd.Series(periods).groupby(periods).cumcount())


def _uses(corpus: Corpus, positions: Ints, lengths: Ints | int) -> Uses:
    rows = corpus.document_at(positions)
    periods, sources = corpus.document_periods[rows].astype(np.int64), corpus.sources.owners[rows]
    for finer in (corpus.sources.works[rows], positions):
        few = pd.Series(sources).groupby(periods).transform("nunique").to_numpy() < MIN_SOURCES
        sources = np.where(few, finer, sources)
    return Uses(
        np.zeros_like(positions),
        positions,
        np.broadcast_to(lengths, positions.shape),
        sources * len(corpus.periods) + periods,
        periods,
        *windows(corpus, positions, lengths),
    )


@lru_cache(maxsize=8)
def _text_ids(term: Term) -> pd.Series:
    rows = np.flatnonzero(term.by_document)
    return pd.Series(document_ids(term.corpus, rows), rows)
