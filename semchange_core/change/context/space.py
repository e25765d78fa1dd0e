"""Vectors for the whole corpus, from co-occurrence counts, PPMI and a truncated SVD."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import scipy

from semchange_core.arrays import Floats, Ints, slices_by_size, unit_rows
from semchange_core.corpus.fitness import MIN_WORDS
from semchange_core.corpus.store import Corpus
from semchange_core.errors import TooLittleTextError
from semchange_core.parallel import in_threads, on_cluster_or_threads
from semchange_core.progress import report, tracked

WINDOW = 5
DIMENSIONS, BESIDE_DIMENSIONS = 50, 20
MIN_USES = 5
MAX_WORDS = 100_000  # rarer words are still scored; they only do not serve as context
MAX_TOKENS = 12_000_000  # more text is thinned evenly, which bounds time and memory
# The relative frequency at which a word's weight is halved. A function word tells little of the
# matter at hand, but directly beside a word it shows how that is used.
COMMON, COMMON_BESIDE = 0.001, 0.02
_BESIDE_WEIGHT = 0.35  # against 1 for all the company; more would let grammar pass for meaning
_SMALL = 1_000_000  # words; with fewer, the SVD settles slowly, and more passes cost little
_STRETCH = 250_000


@dataclass(frozen=True)
class Space:
    """Weighted vectors for each id, and a last row of zeros that stands for all later ids."""

    company: Floats  # alike for words that have the same words around them
    before: Floats  # alike for words that the same words follow
    after: Floats  # alike for words that follow the same words


def context_space(corpus: Corpus) -> Space:
    size = int(corpus.sources.words.sum())
    if size < MIN_WORDS:
        aside = " besides repeats and other languages" * bool(len(corpus.sources.aside.edges))
        raise TooLittleTextError(
            f"The corpus has {size:,} words{aside}, and measuring change needs at least "
            f"{MIN_WORDS:,} (a few hundred thousand for useful results). Add more texts."
        )
    uses = corpus.counted_uses
    ids = np.flatnonzero(corpus.is_term & (uses >= MIN_USES))[:MAX_WORDS]
    counts = _cooccurrences(corpus, ids) if len(ids) > 1 else None
    if counts is None or not counts[0].nnz:
        raise TooLittleTextError(
            f"Almost no word occurs {MIN_USES} times beside another, so there are no contexts to "
            "compare. Check that the right column was read as the text."
        )
    report("Learning which words keep company")
    around, following = map(_ppmi, counts)
    passes = 5 if size < _SMALL else 2
    company = _singular_vectors(around, DIMENSIONS, passes)
    before = _singular_vectors(following, BESIDE_DIMENSIONS, passes)
    after = following.T @ (before / np.maximum((before**2).sum(axis=0), 1e-9))

    frequency = uses[ids] / uses[ids].sum()
    weights = COMMON / (COMMON + frequency)

    def centred(vectors: Floats) -> Floats:
        vectors = unit_rows(vectors)
        return vectors - np.average(vectors, axis=0, weights=weights * frequency)

    def by_id(vectors: Floats, weights: Floats) -> Floats:
        table = np.zeros((ids[-1] + 2, vectors.shape[1]), np.float32)
        table[ids] = vectors * weights[:, None]
        return table

    trusted = uses[ids] / (uses[ids] + MIN_USES)  # a rare word's vector is partly noise
    beside = _BESIDE_WEIGHT * COMMON_BESIDE / (COMMON_BESIDE + frequency)
    return Space(
        by_id(centred(company), weights * trusted),
        by_id(unit_rows(centred(before)), beside),
        by_id(unit_rows(centred(after)), beside),
    )


def _cooccurrences(corpus: Corpus, ids: Ints) -> tuple[Any, Any]:
    """Pairs of words within the window, and pairs of a word and the next."""
    row_of = np.full(len(corpus.vocabulary), -1, np.int32)
    row_of[ids] = np.arange(len(ids))
    starts = np.arange(0, len(corpus.tokens), _STRETCH)
    stops = np.minimum(starts + _STRETCH, len(corpus.tokens))
    starts = starts[corpus.sources.aside.overlap(starts, stops) < stops - starts]
    wanted = min(len(starts), MAX_TOKENS // _STRETCH)
    starts = starts[np.linspace(0, len(starts) - 1, wanted).round().astype(int)]
    stretches = (_stretch(corpus, row_of, start) for start in starts.tolist())
    counted = on_cluster_or_threads(partial(_count_pairs, len(ids)), stretches)
    stack: list[Any] = []
    for counts in tracked(counted, "Counting contexts", len(starts)):
        # Adding matrices of like size keeps the merging near linear.
        while stack and stack[-1].nnz <= 1.5 * counts.nnz:
            counts = stack.pop() + counts
        stack.append(counts)
    both = sum(reversed(stack[:-1]), stack[-1])
    upper = both[: len(ids)]
    return upper + upper.T, both[len(ids) :]


def _stretch(corpus: Corpus, row_of: Ints, start: int) -> tuple[Ints, Ints]:
    """The row and the position of each token that counts. Texts are moved far apart."""
    rows = row_of.take(corpus.tokens[start : start + _STRETCH])
    places = np.flatnonzero((rows >= 0) & ~corpus.sources.aside.mask(start, start + len(rows)))
    return rows[places], places + _STRETCH * 2 * corpus.document_at(places + start)


def _count_pairs(size: int, stretch: tuple[Ints, Ints]) -> Any:
    """Above, pairs in the window with the lower row first; below, each word and the next."""
    rows, places = stretch[0].astype(np.int64), stretch[1]
    # One sortable integer holds a pair and its weight.
    keys = [((rows[:-1] + size) << 32 | rows[1:] << 8 | 1)[np.diff(places) == 1]]
    for distance in range(1, WINDOW + 1):
        left, right = rows[:-distance], rows[distance:]
        key = np.minimum(left, right) << 32 | np.maximum(left, right) << 8 | WINDOW + 1 - distance
        keys.append(key[places[distance:] - places[:-distance] < _STRETCH])
    ordered = np.concatenate(keys)
    ordered.sort()
    firsts = np.flatnonzero(np.diff(ordered >> 8, prepend=-1))
    weights = np.add.reduceat(ordered & 0xFF, firsts).astype(np.float32)
    pairs = ordered[firsts]
    row_starts = np.searchsorted(pairs, np.arange(2 * size + 1) << 32).astype(np.int32)
    columns = (pairs >> 8 & 0xFFFFFF).astype(np.int32)
    return scipy.sparse.csr_array((weights, columns, row_starts), shape=(2 * size, size))


def _ppmi(counts: Any) -> Any:
    totals = np.maximum(counts.sum(axis=1), 1)
    smoothed = np.maximum(counts.sum(axis=0), 1) ** 0.75
    counts.data /= np.repeat(totals, np.diff(counts.indptr))
    counts.data *= (smoothed.sum() / smoothed)[counts.indices]
    np.maximum(np.log(counts.data, out=counts.data), 0, out=counts.data)
    counts.eliminate_zeros()
    return counts


def _singular_vectors(matrix: Any, dimensions: int, passes: int) -> Floats:
    """U·√S by randomised SVD (Halko et al. 2011), with the sparse products on all cores."""
    from threadpoolctl import threadpool_limits

    size = matrix.shape[0]
    forward, backward = list(_row_blocks(matrix)), list(_row_blocks(matrix.T.tocsr()))

    def times(blocks: list[Any], dense: Floats) -> Floats:
        return np.concatenate(list(in_threads(lambda block: block @ dense, blocks)))

    # The start is fixed: the space is a property of the corpus, not of the study's seed.
    basis = np.random.default_rng(0).standard_normal((size, dimensions * 8 // 5), np.float32)
    with threadpool_limits(1, "blas"):
        for _ in range(passes):
            basis = _principal(times(backward, _principal(times(forward, basis), 1)), 1)
        return _principal(times(forward, basis), 0.5)[:, :dimensions]


def _principal(columns: Floats, power: float) -> Floats:
    """U·S^(1 − power) of a tall matrix, largest first, through its small Gram matrix."""
    wide = columns.astype(np.float64)
    squares, axes = np.linalg.eigh(wide.T @ wide)
    kept = np.flatnonzero(squares > squares.max(initial=0) * 1e-10)[::-1]
    scaled: Floats = columns @ (axes[:, kept] / squares[kept] ** (power / 2)).astype(np.float32)
    return scaled


def _row_blocks(matrix: Any) -> Iterator[Any]:
    return (matrix[rows] for rows in slices_by_size(np.diff(matrix.indptr), 400_000))
