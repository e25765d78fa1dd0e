"""A vector for any use in a corpus. The model reads only the passages that it has not yet."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from semchange_core.arrays import (
    Bools,
    Floats,
    Ints,
    concatenated_ranges,
    slices_by_size,
    sorted_set,
    unit_rows,
)
from semchange_core.change.encoder.kept import KeptVectors
from semchange_core.change.encoder.loading import Batch, load_encoder
from semchange_core.change.encoder.passages import Passages
from semchange_core.corpus.spelling import Kind
from semchange_core.progress import report, time_left

USES_KEPT = 500  # of a word, besides those asked for: enough for most other selections
PROBE_PASSAGES = 100
_BATCH_TOKENS = 1_000


@dataclass(frozen=True, eq=False)
class UseVectors:
    passages: Passages
    kept: KeptVectors
    model: str | None  # a plain encoder's name or folder; None is the sense model
    seed: int
    # Called with positions that `at` is about to read, so that a dashboard can have a job do it.
    before_reading: Callable[[Ints], object] = lambda positions: None

    def at(self, positions: Ints) -> Floats:
        """A vector of length 1 for each position."""
        vectors = self._as_read(positions)
        return unit_rows(vectors - self._origin if self.model else vectors)

    def has(self, positions: Ints) -> Bools:
        return self.kept.has(self.passages.keys(positions))

    def read(self, positions: Ints) -> Iterator[tuple[int, float]]:
        """Read for these uses in their order, keeping each batch of passages as it is done.

        Yields how many of the uses, from the first on, are ready, and the share of the work done.
        """
        missing = np.flatnonzero(~self.has(positions))
        if not len(missing):
            return
        firsts = np.unique(self.passages.at(positions[missing]), return_index=True)[1]
        first_needs = np.append(missing[np.sort(firsts)], len(positions))
        unread, asked = self.passages.at(positions[first_needs[:-1]]), sorted_set(positions)
        lengths = self.passages.stops[unread] - self.passages.starts[unread]
        groups = list(slices_by_size(lengths, _BATCH_TOKENS))
        batches = (self._batch(self._worth_keeping(unread[rows], asked)) for rows in groups)
        for rows, vectors in zip(groups, load_encoder(self.model).read(batches), strict=True):
            self.kept.add(self.passages.keys(self._worth_keeping(unread[rows], asked)), vectors)
            yield int(first_needs[rows.stop]), rows.stop / len(unread)

    @cached_property
    def probe(self) -> Ints:
        """The words of a few random passages that count: the corpus's ordinary use."""
        corpus, cores = self.passages.corpus, self.passages.cores
        lots = self.passages.lots(cores[:-1], self.seed) + corpus.sources.aside.holds(cores[:-1])
        positions = self._cores(np.argsort(lots, kind="stable")[:PROBE_PASSAGES])
        words = corpus.kinds[corpus.tokens[positions]] == Kind.WORD
        return positions[words] if words.any() else positions

    @cached_property
    def _origin(self) -> Floats:
        """What all of a plain encoder's vectors share, which would swamp their differences."""
        return np.asarray(self._as_read(self.probe).mean(axis=0))

    def _as_read(self, positions: Ints) -> Floats:
        if not self.has(positions).all():
            self.before_reading(positions)
            left = time_left()
            for ready, share in self.read(positions):
                report(
                    f"Reading passages: {ready:,} of {len(positions):,} uses{left(share)}", share
                )
        return self.kept.get(self.passages.keys(positions))

    def _cores(self, passages: Ints) -> Ints:
        cores = self.passages.cores
        return concatenated_ranges(cores[passages], cores[passages + 1] - cores[passages])

    def _worth_keeping(self, passages: Ints, asked: Ints) -> Ints:
        """The positions asked for, and those that are likely to be later, in rising order."""
        corpus, positions = self.passages.corpus, self._cores(np.sort(passages))
        ids = corpus.tokens[positions]
        likely = self.passages.lots(positions, self.seed) * corpus.counts[ids] < USES_KEPT
        wanted = asked.take(np.searchsorted(asked, positions), mode="clip") == positions
        return np.asarray(positions[wanted | likely & (corpus.kinds[ids] == Kind.WORD)])

    def _batch(self, positions: Ints) -> Batch:
        passages, firsts = np.unique(self.passages.at(positions), return_index=True)
        spelled = list(map(self.passages.spelled, passages, np.split(positions, firsts[1:])))
        return [text for text, _ in spelled], [spans for _, spans in spelled]
