"""Array types, and the few array idioms that every layer needs."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

# Widths vary with the corpus's size, so the aliases name the kind for the reader only.
Floats = NDArray[Any]
Ints = NDArray[Any]
Bools = NDArray[Any]


def unit_rows(vectors: Floats) -> Floats:
    """Scale the last axis to length one. Zero rows stay zero."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))[..., None]
    scaled: Floats = vectors / np.where(lengths > 0, lengths, 1)
    return scaled


def offsets_of(lengths: Ints) -> Ints:
    """Where each run starts when runs of these lengths lie end to end, and then the total."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def concatenated_ranges(starts: Ints, lengths: Ints) -> Ints:
    """The integers of range(start, start + length) for every pair, end to end."""
    offsets = offsets_of(lengths)
    ranges: Ints = np.repeat(starts - offsets[:-1], lengths) + np.arange(offsets[-1])
    return ranges


def sorted_set(*parts: Ints) -> Ints:
    """The distinct integers of all parts. `np.unique` hashes them, which takes 50 times as long."""
    ordered = np.sort(np.concatenate(parts))
    return np.asarray(ordered[np.diff(ordered, prepend=ordered[:1] - 1) != 0])


def slices_by_size(sizes: Ints, limit: int) -> Iterator[slice]:
    """Cut a sequence into slices whose sizes add up to about the limit."""
    batch = offsets_of(sizes)[:-1] // limit
    edges = [*np.flatnonzero(np.diff(batch, prepend=-1)).tolist(), len(sizes)]
    return (slice(start, stop) for start, stop in pairwise(edges))


def scrambled(values: Ints, seed: int = 0) -> Ints:
    """A well-mixed 64-bit hash of each integer, the same on every machine."""
    mixed = values.astype(np.uint64) + np.uint64((seed + 1) * 0x9E3779B97F4A7C15 % 2**64)
    for multiplier in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB):
        mixed ^= mixed >> np.uint64(30)
        mixed *= np.uint64(multiplier)
    return mixed
