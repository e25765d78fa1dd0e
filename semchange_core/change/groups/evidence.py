"""What a term's uses show of two groups: each one's passages and company, and since when."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from semchange_core.arrays import Bools, Floats
from semchange_core.change.evidence.measured import Measured
from semchange_core.change.evidence.sample import Sample
from semchange_core.change.evidence.word import WordEvidence
from semchange_core.change.groups import gaps, wording
from semchange_core.change.groups.contrast import same_mix
from semchange_core.change.ranking import DIFFERS
from semchange_core.change.units import Units
from semchange_core.errors import TooLittleTextError


@dataclass(frozen=True)
class _Matched(Sample):
    """Weighted as in the score, so that both groups have the same mix of periods."""

    compared: Units

    @cached_property
    def weights(self) -> Floats:
        plain, cells = np.bincount(self.units)[self.units] ** -0.5, self.compared.cells
        return np.asarray(
            same_mix(plain[None], cells[self.uses.unit][None], len(self.compared.periods))[0]
        )


@dataclass(frozen=True, repr=False)
class GroupEvidence(WordEvidence):
    """In `passages` and `company`, the groups' names stand where "old" and "new" would."""

    @property
    def course_note(self) -> str:
        return wording.course(self.groups)

    @property
    def onset(self) -> str | None:
        """The period since which the groups differ, if they do and it has a clear start."""
        if not self.row or self.row.finding != DIFFERS or not self._span:
            return None
        return None if self._span[0] == self._shared[0] else self._span[0]

    @property
    def verdict(self) -> str:
        if not (found := self.measured):
            return super().verdict
        if self.row:
            since = wording.since(self._shared, self._span)
            return wording.verdict(self.row, found.ranking, self.groups, since)
        units, min_count = found.analysis.units, found.analysis.min_count
        uses = units.count(self.term.positions).reshape(2, -1).sum(axis=1).tolist()
        return wording.unscored(self.word, self.groups, uses, min_count, units.name)

    @property
    def company_lines(self) -> list[str]:
        company = self.company.groupby("change", sort=False)["word"]
        return [f"Company in {group}: {', '.join(words)}." for group, words in company]

    def passages_by_use(self) -> dict[str, pd.DataFrame]:
        groups = self.passages.groupby("use", sort=False)
        return {"Typical passages" if use == "any" else str(use): rows for use, rows in groups}

    @cached_property
    def passages(self) -> pd.DataFrame:
        if not self.measured or not len(self.sample.uses):
            return super().passages
        shared = self._matched.weights > 0 if self.row else True
        sides = {group: uses & shared for group, uses in self._sides.items()}
        sample = self._matched if self.row else self.sample
        found = [sample.typical(uses, ~uses, 5) for uses in sides.values()]
        passages = self.passages_at(np.concatenate(found))
        passages.insert(0, "use", np.repeat(self.groups, list(map(len, found))))
        return passages

    @cached_property
    def company(self) -> pd.DataFrame:
        return self._company(self._matched, self._sides) if self.row else super().company

    @cached_property
    def course(self) -> pd.DataFrame:
        """Period, and position: the gap between the groups, with its 95% band."""
        if not self.row:
            return super().course
        return self._gaps.assign(period=self.periods)[["period", "position", "low", "high"]]

    @cached_property
    def sample(self) -> Sample:
        found = self._measured
        units = found.analysis.units
        uses = found.sampler.uses(self.term, units.count(self.term.positions)[None])
        vectors = found.sampler.embed(uses) - found.analysis.centres[units.cells[uses.unit]]
        return Sample(self.term, found.space, uses, vectors)

    @property
    def _measured(self) -> Measured:
        if not self.measured:
            raise TooLittleTextError(self.verdict)
        return self.measured

    @cached_property
    def _matched(self) -> Sample:
        plain, units = self.sample, self._measured.analysis.units
        return _Matched(plain.term, plain.space, plain.uses, plain.vectors, units)

    @cached_property
    def _sides(self) -> dict[str, Bools]:
        sides = self._measured.analysis.units.sides[self.sample.uses.unit]
        return {group: sides == side for side, group in enumerate(self.groups)}

    @cached_property
    def _gaps(self) -> pd.DataFrame:
        return gaps.gaps(self._measured.analysis.units, self.sample.uses.unit, self.sample.vectors)

    @property
    def _shared(self) -> list[str]:
        return [self.periods[step] for step in self._gaps["position"].dropna().index]

    @property
    def _span(self) -> list[str] | None:
        found = gaps.span(self._gaps)
        return None if found is None else [self.periods[step] for step in found]
