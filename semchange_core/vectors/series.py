"""One word through time: its neighbours, its similarities and its path.

Series have a row for every period, with NaN where a word has no vector.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from semchange_core.arrays import Floats, Ints
from semchange_core.errors import WordError
from semchange_core.vectors.alignment.generalised import Frame
from semchange_core.vectors.spaces import Spaces
from semchange_core.vectors.timing import Typical

SHIFT_NEIGHBOURS, OLD_NEIGHBOURS = 5, 100
_LANDMARK_PERIODS, _LANDMARKS = 8, 2


@dataclass(frozen=True)
class Trajectory:
    points: pd.DataFrame  # word, period, x, y, is_neighbour
    shown: float  # the share of the points' variance that the two dimensions hold


def neighbours(spaces: Spaces, word: int, topn: int = 10) -> pd.DataFrame:
    periods = spaces.periods_of(word)
    ids, cosines = zip(*(spaces.nearest(word, period, topn) for period in periods), strict=True)
    return pd.DataFrame(
        {
            "period": np.repeat(np.array(spaces.periods)[periods], list(map(len, ids))),
            "neighbour": spaces.names(np.concatenate(ids)),
            "similarity": np.concatenate(cosines).astype(float),
        }
    )


def side_by_side(neighbours: pd.DataFrame) -> pd.DataFrame:
    """A row a period, with its neighbours in one cell."""
    joined = neighbours.groupby("period", sort=False)["neighbour"].agg(", ".join)
    return joined.reset_index(name="neighbours")


def ends(spaces: Spaces, word: int) -> tuple[int, int]:
    """The first and the last period in which a word has a vector."""
    periods = spaces.periods_of(word)
    if len(periods) < 2:
        raise WordError(
            f"“{spaces.names(np.array([word]))[0]}” has a vector only in "
            f"{spaces.periods[periods[0]]}, so there is nothing to compare it with."
        )
    return int(periods[0]), int(periods[-1])


def shifts(spaces: Spaces, word: int) -> pd.DataFrame:
    """The nearest words at each end, of those that both ends have, and cos(last) - cos(first)."""
    first, last = ends(spaces, word)
    old = spaces.nearest(word, first, SHIFT_NEIGHBOURS, also_in=last)[0]
    new = spaces.nearest(word, last, SHIFT_NEIGHBOURS, also_in=first)[0]
    ids = pd.unique(np.concatenate([old, new]))
    before, after = spaces.similarities(word, ids)[[first, last]].astype(float)
    side = np.where(np.isin(ids, old), np.where(np.isin(ids, new), "both", "old"), "new")
    return pd.DataFrame(
        {
            "neighbour": spaces.names(ids),
            "side": side,
            "first": before,
            "last": after,
            "shift": after - before,
        }
    )


def similarity_series(
    spaces: Spaces, word: int, shifted: pd.DataFrame, added: Sequence[int] = ()
) -> pd.DataFrame:
    """To the neighbours in `shifts` and to added words. Kind is old, new, both or added."""
    kinds = dict(zip(map(spaces.find, shifted["neighbour"]), shifted["side"], strict=True))
    kinds |= dict.fromkeys(added, "added")
    ids = np.array(list(kinds), int)
    return _long(spaces, spaces.similarities(word, ids), spaces.names(ids), list(kinds.values()))


def distance_from_old_neighbours(spaces: Spaces, word: int) -> pd.DataFrame:
    """Mean cosine distance to the first period's neighbours, and its three-period average.

    The neighbours come from the words that every period with this word has, where those are
    enough, so that the curve cannot move merely because its members do.
    """
    periods = spaces.periods_of(word)
    ranked = spaces.nearest(word, periods[0], int(spaces.sizes.max()))[0]
    lasting = ranked[(spaces.rows[periods][:, ranked] >= 0).all(axis=0)]
    old = (lasting if len(lasting) >= min(len(ranked) / 10, 1000) else ranked)[:OLD_NEIGHBOURS]
    distances = pd.DataFrame(1 - spaces.similarities(word, old).astype(float))
    mean = distances.mean(axis=1)
    return pd.DataFrame(
        {
            "period": spaces.periods,
            "distance": mean,
            "moving_average": mean.rolling(3, 1, center=True).mean().where(mean.notna()),
            "neighbours": distances.count(axis=1),
        }
    )


def directions(spaces: Spaces, frame: Frame, ids: Ints) -> Floats:
    """By period and word, unit vectors in the shared space; NaN where a word is absent."""
    rows = spaces.rows[np.ix_(frame.periods, ids)]
    turned = np.full((len(spaces.periods), len(ids), spaces.dimensions), np.nan)
    turned[frame.periods] = frame.directions(spaces.vectors[rows], rows >= 0)
    turned[spaces.rows[:, ids] < 0] = np.nan
    return turned


def self_similarity(spaces: Spaces, typical: Typical, word: int, reference: int) -> pd.DataFrame:
    """Each word's cosine with its own vector of the reference period.

    Kind is word, stable (the words that stay most like themselves) or mean (of all common words).
    """
    periods = typical.frame.periods
    layer = int(np.searchsorted(periods, reference))
    ids = np.array([word, *typical.stable[layer][typical.stable[layer] != word]])
    turned = directions(spaces, typical.frame, ids)
    mean = np.full(len(spaces.periods), np.nan)
    mean[periods] = typical.similarity[layer]
    cosines = np.column_stack([np.clip((turned * turned[reference]).sum(axis=2), -1, 1), mean])
    kinds = ["word", *["stable"] * (len(ids) - 1), "mean"]
    return _long(spaces, cosines, [*spaces.names(ids), "mean of all words"], kinds)


def trajectory(spaces: Spaces, frame: Frame, word: int) -> Trajectory:
    """The word's path among neighbours from along the way, on their two principal axes."""
    ends(spaces, word)
    periods = spaces.periods_of(word)
    stops = np.unique(np.linspace(0, len(periods) - 1, _LANDMARK_PERIODS).round().astype(int))
    landmarks: dict[int, int] = {}
    for period in periods[stops]:
        for neighbour in spaces.nearest(word, period, _LANDMARKS)[0]:
            landmarks.setdefault(neighbour, period)
    ids = np.array([word, *landmarks])
    columns = np.append(np.zeros_like(periods), np.arange(1, len(ids)))
    when = np.append(periods, list(landmarks.values())).astype(int)
    points = directions(spaces, frame, ids)[when, columns]
    points -= points.mean(axis=0)
    _, strengths, axes = np.linalg.svd(points, full_matrices=False)
    flat = points @ axes[:2].T
    flat *= np.where(flat[len(periods) - 1] < flat[0], -1, 1)  # time runs rightwards and up
    table = pd.DataFrame(
        {
            "word": spaces.names(ids[columns]),
            "period": np.array(spaces.periods)[when],
            "x": flat[:, 0],
            "y": flat[:, -1],
            "is_neighbour": columns > 0,
        }
    )
    return Trajectory(table, float((strengths[:2] ** 2).sum() / max((strengths**2).sum(), 1e-30)))


def _long(
    spaces: Spaces, cosines: Floats, words: Sequence[str], kinds: Sequence[str]
) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "word": np.repeat(np.array(words, object), len(spaces.periods)),
            "kind": np.repeat(np.array(kinds, object), len(spaces.periods)),
            "period": list(spaces.periods) * len(words),
            "similarity": cosines.T.ravel().astype(float),
        }
    )
