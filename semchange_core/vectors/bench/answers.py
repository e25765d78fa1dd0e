"""Known answers, placed among the words that the periods have in common."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd
import scipy

from semchange_core.arrays import Floats, Ints
from semchange_core.errors import TooLittleTextError
from semchange_core.vectors.alignment.panel import Panel
from semchange_core.vectors.bench.labels import Labels
from semchange_core.vectors.bench.mu_rank import Truth
from semchange_core.vectors.spaces import Spaces

_FEWEST_GRADED = 3


@dataclass(frozen=True, eq=False)
class Answers:
    words: pd.Index  # the common words, by place
    truth: Truth
    graded: Ints  # the places of words with a graded score
    grades: Floats
    missing: list[str]  # labelled words that are not among the common ones

    @classmethod
    def of(cls, spaces: Spaces, panel: Panel, known: Labels | pd.DataFrame) -> Answers:
        """From labels, or from planted words, each of which is sought only at its onset."""
        words = pd.Index(spaces.names(panel.ids))
        labels = known if isinstance(known, Labels) else Labels.of(known["word"])
        places = words.get_indexer(list(labels.words))
        found = places >= 0
        changed = found & pd.Index(labels.words).isin(labels.changed)
        if not changed.any():
            raise TooLittleTextError(
                f"None of the changed words ({', '.join(labels.changed[:5])}"
                f"{', …' * (len(labels.changed) > 5)}) is among the {len(words):,} words that "
                "have vectors in the periods compared. Check their spelling, or build with wider "
                "periods or a lower minimum count."
            )
        sought = panel.present[:-1, places[changed]] & panel.present[1:, places[changed]]
        if not isinstance(known, Labels):
            onsets = known["onset"].to_numpy()[changed]
            sought &= (panel.periods[:-1, None] < onsets) & (onsets <= panel.periods[1:, None])
        graded = found & labels.is_graded
        return cls(
            words,
            Truth(places[changed], sought),
            places[graded],
            np.array(labels.scores)[graded],
            [word for word, has in zip(labels.words, found, strict=True) if not has],
        )

    def scores_in(self, ranking: pd.DataFrame) -> Floats:
        """Another measure's scores by place. A word that it could not score comes last."""
        scores = ranking.set_index("word")["score"].reindex(self.words)
        return np.asarray(scores.fillna(-np.inf), float)

    def spearman(self, scores: Floats) -> float:
        own = scores[self.graded]
        if len(own) < _FEWEST_GRADED or len(set(own)) == 1 or len(set(self.grades)) == 1:
            return np.nan
        return float(scipy.stats.spearmanr(own, self.grades).statistic)
