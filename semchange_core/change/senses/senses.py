"""A term's senses and their shares, each part computed when it is first asked for."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from semchange_core.arrays import Bools
from semchange_core.change.senses import shares, wording
from semchange_core.change.senses.reading import UNCLEAR
from semchange_core.change.senses.tagged import Tagged, company
from semchange_core.change.senses.work import PICKED
from semchange_core.corpus.passages import citation
from semchange_core.phrasing import for_notebook

MIN_CHECKED = 5  # random labels in a period, from which they correct its shares
PASSAGES = 5
_SHARES = ["period", "sense", "share", "low", "high", "uses", "n", "unclear", "checked"]


@dataclass(frozen=True, repr=False)
class Senses(Tagged):
    def __repr__(self) -> str:
        return "\n".join([self.verdict, *self.account])

    def _repr_html_(self) -> str:
        return for_notebook([self.verdict, self.standing], self.table, self.shares)

    @property
    def verdict(self) -> str:
        return wording.verdict(self.word, self.table, self.shares, self.work is not None)

    @property
    def standing(self) -> str:
        """How far the user has checked the shares."""
        return wording.standing(self.tally, self.shares)

    @property
    def account(self) -> list[str]:
        if not len(self.read) or (len(self.names) == 1 and self.work is None):
            return []
        return [*map(wording.sense, self.table.itertuples()), self.standing]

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
