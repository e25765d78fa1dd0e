"""What the user gets for a text."""

from __future__ import annotations

import html
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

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
    reason: str | None = None
    period: str | None = None
    period_text: str = ""  # with "or earlier" or "or later" at the corpus's ends
    probabilities: dict[str, float] = field(default_factory=dict)
    range: str | None = None  # holds the truth nine times in ten
    first_year: int | None = None
    last_year: int | None = None
    in_corpus: bool = False
    notes: list[str] = field(default_factory=list)  # warnings about this answer
    # word, start and end in the text, and pull: negative for earlier and positive for later.
    words: pd.DataFrame = field(default_factory=pd.DataFrame)
    marked: str = ""  # the opening of the text, which `words` covers
    similar: pd.DataFrame = field(default_factory=pd.DataFrame)
    # For a long text: a row for each stretch and period, with its probability.
    along: pd.DataFrame = field(default_factory=pd.DataFrame)

    @property
    def sentence(self) -> str:
        if self.period is None:
            return f"No date is given. {self.reason}"
        probability = self.probabilities[self.period]
        lead = "Most likely written in" if probability >= 0.5 else "Uncertain. The likeliest is"
        return (
            f"{lead} {self.period_text} (probability {percent(probability)}). "
            f"The 90% range is {self.range}."
        )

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
        return {name: getattr(self, name) for name in names}

    def record(self) -> dict[str, Any]:
        names = ("probabilities", "notes", "model", "prior", "reliability", "similar", "along")
        details = {name: getattr(self, name) for name in names}
        return self.summary() | details | {"words": self.pulling()}

    def __repr__(self) -> str:
        return f"<{' '.join([self.sentence, *self.notes])}>"

    def _repr_html_(self) -> str:
        lines = [self.sentence, *self.notes, self.reliability, PRIORS[self.prior]]
        if self.period is None:
            return f"<p>{html.escape(self.sentence)}</p>"
        tables = (table.round(3).to_html(index=False) for table in (self.table, self.pulling()))
        return "".join([*(f"<p>{html.escape(line)}</p>" for line in lines), *tables])


def answer_table(names: list[str], answers: list[Answer], periods: tuple[str, ...]) -> pd.DataFrame:
    """A row for each text, with a column of probabilities for each period."""
    rows = [
        {"name": name, "period": answer.period}
        | {"probability": answer.probabilities.get(answer.period or "", float("nan"))}
        | answer.summary()
        | {"notes": " ".join(answer.notes)}
        | {f"p({label})": answer.probabilities.get(label, float("nan")) for label in periods}
        for name, answer in zip(names, answers, strict=True)
    ]
    return pd.DataFrame(rows).astype({"first_year": "Int64", "last_year": "Int64"})


def percent(probability: float) -> str:
    """No model is ever certain, so rounding must not say so."""
    if 0 < probability < 0.01:
        return "under 1%"
    return "over 99%" if probability > 0.99 else f"{probability:.0%}"
