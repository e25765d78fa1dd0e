"""The uses of a term with their senses, by the model or by the user."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import pandas as pd

from semchange_core.arrays import Bools, Ints
from semchange_core.change.evidence.sample import Sample
from semchange_core.change.question import Question
from semchange_core.change.senses.pool import Pool, turns
from semchange_core.change.senses.reading import UNCLEAR, Reader
from semchange_core.change.senses.splitting import find_senses
from semchange_core.change.senses.work import CANNOT_TELL, OUTDATED, PICKED, Work, known, unused
from semchange_core.corpus.passages import passages_at


@dataclass(frozen=True, repr=False)
class Tagged:
    question: Question
    pool: Pool
    work: Work | None = None  # None until the user changes something

    @property
    def word(self) -> str:
        return self.pool.term.name

    @cached_property
    def names(self) -> list[str]:
        return self.work.names if self.work else list(found_by_model(self.pool))

    @cached_property
    def periods(self) -> list[str]:
        labels = self.pool.corpus.periods
        return [labels[period] for period in self.question.selection.periods(labels)]

    def at(self, positions: Ints) -> Any:
        """The name of each use's sense, or "" where that is unclear."""
        return np.array([*self.names, ""], object)[self._reader.read(positions)["sense"]]

    def find(self, sense: str | None = None, period: str | None = None) -> Ints:
        """The positions of the uses read, in random order. The sense "" is the unclear ones."""
        read = self.read.loc[self._deck[np.isin(self._deck, self.read.index)]]
        if sense is not None:
            number = self.names.index(known(sense, self.names)) if sense else UNCLEAR
            read = read[read["sense"] == number]
        if period is not None:
            read = read[read["period"] == self.pool.corpus.period_index(period)]
        return np.asarray(read.index)

    def lines_at(self, positions: Ints) -> pd.DataFrame:
        """Sense, passage and source."""
        lines = self.passages_at(positions)
        lines.insert(0, "sense", pd.array(self.at(positions), "str"))
        return lines

    def passages_at(self, positions: Ints, width: int = 20) -> pd.DataFrame:
        return passages_at(self.pool.corpus, positions, width, self.pool.term.lengths_at(positions))

    def to_check(self, count: int) -> Ints:
        """The next random uses to label. The periods take turns, in an order that shows no date."""
        deck = self._deck
        order = np.argsort(turns(self.pool.periods_at(deck)), kind="stable")
        return np.asarray(deck[order][~np.isin(deck[order], self.labelled.index)][:count])

    @property
    def labels(self) -> pd.DataFrame:
        """All of the user's: id, sense, chosen, and the passage if the study still has it."""
        labels = self.work.labels if self.work else {}
        rows = [(use, label.sense, label.chosen) for use, label in labels.items()]
        found = self._located[~self._located.index.duplicated() & self._located.index.isin(labels)]
        passages = self.passages_at(found.to_numpy()).set_axis(found.index)
        return pd.DataFrame(rows, columns=["id", "sense", "chosen"]).join(passages, on="id")

    @cached_property
    def labelled(self) -> pd.DataFrame:
        """By position: the user's sense as a number, and how the use was chosen."""
        labels = self.work.labels if self.work else {}
        found = self._located[self._located.index.isin(labels)]
        numbers = {name: number for number, name in enumerate(self.names)} | {CANNOT_TELL: UNCLEAR}
        rows = {
            position: (numbers[labels[use].sense], labels[use].chosen)
            for use, position in found.items()
            if labels[use].chosen != OUTDATED
        }
        table = pd.DataFrame(rows.values(), np.array(list(rows), np.int64), ["sense", "chosen"])
        return table.astype({"sense": np.int64})

    @cached_property
    def tally(self) -> dict[str, int]:
        """Passages labelled; those in the random sample, and how many of them the model agreed
        with; those that could not be told; and labels that are outdated, or whose text is gone."""
        labels = self.work.labels if self.work else {}
        there = labels.keys() & set(self._located.index)
        outdated = sum(labels[use].chosen == OUTDATED for use in there)
        agreed = self.read.loc[self._checked, "guess"] == self.labelled.loc[self._checked, "sense"]
        return {
            "labelled": len(there) - outdated,
            "random": len(agreed),
            "agreed": int(agreed.sum()),
            "cannot_tell": int((self.labelled["sense"] == UNCLEAR).sum()),
            "outdated": outdated,
            "missing": len(labels) - len(there),
        }

    @cached_property
    def read(self) -> pd.DataFrame:
        """By position, for a random sample of each period: guess, sense, margin and period."""
        positions = np.union1d(self._drawn, self._checked)
        return self._reader.read(positions).assign(period=self.pool.periods_at(positions))

    @cached_property
    def sample(self) -> Sample:
        return self.pool.sample(self.read.index.to_numpy())

    @cached_property
    def groups(self) -> list[tuple[str, Ints]]:
        """A sense's name, and the positions of the model's examples of it."""
        if not self.work:
            return list(found_by_model(self.pool).items())
        located = self._located
        return [
            (one.sense, located[located.index.isin(one.uses)].to_numpy())
            for one in self.work.groups
        ]

    @cached_property
    def _kept(self) -> Bools:
        return self.question.selection.texts(self.pool.corpus)

    @cached_property
    def _deck(self) -> Ints:
        return self.pool.deck(self._kept)

    @cached_property
    def _deck_periods(self) -> Ints:
        return self.pool.periods_at(self._deck)

    @cached_property
    def _drawn(self) -> Ints:
        return self.pool.drawn(self._kept)

    @cached_property
    def _located(self) -> pd.Series:
        work = self.work or Work()
        return self.pool.locate([*work.labels, *(use for one in work.groups for use in one.uses)])

    @cached_property
    def _reader(self) -> Reader:
        everywhere = self.pool.drawn()
        elsewhere = everywhere[~np.isin(self.pool.periods_at(everywhere), self._deck_periods)]
        background = np.append(self._drawn, elsewhere)
        return Reader(
            self.pool,
            len(self.names),
            [(self.names.index(name), uses) for name, uses in self.groups],
            self.labelled["sense"],
            background if len(background) else self.pool.term.positions[: self.pool.limit],
        )

    @cached_property
    def _checked(self) -> Ints:
        """The random sample: each period's uses in their dealt order, up to the first unlabelled.

        So it stays random under other periods, another selection or more texts.
        """
        if self.labelled.empty:
            return self._deck[:0]
        labels, periods = self.labelled.reindex(self._deck), self._deck_periods
        unbroken = labels["sense"].notna().groupby(periods).cummin().to_numpy(bool)
        dealt = pd.Series(unbroken & (labels["chosen"] != PICKED).to_numpy())
        before_a_dealt = dealt[::-1].groupby(periods[::-1]).cummax().to_numpy(bool)[::-1]
        return np.asarray(self._deck[before_a_dealt & (labels["sense"] != UNCLEAR).to_numpy()])


@lru_cache(maxsize=16)
def found_by_model(pool: Pool) -> dict[str, Ints]:
    """Senses are found in all texts, so that every selection has the same ones."""
    positions = pool.drawn()
    sample = pool.sample(positions if len(positions) else pool.term.positions[: pool.limit])
    senses, found = find_senses(sample, pool.tuned, pool.width), dict[str, Ints]()
    for chosen in (senses == sense for sense in range(senses.max() + 1)):
        found[unused(company(sample, chosen, ~chosen), list(found))] = sample.uses.position[chosen]
    return found


def company(sample: Sample, chosen: Bools, against: Bools, count: int = 3) -> str:
    return ", ".join(sample.company(chosen, against, count)["word"]) if chosen.any() else ""
