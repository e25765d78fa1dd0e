"""Sets of positions in a corpus, held as the stretches that they fill."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from semchange_core.arrays import Bools, Ints, concatenated_ranges, slices_by_size

_CHUNK = 2_000_000


@dataclass(frozen=True, eq=False)
class Stretches:
    edges: Ints  # rising: where the first stretch starts, where it stops, and so on

    @classmethod
    def of(cls, starts: Ints, stops: Ints) -> Stretches:
        """The union of ranges, which may overlap and come in any order."""
        order = np.argsort(starts, kind="stable")
        order = order[stops[order] > starts[order]]
        starts, stops = starts[order], np.maximum.accumulate(stops[order])
        opens = np.ones(len(starts), bool)
        opens[1:] = starts[1:] > stops[:-1]
        edges = np.column_stack([starts[opens], stops[np.roll(opens, -1)]])
        return cls(edges.ravel().astype(np.int64))

    @classmethod
    def of_rows(cls, table: pd.DataFrame) -> Stretches:
        return cls.of(table["start"].to_numpy(), table["stop"].to_numpy())

    def __or__(self, other: Stretches) -> Stretches:
        edges = np.concatenate([self.edges, other.edges])
        return Stretches.of(edges[::2], edges[1::2])

    def inverted(self, size: int) -> Stretches:
        """All other positions below `size`."""
        return Stretches.of(np.append(0, self.stops), np.append(self.starts, size))

    def positions(self) -> Iterator[Ints]:
        """All of them in order, a few million at a time."""
        edges, runs = pieces(self.edges, _CHUNK, _CHUNK) if len(self.edges) else (self.edges,) * 2
        starts, sizes = edges[:-1][runs % 2 == 0], np.diff(edges)[runs % 2 == 0]
        for rows in slices_by_size(sizes, _CHUNK):
            yield concatenated_ranges(starts[rows], sizes[rows])

    @property
    def starts(self) -> Ints:
        return self.edges[::2]

    @property
    def stops(self) -> Ints:
        return self.edges[1::2]

    def holds(self, positions: Ints) -> Bools:
        return np.asarray(np.searchsorted(self.edges, positions, "right") % 2 == 1)

    def mask(self, start: int, stop: int) -> Bools:
        """`holds` for every position of a range, without a search for each."""
        first, last = np.searchsorted(self.edges, [start, stop], "right")
        lengths = np.diff(self.edges[first:last], prepend=start, append=stop)
        return np.repeat(np.arange(first, last + 1) % 2 == 1, lengths)

    def overlap(self, starts: Ints, stops: Ints) -> Ints:
        """How many positions of each range the stretches hold."""
        if not len(self.edges):
            return np.zeros(len(starts), np.int64)
        lengths = np.diff(self.edges, prepend=0) * (np.arange(len(self.edges)) % 2)
        before = np.interp([starts, stops], self.edges, np.cumsum(lengths))
        return np.asarray(np.rint(before[1] - before[0]), np.int64)


def pieces(bounds: Ints, longest: int, piece: int) -> tuple[Ints, Ints]:
    """Cut overlong runs into even pieces. Return the new bounds and the run of each piece."""
    sizes = np.diff(bounds)
    counts = np.where(sizes > longest, -(-sizes // piece), 1)
    runs = np.repeat(np.arange(len(sizes)), counts)
    places = concatenated_ranges(np.zeros_like(counts), counts)
    return np.append(bounds[runs] + sizes[runs] * places // counts[runs], bounds[-1]), runs
