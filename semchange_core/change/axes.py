"""Where a term's uses lie between two lists of words."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from semchange_core.arrays import Floats, Ints, offsets_of, scrambled, unit_rows
from semchange_core.change.intervals import student
from semchange_core.change.uses import Uses, in_context, windows
from semchange_core.corpus.terms import Term
from semchange_core.errors import SettingError
from semchange_core.usage.breakdown import Breakdown
from semchange_core.usage.intervals import borrowing

MAX_USES = 2_000  # read in each period and group
ORDINARY_USES = 4_000  # of any word, in each period
_ORDINARY_IN_ALL = 40_000


def direction(space: Floats, poles: Sequence[Sequence[Term]]) -> Floats:
    """From the first list's mean vector to the second's. Each entry of a list weighs the same."""
    first, second = (
        unit_rows(np.sum([vector_of(space, term) for term in pole], 0)) for pole in poles
    )
    if np.allclose(first, second):
        raise SettingError("The two ends of the axis are the same. Give each its own words.")
    return unit_rows(second - first)


def vector_of(space: Floats, term: Term) -> Floats:
    """Zero if none of its words is common enough to have one."""
    ids = term.ids[term.ids < len(space)]
    return unit_rows(np.sqrt(np.minimum(term.corpus.counts[ids], 100)) @ space[ids])


@dataclass(frozen=True, eq=False)
class Axis:
    cells: Breakdown
    space: Floats
    direction: Floats

    def places(self, term: Term) -> pd.DataFrame:
        """For each period and group with uses: position and its 95% interval, uses and sources.

        0 is the period's ordinary use of any word, and 1 is a standard deviation of such uses,
        towards the second list. A source with n uses weighs √n.
        """
        uses, ordinary = self._read(term), self._ordinary
        sources, usual = _by_source(uses, "cell"), _by_source(ordinary, "step")
        sources["step"] = sources["cell"] // len(self.cells.groups)
        base = usual.groupby("step")[["part", "error"]].sum()
        # A source's habits move its uses of the term and its ordinary uses alike.
        paired = sources.merge(usual[["step", "owner", "pull"]], "left", ["step", "owner"])
        sources["error"] -= 2 * (paired["pull_x"] * paired["pull_y"]).fillna(0)
        sources["concentration"] = sources["weight"] ** 2
        sources["noise"] = (
            sources["concentration"] / sources["size"] * np.nan_to_num(uses["along"].var())
        )
        sums = sources.groupby("cell").sum()
        base = base.loc[sums.index // len(self.cells.groups)].set_axis(sums.index)
        concentration, counts = sums["concentration"], sources.groupby("cell").size()
        spread = (sums["error"] + base["error"]) / concentration
        spread, freedom = borrowing(spread.to_numpy(), 1 / concentration.to_numpy() - 1)
        margin = student(freedom) * np.sqrt(spread * concentration)
        margin = np.maximum(margin, 1.96 * np.sqrt(sums["noise"])) if (counts > 1).any() else np.nan
        position, unit = sums["part"] - base["part"], max(ordinary["along"].std(), 1e-9)
        places = pd.DataFrame(
            {"position": position, "low": position - margin, "high": position + margin}
        )
        table = (places / unit).assign(uses=sums["size"], sources=counts)
        return self.cells.labels.join(table, how="inner").reset_index(drop=True)

    def extremes(self, term: Term, count: int) -> tuple[Ints, Ints]:
        """The positions of the uses nearest to each end, one from a source."""
        uses = self._read(term).sort_values("along", kind="stable")
        first, second = (
            side.drop_duplicates("owner")["position"].to_numpy()[:count]
            for side in (uses[uses["along"] < 0], uses[uses["along"] > 0][::-1])
        )
        return first, second

    def _read(self, term: Term) -> pd.DataFrame:
        cell = np.repeat(self.cells.cell, term.by_document)
        chance = MAX_USES / np.maximum(np.bincount(cell + 1, term.counted), 1)[cell + 1]
        rows = term.counted & (cell >= 0) & (scrambled(term.positions) / 2.0**64 < chance)
        return self._projected(term.positions[rows], term.lengths[rows])

    @cached_property
    def _ordinary(self) -> pd.DataFrame:
        cells, corpus = self.cells, self.cells.corpus
        wanted = min(ORDINARY_USES, max(_ORDINARY_IN_ALL // len(cells.periods), 500))
        random, drawn = np.random.default_rng(0), []
        for step in range(len(cells.periods)):
            texts = np.flatnonzero((cells.step == step) & corpus.sources.counted)
            ends = offsets_of(np.diff(corpus.bounds)[texts])
            places = np.sort(random.choice(ends[-1], min(wanted, ends[-1]), replace=False))
            which = np.searchsorted(ends, places, "right") - 1
            drawn.append(corpus.bounds[texts[which]] + places - ends[which])
        positions = np.concatenate(drawn)
        counts = corpus.is_term[corpus.tokens[positions]] & ~corpus.sources.aside.holds(positions)
        return self._projected(positions[counts], 1)

    def _projected(self, positions: Ints, lengths: Ints | int) -> pd.DataFrame:
        cells = self.cells
        ids, closeness = windows(cells.corpus, positions, lengths)
        zeros = np.zeros_like(positions)
        uses = Uses(zeros, positions, zeros + lengths, zeros, zeros, ids, closeness)
        documents = cells.corpus.document_at(positions)
        return pd.DataFrame(
            {
                "position": positions,
                "along": in_context(self.space, uses) @ self.direction,
                "cell": cells.cell[documents],
                "step": cells.step[documents],
                "owner": cells.owner[documents],
            }
        )


def _by_source(uses: pd.DataFrame, within: str) -> pd.DataFrame:
    """Each source's uses (size), weight, part of the weighted mean, and pull on that mean."""
    table = uses.groupby([within, "owner"])["along"].agg(["mean", "size"]).reset_index()
    weight = np.sqrt(table["size"])
    weight /= weight.groupby(table[within]).transform("sum")
    part = weight * table["mean"]
    apart = table["mean"] - part.groupby(table[within]).transform("sum")
    pull = weight * apart / np.sqrt((1 - weight).clip(1e-9))
    return table.assign(weight=weight, part=part, pull=pull, error=pull**2)
