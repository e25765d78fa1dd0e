"""The corpus's time, cut into the steps in which a range is given.

Time is counted in periods: 2.5 is the middle of the third. Where texts have years, a period has
up to ten steps; otherwise it is one step, and a range is a run of whole periods.
"""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from semchange_core.arrays import Floats, Ints
from semchange_core.corpus.dates import format_years, parse_date
from semchange_core.corpus.periods import middle_years
from semchange_core.corpus.store import Corpus

STEPS = 10


@dataclass(frozen=True)
class Chronology:
    labels: tuple[str, ...]
    periods: Ints  # of each step
    years: Ints | None  # the first and last year of each step

    @property
    def times(self) -> Floats:
        """The middle of each step."""
        within = np.arange(len(self.periods)) - np.searchsorted(self.periods, self.periods)
        return np.asarray(self.periods + (within + 0.5) / np.bincount(self.periods)[self.periods])

    def steps_at(self, times: Floats) -> Ints:
        return np.searchsorted(self.times, times - 1e-9)

    def step_holding(self, times: Floats) -> Ints:
        """Times beyond the corpus fall into its first or last step."""
        return np.searchsorted(self._edges[1:-1], times, "right")

    def time_of(self, year: float) -> float:
        """Where the middle of a year lies, or the corpus's nearer end."""
        return float(np.interp(year + 0.5, self._year_edges, self._edges))

    def year_at(self, time: float) -> float:
        return float(np.interp(time, self._edges, self._year_edges)) - 0.5

    @property
    def _edges(self) -> Floats:
        halves = 0.5 / np.bincount(self.periods)[self.periods]
        return np.append(self.times - halves, len(self.labels))

    @property
    def _year_edges(self) -> Ints:
        assert self.years is not None
        return np.append(self.years[:, 0], self.years[-1, 1] + 1)

    def period_text(self, period: int) -> str:
        return self.labels[period] + _open_ends(period == 0, period == len(self.labels) - 1)

    def range_text(self, first: int, last: int) -> str:
        if self.years is None:
            text = " to ".join(dict.fromkeys(self.labels[p] for p in self.periods[[first, last]]))
        else:
            text = format_years(int(self.years[first, 0]), int(self.years[last, 1]))
        return text + _open_ends(first == 0, last == len(self.periods) - 1)


def chronology_of(corpus: Corpus) -> tuple[Chronology, Floats]:
    """The chronology, and the time of each document."""
    periods, spans = corpus.document_periods, _spans(corpus)
    if spans is None:
        return Chronology(corpus.periods, np.arange(len(corpus.periods)), None), periods + 0.5
    documents, widths = corpus.documents, spans[:, 1] + 1 - spans[:, 0]
    vagueness = (documents["last_year"] - documents["first_year"]).to_numpy(float, na_value=np.inf)
    exact = vagueness < widths[periods] / 4
    # Texts from one or two years cannot show where in their period another text lies.
    varied = documents.groupby("period")["first_year"].nunique().reindex(range(len(spans))) > 2
    counts = np.minimum(widths, np.where(varied & (exact.mean() >= 0.9), STEPS, 1))
    edges = [
        np.linspace(first, last + 1, count + 1).round().astype(int)
        for (first, last), count in zip(spans, counts, strict=True)
    ]
    years = np.array([(start, stop - 1) for part in edges for start, stop in pairwise(part)])
    chronology = Chronology(corpus.periods, np.repeat(np.arange(len(spans)), counts), years)
    middles = middle_years(documents)
    known = np.where(np.isnan(middles), spans.mean(axis=1)[periods], middles)
    return chronology, chronology.times[np.searchsorted(years[:, 1], known.clip(*spans[periods].T))]


def _spans(corpus: Corpus) -> Ints | None:
    """Each period's first and last year, from its label or else its texts, if none overlap."""
    named = [parse_date(label) for label in corpus.periods]
    found = (
        corpus.documents.groupby("period")
        .agg({"first_year": "min", "last_year": "max"})
        .reindex(range(len(named)))
        .to_numpy(float, na_value=np.nan)
    )
    stated = np.array([(d.first_year, d.last_year) if d else (np.nan,) * 2 for d in named], float)
    # Periods called 1 and 2 are not the years 1 and 2.
    agrees = np.where(
        np.isnan(found[:, 0]),
        (stated[:, 1] > stated[:, 0]) | (stated[:, 0] > 1000),
        (stated[:, 0] <= found[:, 1]) & (found[:, 0] <= stated[:, 1]),
    )
    spans = stated if agrees.all() else found
    usable = not np.isnan(spans).any() and (spans[1:, 0] > spans[:-1, 1]).all()
    return spans.astype(int) if usable else None


def _open_ends(first: bool, last: bool) -> str:
    if first and last:
        return " (the whole corpus, or beyond it)"
    return " or earlier" if first else " or later" if last else ""
