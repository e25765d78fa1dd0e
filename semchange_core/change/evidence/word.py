"""Everything that the uses of one word show, each part computed when it is first asked for."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from semchange_core.arrays import Bools, Ints, scrambled
from semchange_core.change import wording
from semchange_core.change.evidence.counts import Counts
from semchange_core.change.evidence.measured import Measured
from semchange_core.change.evidence.sample import Sample
from semchange_core.change.ranking import CHANGED
from semchange_core.change.senses.senses import Senses
from semchange_core.change.senses.work import known
from semchange_core.errors import TooLittleTextError
from semchange_core.phrasing import for_notebook

PASSAGES = 5
_COMPANY = ["word", "change", "share_old", "share_new"]


@dataclass(frozen=True, repr=False)
class WordEvidence(Counts):
    measure: Callable[[], Measured]
    find_senses: Callable[[], Senses]

    def __repr__(self) -> str:
        return self.verdict

    def _repr_html_(self) -> str:
        return for_notebook([f"{self.verdict} {self.caution}"], self.company, self.passages)

    @cached_property
    def _outcome(self) -> Measured | str:
        try:
            return self.measure()
        except TooLittleTextError as error:
            return str(error)

    @property
    def measured(self) -> Measured | None:
        """None where the texts allow no comparison at all."""
        return None if isinstance(self._outcome, str) else self._outcome

    @cached_property
    def row(self) -> Any:
        """Its score, test and onset, as a ranking has them; None if it is too rare for a score."""
        if not (found := self.measured):
            return None
        return found.ranking.row(self.word) if found.ranking else found.analysis.row

    @property
    def onset(self) -> str | None:
        """The first period of the new use, if the change is more than noise."""
        return str(self.row.onset) if self.row and self.row.finding == CHANGED else None

    @property
    def verdict(self) -> str:
        if not (found := self.measured):
            return f"“{self.word}” has no score. {self._outcome}"
        if self.row:
            return wording.verdict(self.row, found.ranking, self.periods)
        analysis = found.analysis
        return wording.unscored(self.word, self.frequency, analysis.min_count, analysis.units.name)

    @property
    def caution(self) -> str:
        return wording.caution(self.row) if self.row else ""

    @property
    def account(self) -> list[str]:
        """The findings in sentences, for where there is no room for tabs."""
        return [
            f"{self.verdict} {self.caution}".strip(),
            self.matched,
            *self.company_lines,
            *self.by_sense.account,
        ]

    @property
    def company_lines(self) -> list[str]:
        company = self.company.groupby("change", sort=False)["word"]
        return [f"Company {change}: {', '.join(words)}." for change, words in company]

    @property
    def groups(self) -> tuple[str, ...]:
        return self.question.selection.groups

    @property
    def course_note(self) -> str:
        return wording.COURSE

    def passages_by_use(self) -> dict[str, pd.DataFrame]:
        """`passages` under their headings."""
        groups = self.passages.groupby("use", sort=False)
        return {wording.heading(use, self.row, self.periods): rows for use, rows in groups}

    @cached_property
    def passages(self) -> pd.DataFrame:
        """The most typical passages; `use` is old or new, or any for a word with no score."""
        if self.row:
            return self._typical("use", {"old": ~self._late, "new": self._late})
        if self.measured and len(self.sample.uses):
            return self._typical("use", {"any": np.ones(len(self.sample.uses), bool)})
        positions = self.find()
        some = self.passages_at(np.sort(positions[np.argsort(scrambled(positions))[:PASSAGES]]))
        return some.assign(use="any")[["use", *some]]

    @cached_property
    def company(self) -> pd.DataFrame:
        """Context words gained and lost, with the share of old and of new uses near them."""
        if not self.row:
            return pd.DataFrame(columns=_COMPANY)
        return self._company(self.sample, {"lost": ~self._late, "gained": self._late})

    @staticmethod
    def _company(sample: Sample, sides: dict[str, Bools]) -> pd.DataFrame:
        """The context words of each of two named sides. The first side counts as old."""
        shares = [("share_old", "share_new"), ("share_new", "share_old")]
        parts = [
            sample.company(uses, ~uses, 10)
            .rename(columns={"share": own, "other_share": other})
            .assign(change=name)
            for (name, uses), (own, other) in zip(sides.items(), shares, strict=True)
        ]
        return pd.concat(parts, ignore_index=True)[_COMPANY]

    @cached_property
    def course(self) -> pd.DataFrame:
        """Period, and position between the old use (0) and the new (1), with its 95% band."""
        if not self.row:
            return pd.DataFrame(columns=["period", "position", "low", "high"])
        course = self.sample.course(self.periods.index(self.row.onset), len(self.periods))
        return course.assign(period=self.periods)[["period", *course]]

    @cached_property
    def by_sense(self) -> Senses:
        return self.find_senses()

    @property
    def senses(self) -> pd.DataFrame:
        return self.by_sense.table

    @property
    def sense_shares(self) -> pd.DataFrame:
        return self.by_sense.shares

    @property
    def sense_passages(self) -> pd.DataFrame:
        return self.by_sense.passages

    def typical_company(self) -> pd.DataFrame:
        """Period and neighbour: the words that most often stand near it then."""
        steps = self.sample.uses.step if self.measured else np.array([], int)
        rows = [
            (self.periods[step], word)
            for step in np.unique(steps)
            for word in self.sample.company(steps == step, steps < 0, 10)["word"]
        ]
        return pd.DataFrame(rows, columns=["period", "neighbour"])

    @property
    def sense_names(self) -> list[str]:
        return self.by_sense.names

    def sense_named(self, typed: str) -> str:
        return known(typed, self.sense_names)

    def senses_at(self, positions: Ints) -> Any:
        return self.by_sense.at(positions)

    def _typical(self, column: str, groups: dict[Any, Bools]) -> pd.DataFrame:
        found = [self.sample.typical(uses, ~uses, PASSAGES) for uses in groups.values()]
        passages = self.passages_at(np.concatenate(found))
        passages.insert(0, column, np.repeat(list(groups), list(map(len, found))))
        return passages

    @cached_property
    def periods(self) -> list[str]:
        """Those compared."""
        if not self.measured:
            return self.cells.periods
        return [self.corpus.periods[period] for period in self.measured.analysis.units.periods]

    @cached_property
    def _counts(self) -> Ints:
        return np.asarray(self.frequency.set_index("period")["uses"][self.periods])

    @cached_property
    def sample(self) -> Sample:
        if not (found := self.measured):
            raise TooLittleTextError(str(self._outcome))
        uses = found.sampler.uses(self.term, self._counts[None])
        vectors = found.sampler.embed(uses) - found.analysis.centres[uses.step]
        return Sample(self.term, found.space, uses, vectors)

    @cached_property
    def _late(self) -> Bools:
        return np.asarray(self.sample.uses.step >= self.periods.index(self.row.onset))
