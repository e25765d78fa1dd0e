"""What the user gets for a text."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from semchange_core.phrasing import for_notebook

PRIORS = {
    "equal": "Before reading the text, the model takes every period to be equally likely.",
    "corpus": "Before reading the text, the model takes a period to be as likely as its share of "
    "the corpus's paragraphs.",
}


@dataclass(frozen=True, repr=False)
class Answer:
    """With a `reason`, the text was declined and there is no period."""

    model: str
    prior: str
    reliability: str  # the model's score on unseen text, as a sentence
    kind: str = "the corpus's texts"  # those for which the probabilities and the range are tested
    reason: str | None = None
    period: str | None = None
    period_text: str = ""  # with "or earlier" or "or later" at the corpus's ends
    probabilities: dict[str, float] = field(default_factory=dict)
    range: str | None = None  # holds the truth nine times in ten
    first_year: int | None = None
    last_year: int | None = None
    in_corpus: bool = False
    doubts: list[str] = field(default_factory=list)  # why `sentence` is guarded
    notes: list[str] = field(default_factory=list)  # other warnings about this answer
    written_years: list[int] = field(default_factory=list)  # which the model did not see
    written: str = ""  # what those say, as a sentence
    # word, start and end in the text, and pull: negative for earlier and positive for later.
    words: pd.DataFrame = field(default_factory=pd.DataFrame)
    marked: str = ""  # the opening of the text, which `words` covers
    marked_whole: bool = True
    similar: pd.DataFrame = field(default_factory=pd.DataFrame)
    # For a long text: a row for each stretch and period, with its probability.
    along: pd.DataFrame = field(default_factory=pd.DataFrame)

    @property
    def sentence(self) -> str:
        if self.period is None:
            return f"No date is given. {self.reason}"
        probability = self.probabilities[self.period]
        sure = probability >= 0.5 and not self.doubts
        lead = "" if sure else " ".join(["Uncertain.", *self.doubts, ""])
        finding = "it was most likely written in" if sure else "the likeliest period is"
        return (
            f"{lead}If the text is of the same kind as {self.kind}, {finding} {self.period_text} "
            f"(probability {percent(probability)}), and the 90% range is {self.range}."
        )

    @property
    def remarks(self) -> list[str]:
        """What stands under the sentence."""
        return [*self.notes, *filter(None, [self.written]), self.reliability, PRIORS[self.prior]]

    @property
    def table(self) -> pd.DataFrame:
        return pd.DataFrame(list(self.probabilities.items()), columns=["period", "probability"])

    def pulling(self, count: int = 8) -> pd.DataFrame:
        """The words that pull most each way: word, direction and pull."""
        pulls = self.words.reindex(columns=["word", "pull"]).groupby("word")["pull"].mean()
        pulls = pulls.loc[[word for word in pulls.index if any(map(str.isalnum, word))]]
        sides = {
            "earlier": pulls[pulls < 0].sort_values()[:count],
            "later": pulls[pulls > 0].sort_values(ascending=False)[:count],
        }
        table = pd.concat(sides, names=["direction", "word"]).reset_index()
        return table[["word", "direction", "pull"]]

    def summary(self) -> dict[str, Any]:
        names = ("period", "range", "first_year", "last_year", "reason", "in_corpus")
        return {name: getattr(self, name) for name in names} | {
            "uncertain": bool(self.doubts),
            "notes": self.doubts + self.notes,
            "written_years": self.written_years,
        }

    def record(self) -> dict[str, Any]:
        names = ("sentence", "probabilities", "model", "prior", "reliability", "similar", "along")
        details = {name: getattr(self, name) for name in names}
        return self.summary() | details | {"words": self.pulling()}

    def __repr__(self) -> str:
        return f"<{' '.join([self.sentence, *self.notes])}>"

    def _repr_html_(self) -> str:
        if self.period is None:
            return for_notebook([self.sentence])
        return for_notebook([self.sentence, *self.remarks], self.table, self.pulling())


def answer_table(answers: list[Answer], periods: tuple[str, ...]) -> pd.DataFrame:
    """A row for each answer, with a column of probabilities for each period."""
    rows = [
        {"period": answer.period}
        | {"probability": answer.probabilities.get(answer.period or "", float("nan"))}
        | answer.summary()
        | {"notes": " ".join(answer.doubts + answer.notes)}
        | {"written_years": " ".join(map(str, answer.written_years))}
        | {f"p({label})": answer.probabilities.get(label, float("nan")) for label in periods}
        for answer in answers
    ]
    return pd.DataFrame(rows).astype({"first_year": "Int64", "last_year": "Int64"})


def percent(probability: float) -> str:
    """No model is ever certain, so rounding must not say so."""
    if 0 < probability < 0.01:
        return "under 1%"
    return "over 99%" if probability > 0.99 else f"{probability:.0%}"
