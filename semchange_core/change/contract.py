"""What every change measure is asked, and what it answers."""

import html
from dataclasses import dataclass, field, replace

import pandas as pd

from semchange_core.errors import SettingError, unknown_choice

SIGNIFICANT = 0.05


@dataclass(frozen=True)
class Comparison:
    """What to compare. Periods are indices; with neither, a measure uses all periods."""

    method: str = "context"
    first: int | None = None
    last: int | None = None
    min_count: int | None = None  # uses needed on each side; None is the measure's own default
    where: tuple[tuple[str, str], ...] = ()  # (column, value) filters on the texts
    k: str = "1%"  # anchors, as a count or a share
    protocol: str = "independent"
    dictionary: tuple[str, ...] | None = None  # the vocabulary to align, normalised
    as_published: bool = False
    anchors: tuple[str, ...] = ()  # the user's own anchors, in place of the k chosen ones
    not_anchors: tuple[str, ...] = ()
    words: tuple[str, ...] | None = None  # the rows wanted, normalised
    model: str | None = None  # the encoder's name or folder


@dataclass(frozen=True)
class Ranking:
    """Every scored word, most changed first.

    `table` has word, score, q (NaN where there is no test), count_from and count_to, and any
    further columns that the measure gives.
    """

    table: pd.DataFrame
    summary: str  # what was compared, and how, in a sentence
    notes: list[str] = field(default_factory=list)  # what the reader must know before quoting it
    verdict: str = ""  # what the test found, for measures that have one
    typical: float | None = None  # the median word's score
    asked: Comparison = field(default_factory=Comparison)
    lists: dict[str, pd.DataFrame] = field(default_factory=dict)  # new, vanished, frequency-only

    def top(self, count: int | None = 25) -> pd.DataFrame:
        """The most changed words, without those that failed the test for noise."""
        return self.table[~(self.table["q"] >= SIGNIFICANT)][:count]

    def unflagged(self) -> "Ranking":
        """Without the words whose change rests on few sources, a name or a phrase."""
        flagged = "flags" in self.table
        return replace(self, table=self.table[self.table["flags"] == ""]) if flagged else self

    def listed(self, kind: str) -> pd.DataFrame:
        """The "new", "vanished" or "frequency-only" words, from the context measure."""
        if not self.lists:
            raise SettingError("Only the method context, on a study with texts, has these lists.")
        if kind not in self.lists:
            raise unknown_choice("list", kind, self.lists)
        return self.lists[kind]

    def _repr_html_(self) -> str:
        lines = (self.verdict, self.summary, *self.notes)
        said = "".join(f"<p>{html.escape(line)}</p>" for line in lines if line)
        return f"{said}{self.top().to_html(index=False, float_format='{:.3f}'.format)}"
