"""How far apart every two periods lie: the error that the best alignment leaves."""

import numpy as np
import pandas as pd

from semchange_core.alignment.panel import FEWEST_WORDS, Panel
from semchange_core.arrays import Bools, Floats, Ints
from semchange_core.parallel import in_threads
from semchange_core.progress import tracked
from semchange_core.vectors.spaces import Spaces

# Multiples of the minimum count: the paper's, and then closer ones for smaller corpora.
_LADDERS = ((1, 10, 100), (1, 3, 10), (1, 2, 4), (1, 2))


def by_threshold(spaces: Spaces, allowed: Bools | None = None) -> pd.DataFrame:
    """Min_count, words, earlier, later and sse. Vectors without counts have one threshold."""
    panel = Panel.of(spaces, allowed=allowed)
    earlier, later = np.triu_indices(len(panel.periods), 1)
    labels = np.array(spaces.periods)[panel.periods]
    tables = [
        pd.DataFrame(
            {
                "min_count": pd.array([least] * len(later), "Int64"),
                "words": len(places),
                "earlier": labels[earlier],
                "later": labels[later],
                "sse": sse_matrix(panel.narrowed(places))[earlier, later],
            }
        )
        for least, places in _thresholds(spaces, panel)
    ]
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
    vectors, layers = panel.vectors, len(panel.periods)
    weights = panel.present.astype(np.float32)
    counts = weights @ weights.T
    # Entry [a, b] is about layer a, over the words that layer b has too.
    sums = weights @ vectors
    spreads = panel.squares.astype(np.float64) @ weights.T
    spreads -= (sums.astype(np.float64) ** 2).sum(axis=2) / np.maximum(counts, 1)

    def against_earlier(later: int) -> Floats:
        covariances = (vectors[later].T @ vectors[:later]).astype(np.float64)
        centres = sums[:later, later] / np.maximum(counts[later, :later, None], 1)
        covariances -= sums[later, :later, :, None] * centres[:, None, :]
        # The singular values, by a route that takes half the time.
        squares = np.linalg.eigvalsh(covariances @ covariances.transpose(0, 2, 1))
        return np.asarray(np.sqrt(np.maximum(squares, 0)).sum(axis=1))

    fits = np.zeros((layers, layers))
    order = range(layers - 1, 0, -1)
    rows = tracked(in_threads(against_earlier, order), "Comparing the periods", len(order))
    for later, row in zip(order, rows, strict=True):
        fits[later, :later] = fits[:later, later] = row
    scale = spreads * spreads.T
    errors = 1 - fits**2 / np.where((counts >= FEWEST_WORDS) & (scale > 0), scale, np.nan)
    np.fill_diagonal(errors, 0)
    return np.asarray(np.clip(errors, 0, 1))
