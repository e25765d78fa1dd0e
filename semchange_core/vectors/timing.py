"""When words move, from their vectors alone, and what the typical word does meanwhile."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
import pandas as pd

from semchange_core.arrays import Bools, Floats, Ints
from semchange_core.vectors.alignment.generalised import Frame
from semchange_core.vectors.alignment.panel import Panel
from semchange_core.vectors.spaces import Spaces

STABLE_WORDS = 10
_BY_CHANCE = 0.01  # the share of words that would stand out if the scores were normal
_CELLS = 2_000_000  # numbers in memory at a time
_ROUNDING = 1e-4  # squared distances below this are rounding error


@dataclass(frozen=True, eq=False)
class Typical:
    """What the common words do in the shared space: the backdrop for any one word."""

    frame: Frame
    similarity: Floats  # by layer and layer, the mean cosine of a word with itself
    stable: Ints  # by reference layer, the ids that stay most like themselves
    scatter: float  # the median word's variance around its two segments
    level: Floats  # by cut, the median word's log ratio of step to scatter
    spread: float  # how widely those ratios vary

    @classmethod
    def of(cls, spaces: Spaces, panel: Panel, frame: Frame) -> Typical:
        layers = len(panel.periods)
        products, likeness, splits = np.zeros((layers, layers)), [], []
        for turned, present in _blocks(spaces, frame, panel.ids):
            flat = turned.reshape(layers, -1)
            products += flat @ flat.T
            others = np.einsum("tij,ij->ti", turned, turned.sum(axis=0)) - 1
            likeness.append(np.where(present, others / (present.sum(axis=0) - 1), -np.inf))
            splits.append(_splits(turned, present))
        steps, scatters, freedom = (np.concatenate(p, axis=-1) for p in zip(*splits, strict=True))
        steady = np.concatenate(likeness, axis=1)
        if spaces.counts is not None:
            # A rare word looks stable when training has hardly touched it.
            uses = spaces.counts[:, panel.ids].sum(axis=0)
            steady[:, uses < np.median(uses)] = -np.inf
        scatter = float(np.nanmedian(scatters / np.maximum(freedom, 1))) + _ROUNDING
        ratios = _ratios(steps, scatters, freedom, scatter)
        level = pd.DataFrame(ratios).median(axis=1).to_numpy()
        weights = panel.present.astype(np.float32)
        shared = weights @ weights.T
        return cls(
            frame=frame,
            similarity=np.clip(products / np.where(shared > 0, shared, np.nan), -1, 1),
            stable=panel.ids[np.argsort(-steady, axis=1, kind="stable")[:, :STABLE_WORDS]],
            scatter=scatter,
            level=level,
            spread=max(1.4826 * float(np.nanmedian(np.abs(ratios - level[:, None]))), 0.05),
        )


def change_points(spaces: Spaces, typical: Typical, ids: Ints) -> pd.DataFrame:
    """The words whose vectors take a step that stands out from other words', strongest first.

    A cut splits a word's vectors into an earlier and a later segment. The step between their
    means, over the scatter within them, is set against the typical word's at that cut.
    Columns: id, period (the first after the step) and strength (in robust standard deviations).
    """
    ratios = np.concatenate(
        [_ratios(*_splits(*b), typical.scatter) for b in _blocks(spaces, typical.frame, ids)], 1
    )
    scores = np.nan_to_num((ratios - typical.level[:, None]) / typical.spread, nan=-np.inf)
    table = pd.DataFrame(
        {
            "id": ids,
            "period": typical.frame.periods[scores.argmax(axis=0) + 1],
            "strength": scores.max(axis=0),
        }
    )
    clear = table["strength"] >= NormalDist().inv_cdf(1 - _BY_CHANCE / len(scores))
    return table[clear].sort_values("strength", ascending=False, kind="stable", ignore_index=True)


def group_curves(spaces: Spaces, typical: Typical, points: pd.DataFrame) -> pd.DataFrame:
    """For the words that share a change point: mean similarity to their own vectors before it."""
    periods, rows = typical.frame.periods, []
    for period, group in points.groupby("period"):
        before = periods < period
        sums, counts = np.zeros((2, len(periods)))
        for turned, present in _blocks(spaces, typical.frame, group["id"].to_numpy()):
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


def _splits(turned: Floats, present: Bools) -> tuple[Floats, Floats, Ints]:
    """By cut and word, the sums of squares between and within the segments; NaN at a gap."""
    sums, counts = turned.cumsum(axis=0), present.cumsum(axis=0)
    valid = present[1:] & (counts[:-1] > 0)
    earlier, later = np.maximum(counts[:-1], 1), np.maximum(counts[-1] - counts[:-1], 1)
    overall = (sums[-1] ** 2).sum(axis=1) / np.maximum(counts[-1], 1)
    held = (sums[:-1] ** 2).sum(axis=2) / earlier + ((sums[-1] - sums[:-1]) ** 2).sum(2) / later
    held = np.where(valid, held, np.nan)
    freedom = np.maximum(counts[-1] - 2, 0)
    return np.maximum(held - overall, 0), np.maximum(counts[-1] - held, 0), freedom


def _ratios(steps: Floats, scatters: Floats, freedom: Ints, typical: float) -> Floats:
    """Few periods say little of a word's scatter, so the typical word's counts as one more."""
    return np.asarray(np.log((steps + _ROUNDING) * (freedom + 1) / (scatters + typical)))
