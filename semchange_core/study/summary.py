"""What a study holds, and how it was read."""

import pandas as pd

from semchange_core.corpus.inspection import describe_columns, period_sizes
from semchange_core.corpus.store import reading_of
from semchange_core.study.folder import StudyFolder


def period_table(folder: StudyFolder) -> pd.DataFrame:
    """Period, texts, authors and words."""
    return period_sizes(folder.corpus.documents, folder.corpus.document_periods, folder.periods)


def skipped(folder: StudyFolder) -> pd.DataFrame:
    """Every row or file that was not used: where, and the reason."""
    return pd.read_parquet(folder.corpus.folder / "skipped.parquet", columns=["where", "reason"])


def reading_notes(folder: StudyFolder) -> list[str]:
    reading = reading_of(folder.corpus.folder)
    notes = [describe_columns(reading["columns"]), *reading["notes"], reading["period_note"]]
    return [text for text in notes if text]
