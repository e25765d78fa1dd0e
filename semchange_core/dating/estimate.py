"""Dating texts. Nothing here keeps a text or writes it anywhere."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from semchange_core.arrays import Floats, offsets_of, slices_by_size
from semchange_core.corpus.passages import citation, sources
from semchange_core.corpus.store import Corpus
from semchange_core.dating import lookup, refusal, written_dates
from semchange_core.dating.answer import Answer
from semchange_core.dating.calibration import Estimates
from semchange_core.dating.contract import Texts
from semchange_core.dating.correction import Correction
from semchange_core.dating.dater import Dater
from semchange_core.dating.familiarity import Familiarity
from semchange_core.dating.given import GivenText, given_texts
from semchange_core.progress import report

BATCH = 300_000  # characters
UNUSUAL = "The text is unusual for the corpus, so the range is widened."


@dataclass(frozen=True)
class Dated:
    """An answer, with what it was made from. A declined text has no estimate."""

    answer: Answer
    text: GivenText
    verdict: refusal.Verdict
    scores: Floats | None = None  # of each part
    found: Estimates | None = None


@dataclass(frozen=True)
class Estimator:
    """A dater with all else that its answers depend on."""

    corpus: Corpus
    dater: Dater
    familiarity: Familiarity
    blank: Answer  # names the model and the prior
    # From a test on texts of the user's own kind:
    allowance: Floats | float = 0.0
    correction: Correction | None = None

    def date(self, texts: Sequence[str]) -> Iterator[Dated]:
        for rows in slices_by_size(np.array([len(text) + 100 for text in texts]), BATCH):
            if rows.start:
                report("Dating the texts", rows.start / len(texts))
            yield from self._batch(texts[rows])

    def estimate(self, scores: Floats, doubt: float) -> Estimates:
        """For one text, from the scores of its parts, which are of one length."""
        prior = self.dater.period_sizes if self.blank.prior == "corpus" else None
        calibration, mean = self.dater.calibration, scores.mean(axis=0, keepdims=True)
        if not self.correction:
            return calibration.estimates(mean, len(scores), prior, doubt)
        found = calibration.estimates(mean, len(scores), None, doubt)
        return self.correction.applied(found, calibration, prior)

    def _batch(self, texts: Sequence[str]) -> Iterator[Dated]:
        problems = list(map(refusal.size_problem, texts))
        texts = ["" if problem else text for text, problem in zip(texts, problems, strict=True)]
        given = given_texts(self.corpus, texts)
        verdicts = refusal.verdicts(self.corpus, self.familiarity, given, self.allowance)
        datable = [one for one, verdict in zip(given, verdicts, strict=True) if not verdict.reason]
        scores = iter(self._scores(datable) if datable else [])
        for text, verdict, problem in zip(given, verdicts, problems, strict=True):
            if verdict.reason:
                declined = replace(self.blank, reason=problem or verdict.reason, doubts=[])
                written = written_dates.evidence(text.years, None)
                answer = replace(declined, written_years=text.years, written=written)
                yield Dated(answer, text, verdict)
            else:
                found = self.estimate(parts := next(scores), verdict.doubt)
                yield Dated(self._answer(text, verdict, found), text, verdict, parts, found)

    def _scores(self, texts: list[GivenText]) -> list[Floats]:
        parts, owners = self.dater.in_parts(Texts.joined([one.seen[one.fresh] for one in texts]))
        return np.split(self.dater.scores(parts), offsets_of(np.bincount(owners))[1:-1])

    def _answer(self, text: GivenText, verdict: refusal.Verdict, found: Estimates) -> Answer:
        corpus, chronology = self.corpus, self.dater.calibration.chronology
        period, first, last = int(found.probabilities.argmax()), found.first[0], found.last[0]
        years = chronology.years
        last_year = None if years is None else int(years[last, 1])
        is_open = last == len(chronology.periods) - 1
        source, notes = lookup.source_of(corpus, text.spelled[text.fresh]), []
        if source is not None:
            known = citation(next(sources(corpus, np.array([source])).itertuples()))
            notes.append(
                f"This text is already in the corpus ({known}). The model has probably learned "
                "from it, so the answer is surer than it would be for a new text."
            )
        return replace(
            self.blank,
            period=corpus.periods[period],
            period_text=chronology.period_text(period),
            probabilities=dict(zip(corpus.periods, found.probabilities[0].tolist(), strict=True)),
            range=chronology.range_text(first, last),
            first_year=None if years is None else int(years[first, 0]),
            last_year=last_year,
            in_corpus=source is not None,
            doubts=self.blank.doubts + [UNUSUAL] * bool(verdict.doubt),
            notes=notes,
            written_years=text.years,
            written=written_dates.evidence(text.years, None if is_open else last_year),
        )
