"""How far apart a study's periods lie, and which words move together."""

import html
from dataclasses import dataclass

import numpy as np
import pandas as pd

from semchange_core.storage.stored import stored
from semchange_core.study.folder import StudyFolder
from semchange_core.study.vectors.store import Words, first_pass, spaces, trained, typical
from semchange_core.vectors import timing
from semchange_core.vectors.alignment import sse

_LISTED = 15
_THIN = 0.6  # of the median period's vocabulary


@dataclass(frozen=True)
class Groups:
    words: pd.DataFrame  # word, period (the first after its step), strength; strongest first
    curves: pd.DataFrame  # group (that period), words, period, similarity
    examined: int

    @property
    def summary(self) -> str:
        if self.words.empty:
            return f"None of the {self.examined:,} common words takes a step that stands out."
        sizes = self.words["period"].value_counts()
        return (
            f"Of {self.examined:,} common words, {len(self.words):,} "
            f"({len(self.words) / self.examined:.1%}) take a step that stands out, most often into "
            f"{sizes.idxmax()}. With little text, chance alone can single out 2% or 3%."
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
        table = self.sse.to_html(index=False, max_rows=30, float_format="{:.3f}".format)
        return f"<p>{html.escape(self.summary)}</p>{table}"


def drift(folder: StudyFolder, protocol: str, dictionary: Words = None) -> Drift:
    errors, sizes = heatmaps(folder, protocol, dictionary), vocabulary(folder, protocol)
    return Drift(in_words(errors, sizes), errors, sizes, groups(folder, protocol))


def in_words(errors: pd.DataFrame, sizes: pd.DataFrame) -> str:
    """What the heatmap of the lowest threshold says."""
    pairs = errors.drop_duplicates(["earlier", "later"])
    steps, pairs = pairs.drop_duplicates("earlier").dropna(subset="sse"), pairs.dropna(subset="sse")

    def widest(rows: pd.DataFrame) -> str:
        row = rows.loc[rows["sse"].idxmax()]
        return f"{row['earlier']} and {row['later']} (error {row['sse']:.2f})"

    if len(pairs) < 2:
        return f"There are two periods to compare, {widest(pairs)}; 0 is alike and 1 unrelated."
    thin = sizes["period"][sizes["words"].between(1, _THIN * sizes["words"].median())]
    caution = f" Little text, as in {', '.join(thin[:3])}, adds to the error." * (len(thin) > 0)
    return (
        f"The periods furthest apart are {widest(pairs)}, and the largest step from one period to "
        f"the next is between {widest(steps)}.{caution}"
    )


@stored("Comparing the periods", version=1, needs=[trained])
def heatmaps(folder: StudyFolder, protocol: str, dictionary: Words = None) -> pd.DataFrame:
    """Min_count, words, earlier, later and sse, for every two periods at each threshold."""
    found = spaces(folder, protocol)
    return sse.by_threshold(found, None if dictionary is None else found.listed(dictionary))


def panels(errors: pd.DataFrame) -> list[pd.DataFrame]:
    """The rows of `heatmaps`, a threshold at a time."""
    return [rows for _, rows in errors.groupby("min_count", dropna=False)]


def vocabulary(folder: StudyFolder, protocol: str) -> pd.DataFrame:
    """By period: the words with a vector, and those of them that are aligned and ranked."""
    found, panel = spaces(folder, protocol), first_pass(folder, protocol).panel
    common = np.zeros_like(found.sizes)
    common[panel.periods] = panel.present.sum(axis=1)
    return pd.DataFrame({"period": found.periods, "words": found.sizes, "common": common})


@stored("Finding words that move together", version=1, needs=[typical])
def groups(folder: StudyFolder, protocol: str) -> Groups:
    found, usual = spaces(folder, protocol), typical(folder, protocol)
    ids = first_pass(folder, protocol).panel.ids
    points = timing.change_points(found, usual, ids)
    words = pd.DataFrame(
        {
            "word": found.names(points["id"].to_numpy()),
            "period": np.array(found.periods)[points["period"]],
            "strength": points["strength"],
        }
    )
    return Groups(words, timing.group_curves(found, usual, points), len(ids))
