"""Finding texts that repeat an earlier one, exactly or nearly."""

import numpy as np

from semchange_core.arrays import Ints, scrambled, slices_by_size
from semchange_core.parallel import in_threads

RUN = 4  # texts are compared by their runs of this many tokens
MIN_TOKENS = 12  # shorter texts can agree by chance
MIN_OVERLAP = 0.5  # Jaccard; one wrong token in twenty leaves about 0.7
_HASHES = 16


def find_repeats(tokens: Ints, bounds: Ints) -> Ints:
    """For each document, the first earlier one that it nearly equals, or -1.

    MinHash proposes pairs, and their real overlap decides.
    """
    sizes = np.diff(bounds)
    signatures = np.concatenate(
        list(
            in_threads(
                lambda rows: _signatures(tokens, bounds[rows.start : rows.stop + 1]),
                slices_by_size(sizes, 200_000),
            )
        )
    )
    long = np.flatnonzero(sizes >= MIN_TOKENS)
    proposed = []
    for band in signatures[long].view(np.uint64).T:
        _, first, group = np.unique(band, return_index=True, return_inverse=True)
        later = np.flatnonzero(first[group] != np.arange(len(long)))
        proposed.append(np.column_stack([long[later], long[first[group[later]]]]))
    pairs = np.unique(np.concatenate(proposed), axis=0)
    agreement = (signatures[pairs[:, 0]] == signatures[pairs[:, 1]]).mean(axis=1)

    repeat_of = np.full(len(sizes), -1)
    for later, earlier in pairs[agreement >= MIN_OVERLAP / 2].tolist():
        first_text, second_text = (
            tokens[bounds[row] : bounds[row + 1]] for row in (earlier, later)
        )
        if repeat_of[later] < 0 and _overlap(first_text, second_text) >= MIN_OVERLAP:
            repeat_of[later] = earlier if repeat_of[earlier] < 0 else repeat_of[earlier]
    return repeat_of


def _runs(tokens: Ints) -> Ints:
    """A hash of the run that starts at each token; the last few are not whole."""
    mixed = scrambled(tokens)
    runs = mixed.copy()
    for step in range(1, RUN):
        runs *= np.uint64(0x100000001B3)
        runs[:-step] += mixed[step:]
    return runs


def _signatures(tokens: Ints, bounds: Ints) -> Ints:
    runs = (_runs(tokens[bounds[0] : bounds[-1]]) >> np.uint64(32)).astype(np.uint32)
    # Even segments hold a document's whole runs; odd ones straddle two documents.
    edges = np.column_stack([bounds[:-1], np.maximum(bounds[:-1], bounds[1:] - RUN + 1)])
    runs = np.append(runs, np.uint32(0))
    multipliers = scrambled(np.arange(_HASHES)).astype(np.uint32) | np.uint32(1)
    return np.column_stack(
        [np.minimum.reduceat(runs * odd, edges.ravel() - bounds[0])[::2] for odd in multipliers]
    )


def _overlap(first: Ints, second: Ints) -> float:
    if np.array_equal(first, second):
        return 1.0
    ours, theirs = (set(_runs(text)[: 1 - RUN].tolist()) for text in (first, second))
    return len(ours & theirs) / len(ours | theirs)
