"""What the typical word does through time, and what words with one turning point do."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from semchange_core.arrays import Bools, Floats, Ints
from semchange_core.vectors.alignment.generalised import Frame
from semchange_core.vectors.alignment.panel import Panel
from semchange_core.vectors.spaces import Spaces

STABLE_WORDS = 10
_CELLS = 2_000_000  # numbers in memory at a time


@dataclass(frozen=True, eq=False)
class Typical:
    """What the common words do in the shared space: the backdrop for any one word."""

    frame: Frame
    similarity: Floats  # by layer and layer, the mean cosine of a word with itself
    stable: Ints  # by reference layer, the ids that stay most like themselves

    @classmethod
    def of(cls, spaces: Spaces, panel: Panel, frame: Frame) -> Typical:
        layers = len(panel.periods)
        products, likeness = np.zeros((layers, layers)), []
        for turned, present in _blocks(spaces, frame, panel.ids):
            flat = turned.reshape(layers, -1)
            products += flat @ flat.T
            others = np.einsum("tij,ij->ti", turned, turned.sum(axis=0)) - 1
            likeness.append(np.where(present, others / (present.sum(axis=0) - 1), -np.inf))
        steady = np.concatenate(likeness, axis=1)
        if spaces.counts is not None:
            # A rare word looks stable when training has hardly touched it.
            uses = spaces.counts[:, panel.ids].sum(axis=0)
            steady[:, uses < np.median(uses)] = -np.inf
        weights = panel.present.astype(np.float32)
        shared = weights @ weights.T
        return cls(
            frame=frame,
            similarity=np.clip(products / np.where(shared > 0, shared, np.nan), -1, 1),
            stable=panel.ids[np.argsort(-steady, axis=1, kind="stable")[:, :STABLE_WORDS]],
        )


def group_curves(spaces: Spaces, frame: Frame, points: pd.DataFrame) -> pd.DataFrame:
    """For the words that share a turning point: mean similarity to their own vectors before it."""
    periods, rows = frame.periods, []
    for period, group in points.groupby("period"):
        before = periods < period
        sums, counts = np.zeros((2, len(periods)))
        for turned, present in _blocks(spaces, frame, group["id"].to_numpy()):
            # A vector is not compared with itself, which would make a step out of nothing.
            others = present[before].sum(axis=0) - before[:, None]
            cosines = np.einsum("tij,ij->ti", turned, turned[before].sum(axis=0)) - before[:, None]
            means = np.where(others > 0, cosines / np.maximum(others, 1), 1)
            sums += (means * present).sum(axis=1)
            counts += present.sum(axis=1)
        rows += [
            (spaces.periods[period], len(group), spaces.periods[when], value)
            for when, value in zip(periods, sums / np.where(counts, counts, np.nan), strict=True)
        ]
    return pd.DataFrame(rows, columns=["group", "words", "period", "similarity"])


def _blocks(spaces: Spaces, frame: Frame, ids: Ints) -> Iterator[tuple[Floats, Bools]]:
    size = max(1, _CELLS // (len(frame.periods) * spaces.dimensions))
    for start in range(0, len(ids), size):
        rows = spaces.rows[np.ix_(frame.periods, ids[start : start + size])]
        yield frame.directions(spaces.vectors[rows], rows >= 0), rows >= 0
