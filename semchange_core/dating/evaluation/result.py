"""One classifier's result on one test set, and what it means in words."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from semchange_core.arrays import Ints
from semchange_core.corpus.passages import sources
from semchange_core.corpus.store import Corpus
from semchange_core.dating.contract import Curve
from semchange_core.dating.evaluation.classification import by_row
from semchange_core.dating.splits import SPLITS
from semchange_core.phrasing import for_notebook


@dataclass(frozen=True, repr=False)
class Evaluation:
    model: str
    split: str  # author, document, paragraph, or a test set's name in the user's column
    periods: tuple[str, ...]
    # Those of `classification.scores`, and range_coverage, passages, groups, training_seconds.
    scores: dict[str, float]
    confusion: Ints
    reliability: pd.DataFrame
    answers: pd.DataFrame  # start, stop, document, period, predicted, confidence
    curve: Curve
    notes: list[str]

    @property
    def beats_guessing(self) -> bool:
        """Any guess that ignores the text has a mean recall of one over the number of periods."""
        return self.scores["recall_low"] > 1 / int(np.count_nonzero(self.confusion.sum(axis=1)))

    @property
    def test_size(self) -> str:
        scores = self.scores
        groups = f" of {scores['groups']:,} {self.split}s" * (self.split in SPLITS[:2])
        texts = "paragraphs" if self.split in SPLITS else "texts"
        return f"Macro-F1 {scores['f1']:.2f} on {scores['passages']:,} {texts}{groups}."

    @property
    def verdict(self) -> str:
        scores = self.scores
        tested = {
            "author": "paragraphs by authors whom it had not seen",
            "document": "paragraphs from documents that it had not seen",
            "paragraph": "paragraphs that it had not seen",
        }.get(self.split, f"the texts marked “{self.split}”")
        interval = (
            f" (95% interval {scores['accuracy_low']:.0%} to {scores['accuracy_high']:.0%})"
            if scores["groups"] > 1
            else ""
        )
        text = (
            f"This model found the right period for {scores['accuracy']:.0%} of {tested}"
            f"{interval}; always naming the largest period gets {scores['majority_accuracy']:.0%}."
        )
        if not self.beats_guessing:
            return f"{text} It is no better than guessing, as far as this test can tell."
        if self.split in SPLITS[1:]:
            return f"{text} This does not show how it does on an author who is not in the corpus."
        return text

    def record(self) -> dict[str, Any]:
        return {
            "model": self.model,
            "split": self.split,
            **self.scores,
            "periods": list(self.periods),
            "confusion": self.confusion.tolist(),
            "verdict": self.verdict,
            "learning_curve": self.curve,
            "notes": self.notes,
        }

    def confusion_table(self, shares: bool = False) -> pd.DataFrame:
        """A row for each true period, in counts or as shares of the row."""
        cells = by_row(self.confusion) if shares else self.confusion
        table = pd.DataFrame(cells, columns=list(self.periods), copy=True)
        table.insert(0, "true_period", self.periods, allow_duplicates=True)
        return table

    def passages(
        self, corpus: Corpus, cell: tuple[int, int] | None = None, count: int = 20
    ) -> pd.DataFrame:
        """The most confident answers in a (true, predicted) cell, or else the worst mistakes."""
        truth, predicted = self.answers["period"], self.answers["predicted"]
        wanted = truth != predicted if cell is None else (truth == cell[0]) & (predicted == cell[1])
        chosen = self.answers[wanted].nlargest(count, "confidence")
        return sources(corpus, chosen["document"].to_numpy()).assign(
            predicted=[self.periods[period] for period in chosen["predicted"]],
            confidence=chosen["confidence"].to_numpy(),
            text=list(map(corpus.text, chosen["start"], chosen["stop"])),
        )

    def __repr__(self) -> str:
        return f"<{self.model}, {self.split}: macro-F1 {self.scores['f1']:.3f}. {self.verdict}>"

    def _repr_html_(self) -> str:
        return for_notebook([self.verdict], score_table([self]).iloc[:, :7], self.confusion_table())


class Evaluations(list[Evaluation]):
    """One evaluation for each test set."""

    def _repr_html_(self) -> str:
        return "".join(evaluation._repr_html_() for evaluation in self)


def score_table(evaluations: Sequence[Evaluation]) -> pd.DataFrame:
    rows = [{"model": one.model, "split": one.split, **one.scores} for one in evaluations]
    first = ["model", "split", "accuracy", "precision", "recall", "f1", "ece"]
    table = pd.DataFrame(rows, columns=None if rows else first)
    return table[[*first, *table.columns.drop(first)]]


def gap(grouped: Evaluation, paragraphs: Evaluation) -> str:
    """Why the paragraph split scores as it does beside a stricter one."""
    strict, easy = grouped.scores["f1"], paragraphs.scores["f1"]
    text = (
        f"Macro-F1 is {strict:.2f} with whole {grouped.split}s held out, and {easy:.2f} on a "
        "random tenth of the paragraphs."
    )
    if easy <= grouped.scores["f1_high"]:
        return f"{text} Knowing the {grouped.split} gives the model no clear advantage here."
    return (
        f"{text} There the model has read other paragraphs of the same {grouped.split}, and can "
        f"score by recognising the {grouped.split} instead of the time. Expect the first figure "
        f"for a new {grouped.split}."
    )
