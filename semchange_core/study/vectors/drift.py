"""How far apart a study's periods lie, and which words move together."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from semchange_core.phrasing import for_notebook
from semchange_core.storage.queue import Lane
from semchange_core.storage.stored import stored
from semchange_core.study.folder import StudyFolder
from semchange_core.study.vectors import aligned, store
from semchange_core.study.vectors.store import Words
from semchange_core.vectors import timing
from semchange_core.vectors.alignment import sse
from semchange_core.vectors.noise import dealt_at_random
from semchange_core.vectors.options import VectorOptions
from semchange_core.vectors.spaces import Spaces
from semchange_core.vectors.turning import STANDS_OUT

_LISTED = 15
_THIN = 0.6  # of the median period's vocabulary
_SLIGHT = 0.1  # beyond noise


@dataclass(frozen=True)
class Groups:
    words: pd.DataFrame  # word, period (its turning point), strength (its score); strongest first
    curves: pd.DataFrame  # group (that period), words, period, similarity
    examined: int

    @property
    def summary(self) -> str:
        if self.words.empty:
            return f"None of the {self.examined:,} ranked words takes a turn that stands out."
        sizes = self.words["period"].value_counts()
        return (
            f"Of {self.examined:,} ranked words, {len(self.words):,} "
            f"({len(self.words) / self.examined:.1%}) score {STANDS_OUT:.0f} or more, and most "
            f"often turn in {sizes.idxmax()}. Chance alone singles out about 1%."
        )

    @property
    def listed(self) -> pd.DataFrame:
        """A row a group, in time order: period, count and its clearest words."""
        words = self.words.groupby("period")["word"]
        table = words.agg(count="size", words=lambda own: ", ".join(own[:_LISTED]))
        return table.loc[self.curves["group"].unique()].reset_index()


@dataclass(frozen=True)
class Drift:
    summary: str
    sse: pd.DataFrame  # as `heatmaps`
    vocabulary: pd.DataFrame
    groups: Groups

    def _repr_html_(self) -> str:
        return for_notebook([self.summary], self.sse)


def drift(
    folder: StudyFolder, protocol: str, dictionary: Words = None, noise: bool = False
) -> Drift:
    if noise:
        _dealt_vectors(folder, protocol)  # so that a dashboard queues this as training
    errors, sizes = heatmaps(folder, protocol, dictionary, noise), vocabulary(folder, protocol)
    return Drift(in_words(errors, sizes), errors, sizes, groups(folder, protocol))


def in_words(errors: pd.DataFrame, sizes: pd.DataFrame) -> str:
    """What the heatmap of the lowest threshold says."""
    has_noise = "noise" in errors
    measure = "beyond_noise" if has_noise else "sse"
    pairs = errors.drop_duplicates(["earlier", "later"])
    steps, pairs = (
        rows.dropna(subset=measure) for rows in (pairs.drop_duplicates("earlier"), pairs)
    )

    def widest(rows: pd.DataFrame) -> str:
        row = rows.loc[rows[measure].idxmax()]
        noise = f", where noise alone gives {row['noise']:.2f}" if has_noise else ""
        return f"{row['earlier']} and {row['later']} (error {row['sse']:.2f}{noise})"

    if has_noise and pairs[measure].max() < _SLIGHT:
        return (
            f"No two periods lie much further apart than noise puts them, not even {widest(pairs)}."
        )
    if len(pairs) < 2:
        return f"There are two periods to compare, {widest(pairs)}; 0 is alike and 1 unrelated."
    if has_noise:
        return (
            f"Beyond noise, the periods furthest apart are {widest(pairs)}, and the largest step "
            f"from one period to the next is between {widest(steps)}."
        )
    thin = sizes["period"][sizes["words"].between(1, _THIN * sizes["words"].median())]
    caution = f" Little text, as in {', '.join(thin[:3])}, gives a large error without any change."
    return (
        f"The periods furthest apart are {widest(pairs)}, and the largest step from one period to "
        f"the next is between {widest(steps)}.{caution * (len(thin) > 0)}"
    )


@stored("Measuring the noise", version=1, needs=[store.trained], lane=Lane.TRAINING)
def _dealt_vectors(folder: StudyFolder, protocol: str) -> Spaces:
    dealt = dealt_at_random(folder.corpus, folder.seed)
    return store.train_in(folder, dealt, protocol, "dealt at random")


@stored("Comparing the periods", version=1, needs=[store.trained, _dealt_vectors])
def heatmaps(
    folder: StudyFolder, protocol: str, dictionary: Words = None, noise: bool = False
) -> pd.DataFrame:
    """A row for every two periods at each threshold. For `noise`, vectors are trained again."""
    found = store.spaces(folder, protocol)
    allowed = None if dictionary is None else found.listed(dictionary)
    return sse.by_threshold(found, allowed, _dealt_vectors(folder, protocol) if noise else None)


def panels(errors: pd.DataFrame) -> list[pd.DataFrame]:
    """The rows of `heatmaps`, a threshold at a time."""
    return [rows for _, rows in errors.groupby("min_count", dropna=False)]


def vocabulary(folder: StudyFolder, protocol: str) -> pd.DataFrame:
    """By period: the words with a vector, and those of them that the alignment is learned on."""
    found, panel = store.spaces(folder, protocol), aligned.first_pass(folder, protocol).panel
    common = np.zeros_like(found.sizes)
    common[panel.periods] = panel.present.sum(axis=1)
    return pd.DataFrame({"period": found.periods, "words": found.sizes, "common": common})


@stored("Finding words that move together", version=2, needs=[aligned.frame])
def groups(folder: StudyFolder, protocol: str) -> Groups:
    found, turns = (
        store.spaces(folder, protocol),
        aligned.turns(folder, VectorOptions(protocol=protocol)),
    )
    clear = np.argsort(-turns.scores, kind="stable")[: (turns.scores >= STANDS_OUT).sum()]
    points = pd.DataFrame({"id": turns.ids[clear], "period": turns.periods[clear]})
    words = pd.DataFrame(
        {
            "word": found.names(turns.ids[clear]),
            "period": np.array(found.periods)[points["period"]],
            "strength": turns.scores[clear],
        }
    )
    curves = timing.group_curves(found, aligned.frame(folder, protocol), points)
    return Groups(words, curves, len(turns.ids))
