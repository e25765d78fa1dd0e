"""Which texts are compared. Every result that rests on texts takes them from here."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from semchange_core.arrays import Bools, Ints
from semchange_core.corpus.store import Corpus, find_period
from semchange_core.errors import SettingError

Where = tuple[tuple[str, str], ...]  # columns and values; those of one column are alternatives
Filters = Mapping[str, object] | Iterable[tuple[str, object]]


@dataclass(frozen=True)
class Selection:
    """Spelled as the study spells it, so that equal selections share their results."""

    pair: tuple[str, str] | None = None  # two periods; otherwise all, in order
    where: Where = ()
    between: Where = ()  # two values of one column, compared in place of earlier and later

    @property
    def groups(self) -> tuple[str, ...]:
        return tuple(value or "(none)" for _, value in self.between)

    def sides(self, corpus: Corpus) -> Ints:
        """For each document, 1 if it is of the second group, and otherwise 0."""
        return corpus.matching(self.between[1:]).astype(np.int64)

    def periods(self, labels: Sequence[str]) -> list[int]:
        return [labels.index(label) for label in self.pair or labels]

    def texts(self, corpus: Corpus) -> Bools:
        """For each document, whether it is selected."""
        within = np.isin(corpus.document_periods, self.periods(corpus.periods))
        return np.asarray(corpus.matching(self.where) & corpus.matching(self.between) & within)

    @property
    def description(self) -> str:
        """What follows the word “texts”, with a space before it. Empty for all texts."""
        conditions = [
            f"{column} is {' or '.join(value for _, value in filters)}"
            for column, filters in groupby(self.where + self.between, key=lambda one: one[0])
        ]
        whose = f" whose {' and whose '.join(conditions)}" if conditions else ""
        return (f" of {self.pair[0]} and {self.pair[1]}" if self.pair else "") + whose


ALL = Selection()


def typed_pair(periods: Sequence[str], first: object, last: object) -> tuple[str, str] | None:
    """One period alone is compared with the first or the last."""
    if first is None and last is None:
        return None
    earlier = 0 if first is None else find_period(periods, str(first))
    later = len(periods) - 1 if last is None else find_period(periods, str(last))
    if earlier >= later:
        raise SettingError(
            f"A comparison goes from an earlier period to a later one, but {periods[earlier]} "
            f"is not before {periods[later]}. Choose two periods in time order."
        )
    return (periods[earlier], periods[later]) if len(periods) > 2 else None


def typed_filters(corpus: Corpus, typed: Filters) -> Where:
    where = tuple(sorted(set(_spelled(corpus, typed))))
    corpus.matching(where)  # refuses filters that no text passes together
    return where


def typed_groups(corpus: Corpus, typed: Filters, where: Where) -> Where:
    """In the order given."""
    between = tuple(dict.fromkeys(_spelled(corpus, typed)))
    if len(between) != 2 or between[0][0] != between[1][0]:
        given = ", ".join(map("=".join, between))
        raise SettingError(
            "Groups are two different values of one column, such as party=Whig and "
            f"party=Democratic, not {given}.",
            "--between",
        )
    for column, value in between:
        if not (corpus.matching(where) & corpus.matching([(column, value)])).any():
            raise SettingError(f"The filter leaves no text whose {column} is {value}. Remove it.")
    return between


def _spelled(corpus: Corpus, typed: Filters) -> Iterator[tuple[str, str]]:
    for name, value in typed.items() if isinstance(typed, Mapping) else typed:
        for one in value if isinstance(value, list | tuple | set) else [value]:
            yield corpus.filtering.spelled(name, str(one))
