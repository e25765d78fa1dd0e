"""What a study holds, and how it was read."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pandas as pd

from semchange_core.corpus.filters import LANGUAGE
from semchange_core.corpus.inspection import counted, describe_columns, period_sizes
from semchange_core.corpus.language_names import language_name
from semchange_core.corpus.screening import LANGUAGES, REPEATS
from semchange_core.corpus.selection import ALL, Selection
from semchange_core.corpus.store import Corpus, reading_of
from semchange_core.corpus.word_lists import unmatched_note
from semchange_core.study.aside import Aside
from semchange_core.study.folder import StudyFolder


@dataclass(frozen=True)
class Contents:
    folder: StudyFolder

    @property
    def source(self) -> str:
        """The name of what was read."""
        return str(self.folder.manifest["source"])

    @property
    def digest(self) -> str:
        return str(self.folder.manifest["digest"])

    @property
    def aside(self) -> Aside:
        """Repeated passages and other languages."""
        return Aside(self.folder.corpus)

    def documents(self) -> pd.DataFrame:
        """Every text, also those that the periods leave out, whose period is -1."""
        return pd.read_parquet(self.folder.corpus.folder / "documents.parquet")

    def sizes(self, selection: Selection = ALL) -> pd.DataFrame:
        """Period, texts, authors and words."""
        corpus, periods = self.folder.corpus, self.folder.periods
        codes = np.where(selection.texts(corpus), corpus.document_periods, -1)
        table = period_sizes(corpus.documents, codes, periods)
        return table.iloc[selection.periods(periods)].reset_index(drop=True)

    def describe(self, selection: Selection = ALL) -> str:
        """Such as “92 texts whose party is Whig (410,000 words)”."""
        return _described(self.folder.corpus, selection)

    def filter_choices(self) -> dict[str, list[str]]:
        """The columns that group the texts, each with its commonest values."""
        return _filter_choices(self.folder.corpus)

    def skipped(self) -> pd.DataFrame:
        """Every row or file that was not used: where, and the reason."""
        path = self.folder.corpus.folder / "skipped.parquet"
        return pd.read_parquet(path, columns=["where", "reason"])

    def reading_notes(self) -> list[str]:
        reading = reading_of(self.folder.corpus.folder)
        notes = [describe_columns(reading["columns"]), *reading["notes"], reading["period_note"]]
        return [text for text in [*notes, unmatched_note(self.folder.corpus)] if text]


@lru_cache(maxsize=32)
def _described(corpus: Corpus, selection: Selection) -> str:
    corpus, texts = corpus.under(selection.where), selection.texts(corpus)
    words = int(corpus.sources.words[texts].sum())
    aside = int(corpus.documents["words"][texts].sum()) - words
    kinds = {
        "repeated passages": REPEATS not in corpus.keep and len(corpus.screening.repeats),
        "other languages": (corpus.languages or LANGUAGES not in corpus.keep)
        and len(corpus.screening.others),
    }
    left_out = f", after {aside:,} in {' or '.join(filter(kinds.get, kinds))} were set aside"
    size = f"{words:,} words{left_out * bool(aside)}"
    return f"{counted(int(texts.sum()), 'text')}{selection.description} ({size})"


@lru_cache(maxsize=4)
def _filter_choices(corpus: Corpus) -> dict[str, list[str]]:
    names = list(corpus.metadata)
    if corpus.has_authors and "author" not in map(str.lower, names):
        names.append("author")
    values = {name: corpus.column(name).str.strip().value_counts() for name in names}
    choices = {
        name: sorted(filter(None, counts.index[:1000]))
        for name, counts in values.items()
        if len(counts) > 1 and counts.iloc[0] > 1
    }
    if len(corpus.screening.others) and LANGUAGE not in map(str.casefold, names):
        choices[LANGUAGE] = list(map(language_name, corpus.screening.languages))
    return choices
