"""How far apart every two periods lie: the error that the best alignment leaves."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations_with_replacement, product

import numpy as np
import pandas as pd

from semchange_core.arrays import Bools, Floats, Ints
from semchange_core.parallel import in_threads
from semchange_core.progress import tracked
from semchange_core.vectors.alignment.panel import FEWEST_WORDS, Panel
from semchange_core.vectors.spaces import Spaces

# Multiples of the minimum count: the paper's, and then closer ones for smaller corpora.
_LADDERS = ((1, 10, 100), (1, 3, 10), (1, 2, 4), (1, 2))
_ROWS, _COLUMNS = 6000, 1600  # of one matrix product


def by_threshold(
    spaces: Spaces, allowed: Bools | None = None, dealt: Spaces | None = None
) -> pd.DataFrame:
    """Min_count, words, earlier, later and sse. Vectors without counts have one threshold.

    `dealt` are the vectors of periods that differ by chance alone. They add `noise`, their error
    on the same words, and `beyond_noise`: how far the error lies on the way from that to 1.
    """
    panel = Panel.of(spaces, allowed=allowed)
    earlier, later = np.triu_indices(len(panel.periods), 1)
    labels, tables = np.array(spaces.periods)[panel.periods], []
    for least, places in _thresholds(spaces, panel):
        table = pd.DataFrame(
            {
                "min_count": pd.array([least] * len(later), "Int64"),
                "words": len(places),
                "earlier": labels[earlier],
                "later": labels[later],
                "sse": sse_matrix(panel.narrowed(places))[earlier, later],
            }
        )
        if dealt is not None:
            same_words = dealt.listed(spaces.names(panel.ids[places]))
            noise = sse_matrix(Panel.of(dealt, panel.periods.tolist(), same_words))[earlier, later]
            table["noise"] = noise
            table["beyond_noise"] = ((table["sse"] - noise) / (1 - noise)).clip(lower=0)
        tables.append(table)
    return pd.concat(tables, ignore_index=True)


def _thresholds(spaces: Spaces, panel: Panel) -> list[tuple[int | None, Ints]]:
    if spaces.counts is not None and (least := spaces.threshold):
        counts = spaces.counts[np.ix_(panel.periods, panel.ids)]
        rarest = np.where(panel.present, counts, np.inf).min(axis=0)
        for ladder in _LADDERS:
            # With few words to each dimension, a rotation fits anything.
            if (rarest >= least * ladder[-1]).sum() > 2 * spaces.dimensions:
                return [(least * step, np.flatnonzero(rarest >= least * step)) for step in ladder]
    return [(spaces.threshold, np.arange(len(panel.ids)))]


def sse_matrix(panel: Panel) -> Floats:
    """By layer and layer, 1 - (sum of singular values)² of the centred, unit-norm matrices.

    This is the disparity of `scipy.spatial.procrustes`, or NaN where too few words are shared.
    """
    layers, weights = len(panel.periods), panel.present.astype(np.float32)
    counts = weights @ weights.T
    # Entry [a, b] is about layer a, over the words that layer b has too.
    sums = (weights[:1] if panel.is_complete else weights) @ panel.vectors
    sums = np.broadcast_to(sums, (layers, layers, sums.shape[2])).astype(np.float64)
    spreads = panel.squares.astype(np.float64) @ weights.T
    spreads -= (sums**2).sum(axis=2) / np.maximum(counts, 1)

    def fit(pair: tuple[int, int, Floats]) -> tuple[int, int, float]:
        one, other, products = pair
        centred = products - np.outer(sums[one, other], sums[other, one]) / max(
            counts[one, other], 1
        )
        # The singular values, by a route that takes half the time.
        return one, other, np.sqrt(np.maximum(np.linalg.eigvalsh(centred @ centred.T), 0)).sum()

    fits = np.zeros((layers, layers))
    for one, other, value in in_threads(fit, _cross_products(panel.vectors)):
        fits[one, other] = fits[other, one] = value
    scale = spreads * spreads.T
    errors = 1 - fits**2 / np.where((counts >= FEWEST_WORDS) & (scale > 0), scale, np.nan)
    np.fill_diagonal(errors, 0)
    return np.asarray(np.clip(errors, 0, 1))


def _cross_products(vectors: Floats) -> Iterator[tuple[int, int, Floats]]:
    """Of every two layers. Many layers side by side multiply faster than two at a time."""
    layers, words, size = vectors.shape
    width = max(1, _COLUMNS // size)
    tiles = [range(start, min(start + width, layers)) for start in range(0, layers, width)]

    def multiply(ones: range, others: range, start: int) -> Floats:
        rows = slice(start, start + _ROWS)
        left = np.hstack([vectors[layer, rows] for layer in ones])
        right = left if ones == others else np.hstack([vectors[layer, rows] for layer in others])
        return np.asarray(left.T @ right)

    jobs = list(combinations_with_replacement(tiles, 2))
    for ones, others in tracked(jobs, "Comparing the periods", len(jobs)):
        total = sum(in_threads(partial(multiply, ones, others), range(0, words, _ROWS)))
        blocks = np.reshape(total, (len(ones), size, len(others), size))
        for one, other in product(ones, others):
            if one < other:
                yield one, other, blocks[one - ones.start, :, other - others.start]
