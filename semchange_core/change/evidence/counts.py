"""The part of a term's evidence that needs no measure, and so is there at once on any corpus."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from semchange_core.arrays import Ints
from semchange_core.change.compounds import compounds_of
from semchange_core.change.question import Question
from semchange_core.change.wording import compounds as on_compounds
from semchange_core.corpus.passages import Excerpt, passages_at, whole_text
from semchange_core.corpus.store import Corpus
from semchange_core.corpus.terms import Term
from semchange_core.usage import wording
from semchange_core.usage.breakdown import Breakdown, breakdown
from semchange_core.usage.concordance import Concordance
from semchange_core.usage.frequency import frequency


@dataclass(frozen=True, repr=False)
class Counts:
    question: Question
    term: Term
    columns: tuple[str, ...]  # the metadata that groups the texts

    @property
    def corpus(self) -> Corpus:
        return self.term.corpus

    @property
    def word(self) -> str:
        return self.term.name

    @property
    def cells(self) -> Breakdown:
        return self.split(None)

    def split(self, by: str | None) -> Breakdown:
        return breakdown(self.corpus, self.question.selection, by)

    @cached_property
    def frequency(self) -> pd.DataFrame:
        """Period, uses, texts, and per_million with its 95% interval, in the texts compared."""
        return frequency(self.term, self.cells).drop(columns="group")

    @property
    def uses(self) -> int:
        """Their number, as the concordance lists them."""
        return int(self.frequency["uses"].sum()) + self.set_aside

    @property
    def set_aside(self) -> int:
        """How many of them no rate or score counts."""
        return int(self.frequency["set_aside"].sum())

    @cached_property
    def forms(self) -> pd.DataFrame:
        """Form and uses."""
        return self.term.forms(self.cells.kept)

    @property
    def matched(self) -> str:
        """What was found, and which of it a rate or the score leaves out."""
        compounds = on_compounds(self.word, compounds_of(self.term, self.cells.kept))
        return f"{wording.matched(self.term, self.forms, self.set_aside)} {compounds}".strip()

    def lines(
        self,
        search: str = "",
        period: str | None = None,
        *,
        by: str | None = None,
        group: str | None = None,
        sense: str | None = None,
        sort: str = "date",
        close: bool = False,
    ) -> Concordance:
        """Every use, or those near the searched words, of a period, a group of `by` or a sense."""
        rows = np.flatnonzero(np.repeat(self.split(by).texts(period, group), self.term.by_document))
        found = Concordance(self.term, rows, self.columns, self.senses_at).near(search, close)
        return (found.of_sense(self.sense_named(sense)) if sense else found).sorted_by(sort)

    def find(self, search: str = "", period: str | None = None) -> Ints:
        return self.lines(search, period).positions

    def concordance(
        self, search: str = "", period: str | None = None, rows: slice = slice(None), **options: Any
    ) -> pd.DataFrame:
        """`lines` as a table: before, match, after, the source, id, sense and set_aside."""
        return self.lines(search, period, **options).table(rows)

    def sense_named(self, typed: str) -> str:
        return typed

    def senses_at(self, positions: Ints) -> Any:
        return np.full(len(positions), "")

    def passages_at(self, positions: Ints) -> pd.DataFrame:
        return passages_at(self.corpus, positions, lengths=self.term.lengths_at(positions))

    def text_at(self, position: int) -> Excerpt | None:
        """The text in which a use stands; None if none starts at this position."""
        positions, lengths = self.term.positions, self.term.lengths
        return (
            whole_text(self.corpus, position, positions, lengths) if position in positions else None
        )
