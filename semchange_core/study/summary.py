"""What a study holds, and how it was read."""

from functools import lru_cache

import pandas as pd

from semchange_core.corpus.inspection import describe_columns, period_sizes
from semchange_core.corpus.store import Corpus, reading_of
from semchange_core.study.folder import StudyFolder


def period_table(folder: StudyFolder) -> pd.DataFrame:
    """Period, texts, authors and words."""
    return period_sizes(folder.corpus.documents, folder.corpus.document_periods, folder.periods)


@lru_cache(maxsize=4)
def filter_choices(corpus: Corpus) -> dict[str, list[str]]:
    """The columns that group the texts, each with its commonest values."""
    names = list(corpus.metadata)
    if corpus.has_authors and "author" not in map(str.lower, names):
        names.append("author")
    counted = {name: corpus.column(name).str.strip().value_counts() for name in names}
    return {
        name: sorted(filter(None, counts.index[:1000]))
        for name, counts in counted.items()
        if len(counts) > 1 and counts.iloc[0] > 1
    }


def skipped(folder: StudyFolder) -> pd.DataFrame:
    """Every row or file that was not used: where, and the reason."""
    return pd.read_parquet(folder.corpus.folder / "skipped.parquet", columns=["where", "reason"])


def reading_notes(folder: StudyFolder) -> list[str]:
    reading = reading_of(folder.corpus.folder)
    notes = [describe_columns(reading["columns"]), *reading["notes"], reading["period_note"]]
    return [text for text in notes if text]
