"""From sampled uses to sums by unit, and from those to padded stacks of words."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from semchange_core.arrays import Floats, Ints, offsets_of, slices_by_size
from semchange_core.change.contrast import Stack
from semchange_core.change.uses import Uses, group_sums

_STACK_UNITS = 5_000  # keeps a stack within the processor's cache

Columns = dict[str, Floats]  # each with a row for each word


@dataclass(frozen=True)
class UnitSums:
    """A row for each word and each unit that uses it, ordered by word. See `Stack`."""

    words: int
    word: Ints
    unit: Ints
    step: Ints
    sampled: Floats
    count: Floats
    weighted: Floats

    def pooled(self, pools: Ints) -> "UnitSums":
        """With each unit's pool in its place. A pool weighs as much as its units together."""
        keys = self.word << 32 | pools[self.unit]
        _, firsts, which = np.unique(keys, return_index=True, return_inverse=True)
        return UnitSums(
            self.words,
            self.word[firsts],
            pools[self.unit[firsts]],
            self.step[firsts],
            np.bincount(which, np.sqrt(self.sampled)).astype(np.float32) ** 2,
            np.bincount(which, self.count),
            group_sums(self.weighted, which, len(firsts)),
        )

    def measured(self, measure: Callable[[Stack, Ints], Columns]) -> Columns:
        """The measure gets each stack, and the indices of its words."""
        found = [(members, measure(stack, members)) for members, stack in self._stacks()]
        members, parts = zip(*found, strict=True)
        order = np.argsort(np.concatenate(members))
        return {name: np.concatenate([part[name] for part in parts])[order] for name in parts[0]}

    def _stacks(self) -> Iterator[tuple[Ints, Stack]]:
        """Words with about as many units go together."""
        # One more row, of zeros, is the padding.
        columns = [
            np.concatenate([column, np.zeros((1, *column.shape[1:]), column.dtype)])
            for column in (self.unit, self.step, self.sampled, self.count, self.weighted)
        ]
        sizes = np.bincount(self.word, minlength=self.words)
        starts, order = offsets_of(sizes), np.argsort(sizes, kind="stable")
        for group in slices_by_size(sizes[order] + 10, _STACK_UNITS):
            members = order[group]
            places = np.arange(max(sizes[members].max(), 2))
            rows = np.where(places < sizes[members, None], starts[members, None] + places, -1)
            yield members, Stack(*(column.take(rows, axis=0) for column in columns))


def unit_sums(uses: Uses, vectors: Floats, counts: Ints, centres: Floats) -> UnitSums:
    """`counts` is by word and step, and `centres` by step."""
    opens = np.diff(uses.word << 32 | uses.unit, prepend=-1) != 0
    firsts = np.flatnonzero(opens)
    word, unit, step = uses.word[firsts], uses.unit[firsts], uses.step[firsts]
    sampled = np.diff(firsts, append=len(uses)).astype(np.float32)
    rows = np.cumsum(opens) - 1
    weighted = group_sums(vectors, rows, len(firsts), 1 / np.sqrt(sampled)[rows])
    weighted -= np.sqrt(sampled)[:, None] * centres.take(step, axis=0)
    cells = word * counts.shape[1] + step
    count = sampled * counts.ravel()[cells] / np.bincount(cells, sampled)[cells]
    return UnitSums(len(counts), word, unit, step, sampled, count, weighted)
