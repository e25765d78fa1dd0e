"""What every change measure is asked, and what it answers."""

from dataclasses import dataclass, field

import pandas as pd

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
