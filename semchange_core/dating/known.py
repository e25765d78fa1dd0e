"""Testing a dater on texts of the user's own kind whose dates are known.

Texts of another kind can read like the corpus and be misdated all the same. Only this shows it.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from semchange_core.arrays import Bools, Floats, Ints
from semchange_core.corpus.dates import format_date, format_years, parse_date
from semchange_core.corpus.document import Document
from semchange_core.corpus.store import find_period
from semchange_core.dating.calibration import Calibration, Estimates
from semchange_core.dating.chronology import Chronology
from semchange_core.dating.correction import FEWEST_KNOWN, Correction, correction_for, needed
from semchange_core.dating.estimate import Dated, Estimator
from semchange_core.dating.undated import Upload
from semchange_core.errors import SettingError, TooLittleTextError
from semchange_core.phrasing import for_notebook

MOST_FOLDS = 200  # up to so many texts are left out one at a time, and more in batches


@dataclass(frozen=True, repr=False)
class KnownTest:
    """How a model did on the texts, and how its answers for their kind are to be corrected."""

    model: str
    # A row for each text: name, known, period, range, error, in_range, corrected_range, reason.
    table: pd.DataFrame
    # texts, error (the median size), bias (the mean; above zero is too late), range_coverage,
    # and corrected_coverage, for which each text is corrected by the others alone.
    scores: dict[str, float]
    unit: str  # of the errors: years or periods
    span: str  # of the known dates
    read: str  # how the input was read
    allowance: Floats
    correction: Correction | None  # None where the model's own ranges held

    @property
    def verdict(self) -> str:
        scores, digits = self.scores, 0 if self.unit == "years" else 1
        text = (
            f"On your {scores['texts']:,} texts of known date, the model was typically "
            f"{scores['error']:.{digits}f} {self.unit} off (on average "
            f"{abs(scores['bias']):.{digits}f} too {'late' if scores['bias'] > 0 else 'early'}), "
            f"and its 90% range held the date of {scores['range_coverage']:.0%}."
        )
        if not self.correction:
            return f"{text} Its ranges need no correction for this kind."
        return (
            f"{text} Answers for this kind are corrected; each text's corrected range, learned "
            f"from the others, held for {scores['corrected_coverage']:.0%}."
        )

    def adapt(self, estimator: Estimator) -> Estimator:
        if estimator.dater.model != self.model:
            raise SettingError(
                f"The texts of known date tested the model {self.model}. Test "
                f"{estimator.dater.model} on them, or date with {self.model}."
            )
        kind = f"your texts of known date ({self.span})"
        blank = replace(estimator.blank, kind=kind, reliability=self.verdict)
        return replace(estimator, blank=blank, allowance=self.allowance, correction=self.correction)

    def record(self) -> dict[str, Any]:
        about = {"unit": self.unit, "corrected": bool(self.correction), "verdict": self.verdict}
        return {"model": self.model, **self.scores, **about, "answers": self.table}

    def __repr__(self) -> str:
        return f"<{self.verdict}>"

    def _repr_html_(self) -> str:
        return for_notebook([self.verdict], self.table)


@dataclass(frozen=True)
class _Truth:
    label: str
    first: float  # times
    last: float
    years: tuple[int, int] | None


def tested_on(estimator: Estimator, upload: Upload) -> KnownTest:
    """However strange the texts are, they are dated: how well is what is being asked."""
    calibration, documents = estimator.dater.calibration, upload.documents
    chronology = calibration.chronology
    results = list(replace(estimator, allowance=np.inf).date([one.text for one in documents]))
    every_truth = [_truth(chronology, document) for document in documents]
    reasons = _why_unused(upload, results, every_truth)
    used = [row for row, reason in enumerate(reasons) if not reason]
    if len(used) < FEWEST_KNOWN:
        unused = next((f" The first that cannot: {reason}" for reason in reasons if reason), "")
        raise TooLittleTextError(
            f"A test needs at least {FEWEST_KNOWN} texts of known date, and 30 are better; "
            f"{len(used)} of these {len(documents):,} can be used.{unused}"
        )
    truths = [truth for row in used if (truth := every_truth[row])]
    found = Estimates.joined([one for row in used if (one := results[row].found)])
    bounds = np.array([(truth.first, truth.last) for truth in truths])
    times, steps = bounds.mean(axis=1), chronology.step_holding(bounds)
    held, errors = _holds(found, steps), _errors(chronology, found.centres, truths)
    correction, checked = None, found
    if held.sum() < needed(len(used)):
        correction = correction_for(found, times, chronology)
        checked = _each_by_the_others(calibration, found, times)
    columns = {
        "period": [results[row].answer.period for row in used],
        "range": [results[row].answer.range for row in used],
        "error": errors.round(1),
        "in_range": pd.array(held, "boolean"),
        "corrected_range": list(map(chronology.range_text, checked.first, checked.last)),
    }
    table = pd.DataFrame({"name": upload.names, "known": [t and t.label for t in every_truth]})
    scores = {
        "texts": len(used),
        "error": float(np.median(np.abs(errors))),
        "bias": float(errors.mean()),
        "range_coverage": float(held.mean()),
        "corrected_coverage": float(_holds(checked, steps).mean()),
    }
    return KnownTest(
        estimator.dater.model,
        table.join(pd.DataFrame(columns, used)).assign(reason=reasons),
        scores,
        "periods" if chronology.years is None else "years",
        _span(truths),
        upload.how_read("text", "date", "period"),
        np.maximum(np.median([results[row].verdict.excess for row in used], axis=0), 0),
        correction,
    )


def _truth(chronology: Chronology, document: Document) -> _Truth | None:
    date = document.date or parse_date(document.period or "")
    try:
        period = find_period(chronology.labels, document.period) if document.period else None
    except SettingError:
        period = None
    if period is not None and (chronology.years is None or not document.date):
        years = None
        if chronology.years is not None:
            within = chronology.years[chronology.periods == period]
            years = int(within.min()), int(within.max())
        return _Truth(chronology.labels[period], period + 1e-6, period + 1 - 1e-6, years)
    if not date or chronology.years is None:
        return None
    years = date.first_year, date.last_year
    return _Truth(
        format_date(date), chronology.time_of(years[0]), chronology.time_of(years[1]), years
    )


def _why_unused(
    upload: Upload, results: Sequence[Dated], truths: Sequence[_Truth | None]
) -> list[str | None]:
    reasons, earlier = [], set[bytes]()
    for row, (result, truth) in enumerate(zip(results, truths, strict=True)):
        reason, words = upload.unread.get(row) or result.answer.reason, result.text.words.tobytes()
        if not reason and not truth:
            reason = "It has no date or period that can be set beside the corpus's periods."
        elif result.answer.in_corpus:
            reason = "It is already in the corpus, so it is no test."
        elif not reason and words in earlier:
            reason = "It repeats another of the texts."
        earlier.add(words)
        reasons.append(reason)
    return reasons


def _holds(found: Estimates, steps: Ints) -> Bools:
    return np.asarray((found.first <= steps[:, 1]) & (steps[:, 0] <= found.last))


def _errors(chronology: Chronology, centres: Floats, truths: Sequence[_Truth]) -> Floats:
    return np.array(
        [
            chronology.year_at(centre) - sum(truth.years) / 2
            if truth.years
            else centre - (truth.first + truth.last) / 2
            for centre, truth in zip(centres, truths, strict=True)
        ]
    )


def _each_by_the_others(calibration: Calibration, found: Estimates, times: Floats) -> Estimates:
    parts, folds = [], min(len(times), MOST_FOLDS)
    for rows in np.array_split(np.arange(len(times)), folds):
        others = np.delete(np.arange(len(times)), rows)
        correction = correction_for(found.take(others), times[others], calibration.chronology)
        parts.append(correction.applied(found.take(rows), calibration))
    return Estimates.joined(parts)


def _span(truths: Sequence[_Truth]) -> str:
    if years := [year for truth in truths for year in truth.years or ()]:
        return format_years(min(years), max(years))
    ordered = sorted(truths, key=lambda truth: truth.first)
    return " to ".join(dict.fromkeys([ordered[0].label, ordered[-1].label]))
