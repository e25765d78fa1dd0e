"""A ranking at a glance: each leading word's old and new company, its course, and when."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

import pandas as pd

from semchange_core.change.question import Question, Rows
from semchange_core.change.ranking import ALIKE, CHANGED, DIFFERS, STEADY, UNKNOWN, Ranking
from semchange_core.corpus.selection import Selection
from semchange_core.errors import WordError
from semchange_core.study.folder import StudyFolder
from semchange_core.study.settings import Settings
from semchange_core.study.vectors.word import WordVectors
from semchange_core.study.word import evidence
from semchange_core.vectors.options import VectorOptions

_COMPANY = 3  # words on each side of the arrow
_FLAGGED = 5
_WEAK = (UNKNOWN, STEADY, ALIKE)
_UNTESTED = 100  # of a method with no test, this many words go on the timeline
_NAMED = 6  # words that the timeline names for a period


@dataclass(frozen=True)
class Highlights:
    """`words` and `flagged` are rows of the ranking, with old, new, course and is_lead added."""

    words: pd.DataFrame
    flagged: pd.DataFrame  # those that would stand among `words`, were they not flagged
    timeline: pd.DataFrame  # period, count, words (the most changed)


def highlights(folder: StudyFolder, ranking: Ranking, count: int) -> Highlights:
    """Where too few words pass the test, the leads follow, and only then the rest."""
    leads = replace(ranking, question=ranking.question.showing(include_failing=True)).rows
    rows = pd.concat([ranking.rows, leads[~leads.index.isin(ranking.rows.index)]])
    rows = rows.assign(is_lead="finding" in rows and ~rows["finding"].isin([CHANGED, DIFFERS]))
    if "finding" in rows:
        rows = rows.sort_values("finding", key=lambda of: of.isin(_WEAK), kind="stable")
    is_flagged = rows["flags"] != "" if "flags" in rows else pd.Series(False, rows.index)
    ahead = ((~is_flagged).cumsum() < count) & (~rows["is_lead"] | rows["is_lead"].all())
    study = _Study(folder.data, folder.settings, folder)
    asked = replace(ranking.question, rows=Rows())

    def sketched(chosen: pd.DataFrame) -> pd.DataFrame:
        sketches = [_sketch(study, asked, word) for word in chosen["word"]]
        return chosen.join(pd.DataFrame(sketches, chosen.index, ["old", "new", "course"]))

    return Highlights(
        sketched(rows[~is_flagged][:count]),
        sketched(rows[is_flagged & ahead][:_FLAGGED]),
        _timeline(
            rows[~is_flagged & ~rows["is_lead"]], ranking.question.selection.pair or folder.periods
        ),
    )


def _timeline(rows: pd.DataFrame, periods: tuple[str, ...]) -> pd.DataFrame:
    if "onset" not in rows or len(periods) < 3:
        return pd.DataFrame(columns=["period", "count", "words"])
    rows = rows if rows["q"].notna().any() else rows[:_UNTESTED]
    groups = rows.groupby("onset")["word"].indices
    turned = [
        (period, len(groups[period]), list(rows["word"].iloc[groups[period][:_NAMED]]))
        for period in periods
        if period in groups
    ]
    return pd.DataFrame(turned, columns=["period", "count", "words"])


@dataclass(frozen=True)
class _Study:
    """A folder as the cache knows it; each run of a page opens its own."""

    data: Path
    settings: Settings
    folder: StudyFolder = field(compare=False)


@lru_cache(maxsize=2_000)
def _sketch(
    study: _Study, question: Question, word: str
) -> tuple[list[str], list[str], list[float]]:
    try:
        if isinstance(question.options, VectorOptions):
            return _by_vectors(study, question.selection, question.options.protocol, word)
        found = evidence(study.folder, word, question)
    except WordError:
        return [], [], []
    company = found.company
    sides = found.groups or ("lost", "gained")
    old, new = (company["word"][company["change"] == side] for side in sides)
    return list(old[:_COMPANY]), list(new[:_COMPANY]), list(found.course["position"])


@lru_cache(maxsize=2_000)  # no k changes these
def _by_vectors(
    study: _Study, selection: Selection, protocol: str, word: str
) -> tuple[list[str], list[str], list[float]]:
    found = WordVectors.of(study.folder, word, selection, VectorOptions(protocol=protocol))
    shifts, spaces = found.shifts.sort_values("shift"), found.spaces
    old, new = list(shifts["neighbour"][:_COMPANY]), list(shifts["neighbour"][::-1][:_COMPANY])
    to_old, to_new = (
        pd.DataFrame(spaces.similarities(found.id, spaces.listed(side).nonzero()[0])).mean(axis=1)
        for side in (old, new)
    )
    lean = to_new - to_old
    return old, new, list((lean - lean.min()) / max(lean.max() - lean.min(), 1e-9))
