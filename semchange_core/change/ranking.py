"""What every change measure answers."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from semchange_core.change import flags
from semchange_core.change.headings import headings_for
from semchange_core.change.question import Question
from semchange_core.change.significance import q_values
from semchange_core.errors import SettingError, unknown_choice
from semchange_core.phrasing import for_notebook, some_of

SIGNIFICANT = 0.05
SMALL = 0.15  # a score. Where the interval ends below it, a word that fails the test is steady.
CHANGED, LEAD, STEADY, UNKNOWN = "changed", "lead", "no change", "too little evidence"
UNTESTED = "untested"
DIFFERS, ALIKE = "differs", "no difference"  # between groups, for CHANGED and STEADY
_NEVER_NEGATIVE = ("score", "low", "high", "context_score")


def spelled_out(scores: pd.DataFrame) -> pd.DataFrame:
    """With `flags` in words and `finding`, which is by q or, for a term alone, by p."""
    if "p" not in scores:
        return scores.assign(p=np.nan)
    passed, failed = (CHANGED, STEADY) if "onset" in scores else (DIFFERS, ALIKE)
    tests = {
        UNTESTED: scores["p"].isna(),
        passed: scores["q"].fillna(scores["p"]) < SIGNIFICANT,
        LEAD: scores["p"] < SIGNIFICANT,
        failed: scores["high"] < SMALL,
    }
    findings = np.select(list(tests.values()), list(tests), UNKNOWN)
    return flags.spelled_out(scores).assign(finding=pd.array(findings, "str"))


@dataclass(frozen=True, eq=False)
class Ranking:
    """Every scored word, most changed first, with the question that this answers.

    `scores` has word, score, q (NaN where there is no test), count_from and count_to, and any
    further columns that the measure gives.
    """

    question: Question
    scores: pd.DataFrame
    summary: str  # what was compared, and how
    notes: list[str] = field(default_factory=list)  # what the reader must know before quoting it
    verdict: str = ""  # what the test found, for measures that have one
    typical: float | None = None  # the median word's score
    lists: dict[str, pd.DataFrame] = field(default_factory=dict)  # see `listed`
    explained: str = ""  # what the score means, if not as for Context
    caution: str = ""  # where it misleads, likewise
    subject: str = "The words around “{}”, its company,"  # what the measure finds changed

    @property
    def groups(self) -> tuple[str, ...]:
        """Those compared, if any. count_from is then the first's, and there is no onset."""
        return self.question.selection.groups

    @cached_property
    def whole(self) -> pd.DataFrame:
        """`scores` with flags in words, and each word's rank, which no choice of rows changes."""
        return spelled_out(self.scores).assign(rank=range(1, len(self.scores) + 1))

    @cached_property
    def table(self) -> pd.DataFrame:
        """The listed words or all, whatever their q, less the flagged ones if those are hidden."""
        table, wanted = self.whole, self.question.rows
        if wanted.words is not None:
            table = table[table["word"].isin(wanted.words)]
            table = table.assign(q_listed=q_values(table["p"].to_numpy()))
        return table[table["flags"] == ""] if wanted.hide_flagged and "flags" in table else table

    @cached_property
    def rows(self) -> pd.DataFrame:
        """The rows that the question asks for: what a page, the command and a report show."""
        wanted = self.question.rows
        if wanted.kind:
            rows = self.listed(wanted.kind)
        else:
            rows = self.table if wanted.words is not None or wanted.containing else self.top(None)
        return _containing(rows, wanted.containing)

    @property
    def headings(self) -> dict[str, str]:
        """The columns of `rows` that a reader is shown, in order, with their headings."""
        return headings_for(self.rows, bool(self.question.rows.kind), self.groups)

    @property
    def shown(self) -> pd.DataFrame:
        """Those columns of `rows`. Noise can put an estimate below 0, which reads as 0 here."""
        rows = self.rows[list(self.headings)]
        return rows.assign(**{name: rows[name].clip(0) for name in _NEVER_NEGATIVE if name in rows})

    def top(self, count: int | None = 25) -> pd.DataFrame:
        """The most changed words; those that failed the test for noise only if asked for."""
        failed = (self.table["q"] >= SIGNIFICANT) & (not self.question.rows.include_failing)
        return self.table[~failed][:count]

    def unflagged(self) -> Ranking:
        """Without the words whose change rests on few sources, a name or a phrase."""
        return replace(self, question=self.question.showing(hide_flagged=True))

    def listed(self, kind: str) -> pd.DataFrame:
        """The "new", "took-off", "vanished" or "frequency-only" words, from the context measure."""
        if self.groups:
            raise SettingError("These lists are of change over time. Leave the groups out.")
        if not self.lists:
            raise SettingError("Only the method context, on a study with texts, has these lists.")
        if kind not in self.lists:
            raise unknown_choice("list", kind, self.lists)
        rows, wanted = flags.spelled_out(self.lists[kind]), self.question.rows
        return rows[rows["flags"] == ""] if wanted.hide_flagged else rows

    def row(self, word: str) -> Any:
        """A word's row, whether it is shown or not, or None if it has no score."""
        return next(self.whole[self.whole["word"] == word].itertuples(), None)

    @property
    def description(self) -> str:
        """All that must stand beside the rows, wherever they are shown."""
        return " ".join([self.summary, *self.notes, *self._on_rows()])

    def _on_rows(self) -> list[str]:
        wanted, said = self.question.rows, []
        scored = set(self.whole["word"]) if wanted.words else set()
        if missing := [word for word in wanted.words or () if word not in scored]:
            said.append(
                f"{len(missing)} of the listed words have no score, because they are absent or "
                "too rare on one side (a lower minimum count may help): "
                f"{some_of(missing, 100)}."
            )
        if wanted.words and self.table["p"].notna().any():
            said.append(
                f"q_listed corrects for the listed words alone, and is below {SIGNIFICANT} for "
                f"{(self.table['q_listed'] < SIGNIFICANT).sum():,} of {len(self.table):,}. Use it "
                "only if you made the list before seeing any result, and otherwise q."
            )
        if wanted.hide_flagged and "flags" in self.whole and wanted.kind in (None, *self.lists):
            rows = flags.spelled_out(self.lists[wanted.kind]) if wanted.kind else self.whole
            flagged = _containing(rows[rows["flags"] != ""], wanted.containing)
            named = f" ({', '.join(flagged['word'][:5])})" * bool(wanted.containing)
            said += [f"Hidden because they are flagged: {len(flagged):,}{named}."] * (
                len(flagged) > 0
            )
        if wanted.include_failing and self.whole["q"].notna().any():
            said.append(f"Words with q of {SIGNIFICANT} or more are included, as leads only.")
        if wanted.containing:
            said.append(f"Only words with “{wanted.containing}” in them are shown.")
        return said

    def _repr_html_(self) -> str:
        return for_notebook([self.verdict, self.description], self.shown[:25])


def _containing(rows: pd.DataFrame, letters: str) -> pd.DataFrame:
    return rows[rows["word"].str.contains(letters, regex=False)] if letters else rows
