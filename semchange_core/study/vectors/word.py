"""One word's vectors through time."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from semchange_core.change.question import Question
from semchange_core.corpus.selection import Selection
from semchange_core.corpus.store import find_period
from semchange_core.errors import WordError
from semchange_core.phrasing import some_of
from semchange_core.study.folder import StudyFolder
from semchange_core.study.vectors import aligned, store
from semchange_core.study.vectors.ranking import METHODS, rank
from semchange_core.vectors import series
from semchange_core.vectors.options import ANCHOR_METHODS, VectorOptions
from semchange_core.vectors.spaces import Spaces
from semchange_core.vectors.turning import STANDS_OUT

_LISTED = 6


@dataclass(frozen=True, repr=False)
class WordVectors:
    """Series have a row for every period, with NaN where a word has no vector."""

    folder: StudyFolder
    selection: Selection
    options: VectorOptions
    spaces: Spaces
    id: int

    @classmethod
    def of(
        cls, folder: StudyFolder, word: str, selection: Selection, options: VectorOptions
    ) -> WordVectors:
        found = store.selected(folder, options.protocol, selection)
        return cls(folder, selection, options, found, store.word_id(folder, word, found, selection))

    @property
    def protocol(self) -> str:
        return self.options.protocol

    def __repr__(self) -> str:
        return f"<{self.protocol.capitalize()} vectors of {self.word!r}: {', '.join(self.periods)}>"

    @cached_property
    def word(self) -> str:
        return str(self.spaces.names(np.array([self.id]))[0])

    @property
    def periods(self) -> list[str]:
        """Those in which the word has a vector."""
        return [self.spaces.periods[period] for period in self.spaces.periods_of(self.id)]

    def neighbours(self, topn: int = 10) -> pd.DataFrame:
        return series.neighbours(self.spaces, self.id, topn)

    @cached_property
    def shifts(self) -> pd.DataFrame:
        """The nearest words in the first and the last period, with cos(last) - cos(first)."""
        return series.shifts(self.spaces, self.id)

    @property
    def summary(self) -> str:
        old, new = (
            ", ".join(self.shifts.nlargest(3, end)["neighbour"]) for end in ("first", "last")
        )
        return (
            f"In {self.periods[0]}, “{self.word}” is nearest to {old}; "
            f"in {self.periods[-1]}, to {new}."
        )

    @property
    def _absence(self) -> str:
        """A sentence, with a space before it, if some periods have no vector for the word."""
        lacking = [period for period in self.spaces.periods if period not in self.periods]
        listed = some_of(lacking, _LISTED)
        if self.spaces.counts is None:
            return f" It is absent from {listed} (no row, or a row of zeros)." * bool(lacking)
        return f" It is too rare for a vector in {listed}." * bool(lacking)

    @property
    def timing(self) -> str:
        if len(self.periods) < 2:
            return f"“{self.word}” has a vector only in {self.periods[0]}.{self._absence}"
        onset = self.change_point()
        turn = f"take a turn in {onset}" if onset else "take no turn"
        return (
            f"The vectors of “{self.word}” {turn} that stands out from other words'.{self._absence}"
        )

    def similarities(self, others: Iterable[str] = ()) -> pd.DataFrame:
        """The cosine with the old and the new neighbours, and with any other words."""
        added = [store.word_id(self.folder, other, self.spaces, self.selection) for other in others]
        return series.similarity_series(self.spaces, self.id, self.shifts, added)

    def distance(self) -> pd.DataFrame:
        """The mean cosine distance to the first period's 100 nearest neighbours."""
        return series.distance_from_old_neighbours(self.spaces, self.id)

    def self_similarity(self, reference: str | None = None) -> pd.DataFrame:
        """The cosine with its own vector of one period, beside the mean and the stablest words."""
        period = find_period(self.spaces.periods, reference or self.periods[0])
        if self.spaces.periods[period] not in self.periods:
            raise WordError(
                f"“{self.word}” has no vector in {self.spaces.periods[period]}. "
                f"Choose from: {', '.join(self.periods)}."
            )
        typical = aligned.typical(self.folder, self.protocol, self.selection)
        return series.self_similarity(self.spaces, typical, self.id, period)

    def trajectory(self, k: int | str | None = None) -> series.Trajectory:
        """The word's path, with all periods aligned on all words or on k diachronic anchors."""
        frame = aligned.frame(
            self.folder, self.protocol, None if k is None else str(k), self.selection
        )
        return series.trajectory(self.spaces, frame, self.id)

    def change_point(self) -> str | None:
        """The word's turning point, if its change stands out from other words'."""
        turns = aligned.turns(self.folder, self.options, self.selection)
        clear = turns.periods[(turns.ids == self.id) & (turns.scores >= STANDS_OUT)]
        return self.spaces.periods[clear[0]] if len(clear) else None

    def agreement(self) -> pd.DataFrame:
        """Its place by each of the papers' methods that needs no more training, with these options.

        Columns: method, settings, score, rank, words (ranked) and percentile (that moved less). A
        word that a ranking lacks is ranked between its first and last period, if it has two.
        """
        rows = []
        for method in METHODS:
            own = {} if method in ANCHOR_METHODS else {"anchors": (), "not_anchors": ()}
            options = replace(self.options, method=method, **own)  # type: ignore[arg-type]
            if store.is_trained(self.folder, options.protocol, self.selection):
                rows.append(self._standing(options))
        columns = ["method", "settings", "periods", "score", "rank", "words", "percentile"]
        return pd.DataFrame(rows, columns=columns).astype({"rank": "Int64"})

    def _standing(self, options: VectorOptions) -> tuple[object, ...]:
        selection = self.selection
        ranking = rank(self.folder, Question(selection, options))
        if not ranking.row(self.word) and len(self.periods) > 1:
            selection = replace(selection, pair=(self.periods[0], self.periods[-1]))
            ranking = rank(self.folder, Question(selection, options))
        row, size = ranking.row(self.word), len(ranking.scores)
        score, place = (row.score, row.rank) if row else (np.nan, np.nan)
        settings = f"{options.protocol} vectors" + f", k = {options.k}" * options.has_anchors
        periods = " and ".join(selection.pair or ["All"])
        return options.method, settings, periods, score, place, size, 100 * (size - place) / size
