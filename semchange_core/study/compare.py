"""Several terms side by side, over time and between groups. Parts are computed when asked for."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from semchange_core.change import axes
from semchange_core.corpus.passages import passages_at
from semchange_core.corpus.selection import Selection
from semchange_core.corpus.terms import Term
from semchange_core.errors import SettingError, WordError
from semchange_core.phrasing import for_notebook
from semchange_core.study import change
from semchange_core.study.contents import Contents
from semchange_core.study.folder import StudyFolder
from semchange_core.study.sets import Sets
from semchange_core.usage import collocates, keyness, wording
from semchange_core.usage.breakdown import Breakdown, breakdown, group_column
from semchange_core.usage.frequency import frequency

MAX_TERMS, MAX_AXIS_WORDS = 20, 200
Poles = str | Sequence[str | Sequence[str]]  # "good,safe..bad,dangerous", or the two lists
_AXIS = ["term", "period", "group", "position", "low", "high", "uses", "sources"]


@dataclass(frozen=True, repr=False)
class Comparison:
    folder: StudyFolder
    terms: tuple[Term, ...]
    selection: Selection
    by: str | None = None  # the column that splits the texts into groups
    poles: tuple[tuple[str, ...], ...] = ()  # the axis's two lists, as typed
    groups: tuple[str, ...] = ()  # if given, only these get collocates

    def __repr__(self) -> str:
        return self.summary

    def _repr_html_(self) -> str:
        return for_notebook([self.summary], self.frequency)

    @property
    def cells(self) -> Breakdown:
        return breakdown(self.folder.corpus.under(self.selection.where), self.selection, self.by)

    @property
    def summary(self) -> str:
        whole = breakdown(self.cells.corpus, self.selection, None)
        return " ".join(wording.commonest(term.name, frequency(term, whole)) for term in self.terms)

    @property
    def notes(self) -> list[str]:
        """What the numbers rest on."""
        kept, aside = self.cells.kept, self.frequency.groupby("term")["set_aside"].sum()
        notes = [wording.matched(t, t.forms(kept), aside.get(t.name, 0)) for t in self.terms]
        texts, source = Contents(self.folder).describe(self.selection), self.cells.source_name
        if len(self.frequency) and self.frequency["low"].isna().all():
            needed = f"a period with two {source}s" + " of one group" * bool(self.by)
            return [*notes, f"This rests on {texts}. Intervals need {needed}."]
        return [*notes, f"This rests on {texts}, with {wording.intervals(source)}."]

    @cached_property
    def frequency(self) -> pd.DataFrame:
        """Term, period, group, uses, per_million, low, high, texts, words, sources, set_aside."""
        table = self._by_term(lambda term: frequency(term, self.cells))
        return table[(table["words"] > 0) | (table["set_aside"] > 0)].reset_index(drop=True)

    @cached_property
    def collocates(self) -> pd.DataFrame:
        """Term, period, group, word, uses near the term, log_dice, low, high and word_uses."""
        return self._by_term(lambda term: collocates.collocates(term, self.cells, self.groups))

    @cached_property
    def own_collocates(self) -> pd.DataFrame:
        """Those that each term has to itself, over all the periods."""
        return collocates.own_collocates(self.terms, self.cells)

    def keywords(self, first: object, second: object = None) -> pd.DataFrame:
        """Of a period or a group, against another or the rest. The surest come first.

        Every word but the rarest has a row; `differs` says whether its interval leaves out 0.
        """
        return keyness.keywords(self.cells, str(first), None if second is None else str(second))

    @cached_property
    def axis(self) -> pd.DataFrame:
        """Term, period, group, position, low, high, uses and sources. Empty without an axis."""
        return self._by_term(self._axis.places) if self.poles else pd.DataFrame(columns=_AXIS)

    @property
    def ends(self) -> list[str]:
        return [", ".join(term.name for term in pole) for pole in self._poles[0]]

    @property
    def axis_note(self) -> str:
        left_out = self._poles[1]
        return (
            f"Below 0 is towards {self.ends[0]}; above 0, towards {self.ends[1]}. 0 is the "
            "period's ordinary use of any word, and 1 a standard deviation of such uses."
            + f" Left out, being absent or too rare: {', '.join(left_out)}."
            * bool(left_out)
        )

    def axis_passages(self, term: Term, count: int = 3) -> list[pd.DataFrame]:
        """The uses nearest to each end."""
        ends = self._axis.extremes(term, count)
        return [passages_at(term.corpus, end, lengths=term.lengths_at(end)) for end in ends]

    @cached_property
    def _axis(self) -> axes.Axis:
        space = change.space(self.folder, self.selection)
        return axes.Axis(self.cells, space, axes.direction(space, self._poles[0]))

    @cached_property
    def _poles(self) -> tuple[list[list[Term]], list[str]]:
        """The entries that have a vector, and the others."""
        space, sets = change.space(self.folder, self.selection), Sets(self.folder)
        found: dict[str, Term] = {}
        entries = [entry for pole in self.poles for entry in pole]
        for entry in entries:
            try:
                term = sets.term(entry, self.selection)
            except WordError:
                continue
            if np.any(axes.vector_of(space, term)):
                found[entry] = term
        for pole in self.poles:
            if not found.keys() & set(pole):
                raise WordError(
                    f"The axis has no end at “{', '.join(pole)}”: these are absent from the study "
                    "or too rare. List some commoner words."
                )
        usable = [[found[entry] for entry in pole if entry in found] for pole in self.poles]
        return usable, [entry for entry in entries if entry not in found]

    def _by_term(self, table: Callable[[Term], pd.DataFrame]) -> pd.DataFrame:
        if not self.terms:
            raise SettingError("There is no term to count. Give at least one.")
        tables = {term.name: table(term) for term in self.terms}
        return pd.concat(tables, names=["term"]).reset_index(0).reset_index(drop=True)


def compare(
    folder: StudyFolder,
    typed: Sequence[str],
    selection: Selection,
    by: str | None,
    axis: Poles | None,
) -> Comparison:
    if len(typed) > MAX_TERMS:
        raise SettingError(f"Compare {MAX_TERMS} terms at most, or join some into a set with |.")
    terms = {term.name: term for term in (Sets(folder).term(one, selection) for one in typed)}
    column = str(folder.corpus.column(by).name) if by else group_column(selection)
    return Comparison(
        folder, tuple(terms.values()), selection, column, read_poles(axis) if axis else ()
    )


def read_poles(axis: Poles) -> tuple[tuple[str, ...], ...]:
    lists = (
        axis.replace("…", "..").replace("...", "..").split("..") if isinstance(axis, str) else axis
    )
    entries = (one.replace(";", ",").split(",") if isinstance(one, str) else one for one in lists)
    poles = tuple(tuple(entry.strip() for entry in pole if entry.strip()) for pole in entries)
    if len(poles) != 2 or not all(0 < len(pole) <= MAX_AXIS_WORDS for pole in poles):
        raise SettingError(
            f"An axis needs two lists of 1 to {MAX_AXIS_WORDS} words, as in "
            "“good,safe..bad,dangerous”.",
            "--axis",
        )
    return poles
