"""Known answers, placed among the words that are ranked."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd
import scipy

from semchange_core.arrays import Floats, Ints
from semchange_core.errors import TooLittleTextError
from semchange_core.phrasing import some_of
from semchange_core.vectors.alignment.panel import Panel
from semchange_core.vectors.bench.labels import Labels
from semchange_core.vectors.bench.mu_rank import Truth
from semchange_core.vectors.spaces import Spaces

_FEWEST_GRADED = 3


@dataclass(frozen=True, eq=False)
class Answers:
    """Steps are scored on the common words, and the ranking over all periods on all it ranks."""

    common: pd.Index  # by place
    truth: Truth
    ranked: pd.Index
    changed: Ints  # among `ranked`, as `graded` is
    graded: Ints
    grades: Floats
    labelled: tuple[str, ...]

    @classmethod
    def of(
        cls, spaces: Spaces, panel: Panel, known: Labels | pd.DataFrame, ids: Ints | None = None
    ) -> Answers:
        """From labels, or from planted words, each of which is sought only at its onset.

        `ids` are the ranked words, if those are more than the common ones.
        """
        common = pd.Index(spaces.names(panel.ids))
        ranked = common if ids is None else pd.Index(spaces.names(ids))
        labels = known if isinstance(known, Labels) else Labels.of(known["word"])
        is_changed = pd.Index(labels.words).isin(labels.changed)
        places, rows = (words.get_indexer(list(labels.words)) for words in (common, ranked))
        if not (is_changed & (rows >= 0)).any():
            raise TooLittleTextError(
                f"None of the changed words ({some_of(labels.changed, 5)}) is among the "
                f"{len(ranked):,} words that have vectors in the periods compared. Check their "
                "spelling, or build with wider periods or a lower minimum count."
            )
        in_steps = is_changed & (places >= 0)
        sought = panel.present[:-1, places[in_steps]] & panel.present[1:, places[in_steps]]
        if not isinstance(known, Labels):
            onsets = known["onset"].to_numpy()[in_steps]
            sought &= (panel.periods[:-1, None] < onsets) & (onsets <= panel.periods[1:, None])
        truth, graded = Truth(places[in_steps], sought), (rows >= 0) & labels.is_graded
        changed, grades = rows[is_changed & (rows >= 0)], np.array(labels.scores)[graded]
        return cls(common, truth, ranked, changed, rows[graded], grades, labels.words)

    @property
    def missing(self) -> list[str]:
        return [word for word in self.labelled if word not in self.ranked]

    def spearman(self, scores: Floats) -> float:
        own = scores[self.graded]
        if len(own) < _FEWEST_GRADED or len(set(own)) == 1 or len(set(self.grades)) == 1:
            return np.nan
        return float(scipy.stats.spearmanr(own, self.grades).statistic)
