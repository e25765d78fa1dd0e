"""A term's senses and their shares, each part computed when it is first asked for."""

from __future__ import annotations

import html
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import pandas as pd

from semchange_core.arrays import Bools, Ints
from semchange_core.change.evidence.sample import Sample
from semchange_core.change.question import Question
from semchange_core.change.senses import shares, wording
from semchange_core.change.senses.pool import Pool, turns
from semchange_core.change.senses.reading import UNCLEAR, Reader
from semchange_core.change.senses.splitting import find_senses
from semchange_core.change.senses.work import CANNOT_TELL, OUTDATED, PICKED, Work, known, unused
from semchange_core.corpus.passages import citation, passages_at

MIN_CHECKED = 5  # random labels in a period, from which they correct its shares
PASSAGES = 5
_SHARES = ["period", "sense", "share", "low", "high", "uses", "n", "unclear", "checked"]


@dataclass(frozen=True, repr=False)
class Senses:
    question: Question
    pool: Pool
    work: Work | None = None  # None until the user changes something

    def __repr__(self) -> str:
        return "\n".join([self.verdict, *self.account])

    def _repr_html_(self) -> str:
        tables = (table.round(2).to_html(index=False) for table in (self.table, self.shares))
        return f"<p>{html.escape(f'{self.verdict} {self.standing}')}</p>{''.join(tables)}"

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

    @property
    def verdict(self) -> str:
        return wording.verdict(self.word, self.table, self.shares, self.work is not None)

    @property
    def standing(self) -> str:
        """How far the user has checked the shares."""
        return wording.standing(self.tally, self.shares)

    @property
    def account(self) -> list[str]:
        lines = [wording.sense(row) for row in self.table.itertuples()]
        return lines + [self.standing] * (len(lines) > 1 or self.work is not None)

    def at(self, positions: Ints) -> Any:
        """The name of each use's sense, or "" where that is unclear."""
        return np.array([*self.names, ""], object)[self._reader.read(positions)["sense"]]

    @cached_property
    def table(self) -> pd.DataFrame:
        """Sense, label (its company), share, uses, and the first clear use of those read."""
        by_sense = self.shares.groupby("sense")["uses"].sum()
        uses = by_sense.reindex(self.names, fill_value=0).to_numpy(np.int64)
        members = [self.read["sense"].to_numpy() == sense for sense in range(len(self.names))]
        return pd.DataFrame(
            {
                "sense": self.names,
                "label": [company(self.sample, chosen, ~chosen, 4) for chosen in members],
                "share": uses / max(uses.sum(), 1),
                "uses": uses,
                "first_use": self.first_uses["source"].reindex(self.names).to_numpy(),
                "first_period": self.first_uses["period"].reindex(self.names).to_numpy(),
            }
        )

    @cached_property
    def shares(self) -> pd.DataFrame:
        """Period, sense, share, low, high and (estimated) uses.

        Then, for the whole period: the uses read (n), the unclear ones, and those checked.
        """
        periods = self.question.selection.periods(self.pool.corpus.periods)
        parts = [self._shares_in(period) for period in periods]
        return pd.concat(parts, ignore_index=True)[_SHARES]

    @cached_property
    def passages(self) -> pd.DataFrame:
        """The most typical of each sense, from as many sources as there are."""
        read = self.read.assign(source=self.sample.units).sort_values("margin", ascending=False)
        read = read[read["sense"] != UNCLEAR]
        read["again"] = read.duplicated(["sense", "source"])
        best = read.sort_values(["sense", "again"], kind="stable").groupby("sense").head(PASSAGES)
        return self.lines_at(best.index.to_numpy())

    @cached_property
    def first_uses(self) -> pd.DataFrame:
        """By sense: its earliest typical use in a period that surely has it, or labelled use."""
        read, corpus = self.read, self.pool.corpus
        sure = self.shares.loc[self.shares["low"] > 0, ["period", "sense"]].itertuples(index=False)
        pairs = {(corpus.periods.index(period), self.names.index(name)) for period, name in sure}
        clear = pd.MultiIndex.from_frame(read[["period", "sense"]]).isin(pairs)
        clear = clear & (read["margin"] >= 0) | read.index.isin(self.labelled.index)
        read = read[clear & (read["sense"] != UNCLEAR)]
        dates = corpus.documents[["first_year", "month", "day"]].iloc[
            corpus.document_at(read.index)
        ]
        read = read.join(dates.set_axis(read.index)).sort_values(["period", *dates], kind="stable")
        lines = self.lines_at(read.drop_duplicates("sense").index.to_numpy())
        return lines.assign(source=list(map(citation, lines.itertuples()))).set_index("sense")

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
        everywhere = self.pool.drawn(np.ones_like(self._kept))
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

    @cached_property
    def _compared(self) -> pd.DataFrame:
        """The labels in these texts, with the model's guesses and their periods."""
        labels = self.labelled[self.labelled.index.isin(self._deck)]
        labels = labels[labels["sense"] != UNCLEAR]
        positions = labels.index.to_numpy()
        guesses = self._reader.read(positions)["guess"]
        return labels.assign(guess=guesses, period=self.pool.periods_at(positions))

    def _shares_in(self, period: int) -> pd.DataFrame:
        def marked(senses: pd.Series) -> Bools:
            return np.asarray(senses.to_numpy()[:, None] == np.arange(len(self.names)))

        def corrected(by: pd.DataFrame) -> shares.Estimate:
            found = marked(read["guess"]), marked(by["guess"]), marked(by["sense"])
            return shares.corrected(*found, uses)

        here = self.read["period"].to_numpy() == period
        read, uses = self.read[here], int((self._deck_periods == period).sum())
        labels = self._compared[self._compared["period"] == period]
        checked = labels[labels.index.isin(self._checked)]
        is_checked = len(checked) >= min(MIN_CHECKED, uses)
        share = low = high = np.full(len(self.names), np.nan)
        if uses and is_checked:
            share, low, high = corrected(checked)
        elif uses:
            typical = marked(read["sense"].where(read["margin"] >= 0, UNCLEAR))
            share, low, high = shares.modelled(
                marked(read["sense"]), typical, self.sample.units[here]
            )
            # Labels that may or may not be a random sample: the interval must hold either way.
            if len(listed := labels[labels["chosen"] != PICKED]) >= MIN_CHECKED:
                _, lower, higher = corrected(listed)
                low, high = np.minimum(low, lower), np.maximum(high, higher)
        return pd.DataFrame({"sense": self.names, "share": share, "low": low, "high": high}).assign(
            period=self.pool.corpus.periods[period],
            uses=np.nan_to_num(share * uses).round().astype(np.int64),
            n=len(read),
            unclear=int((read["sense"] == UNCLEAR).sum()),
            checked=len(checked) * is_checked,
        )


@lru_cache(maxsize=16)
def found_by_model(pool: Pool) -> dict[str, Ints]:
    """Senses are found in all texts, so that every selection has the same ones."""
    positions = pool.drawn(np.ones(len(pool.corpus.documents), bool))
    sample = pool.sample(positions if len(positions) else pool.term.positions[: pool.limit])
    senses, found = find_senses(sample, pool.tuned, pool.width), dict[str, Ints]()
    for chosen in (senses == sense for sense in range(senses.max() + 1)):
        found[unused(company(sample, chosen, ~chosen), list(found))] = sample.uses.position[chosen]
    return found


def company(sample: Sample, chosen: Bools, against: Bools, count: int = 3) -> str:
    return ", ".join(sample.company(chosen, against, count)["word"]) if chosen.any() else ""
