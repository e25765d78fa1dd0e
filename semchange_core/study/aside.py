"""The text that a study sets aside, and why: in figures, in examples and in words."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
import pandas as pd

from semchange_core.corpus import passages, screening
from semchange_core.corpus.language_names import language_name
from semchange_core.corpus.screening import LANGUAGES, REPEATS, Screening
from semchange_core.corpus.store import Corpus
from semchange_core.corpus.stretches import Stretches
from semchange_core.errors import unknown_choice
from semchange_core.storage.stored import Mode, stored
from semchange_core.study.folder import StudyFolder

REPEATED = "Repeated passages"
_QUOTED = 50  # tokens


@stored("Looking for repeats and other languages", version=screening.VERSION)
def _screened(folder: StudyFolder) -> Screening:
    return screening.screen(folder.corpus)


def screened(folder: StudyFolder) -> Screening:
    """Everything rests on this and it takes seconds, so it is never left to a background job."""
    return _screened(
        folder if folder.mode is Mode.READ_ONLY else replace(folder, mode=Mode.COMPUTE)
    )


@dataclass(frozen=True)
class Aside:
    """A kind of text is “Repeated passages” or the name of a language."""

    corpus: Corpus

    @property
    def language(self) -> str:
        """The main one."""
        return language_name(self.corpus.screening.language)

    def summary(self) -> pd.DataFrame:
        """For each kind: its reason, whether it is counted, and its passages, texts and words.

        `share` is of all words, and `highest` the share in the period that has most.
        """
        return _summary(self.corpus)

    def passages(self, kind: str, limit: int | None = None) -> pd.DataFrame:
        """How each passage opens, with its source, and for a repeat the earlier one's.

        With a limit, they are spread evenly over all such text.
        """
        kinds = _kinds(self.corpus)
        if kind not in kinds:
            raise unknown_choice("kind of text set aside", kind, kinds)
        rows = kinds[kind]
        if limit is not None and len(rows) > limit:
            ends = (rows["stop"] - rows["start"]).to_numpy().cumsum()
            places = (np.arange(limit) + 0.5) * ends[-1] / limit
            rows = rows.iloc[np.unique(np.searchsorted(ends, places))]
        starts = rows.get("match", rows["start"]).to_numpy()
        sizes = np.minimum(rows["stop"].to_numpy() - starts, _QUOTED)
        table = {"tokens": (rows["stop"] - rows["start"]).to_numpy()}
        quoted = {"": starts} | (
            {"earlier_": rows["origin"].to_numpy()} if kind == REPEATED else {}
        )
        for prefix, places in quoted.items():
            sources = passages.sources(self.corpus, self.corpus.document_at(places))
            table[f"{prefix}text"] = list(map(self.corpus.text, places, places + sizes))
            table[f"{prefix}source"] = list(map(passages.citation, sources.itertuples()))
        return pd.DataFrame(table)

    def methods(self) -> str:
        """For a paper."""
        table, said = self.summary(), []
        for reason, rows in table.groupby("reason", sort=False):
            share = f"{percent(rows['share'].sum())} of the words"
            fate = "counted like the rest" if reason in self.corpus.keep else "set aside"
            if reason == REPEATS:
                said.append(
                    "Passages that repeat an earlier one, found by matching runs of four words and "
                    f"allowing for misreadings ({share}), were {fate}."
                )
            elif not self.corpus.languages:
                said.append(
                    f"Text in other languages than {self.language} ({', '.join(rows['kind'])}: "
                    f"{share}), identified with py3langid, was {fate}."
                )
        if self.corpus.languages:
            names = " or ".join(map(language_name, self.corpus.languages))
            said.append(f"Only text in {names}, identified with py3langid, was counted.")
        return " ".join(said)


def percent(share: float) -> str:
    return "under 0.1%" if 0 < share < 0.00095 else f"{share:.1%}"


def _kinds(corpus: Corpus) -> dict[str, pd.DataFrame]:
    found = corpus.screening
    return {REPEATED: found.repeats} | {
        language_name(code): found.others[found.others["language"] == code]
        for code in found.languages[1:]
    }


@lru_cache(maxsize=4)
def _summary(corpus: Corpus) -> pd.DataFrame:
    def by_period(words: object) -> pd.Series:
        return pd.Series(words).groupby(corpus.document_periods).sum()

    sizes, rows = by_period(corpus.documents["words"]), []
    for kind, found in _kinds(corpus).items():
        reason = REPEATS if kind == REPEATED else LANGUAGES
        words = corpus.sources.words_in(Stretches.of_rows(found))
        shares = by_period(words) / sizes.clip(lower=1)
        counts = (len(found), int((words > 0).sum()), int(words.sum()), words.sum() / sizes.sum())
        peak = (corpus.periods[shares.idxmax()], shares.max())
        rows += [(kind, reason, reason in corpus.keep, *counts, *peak)] * bool(len(found))
    columns = "kind reason counted passages texts words share period highest"
    return pd.DataFrame(rows, columns=columns.split())
