"""What a choice of anchors does to the ranking, and to finding the change that is known."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from semchange_core.change.question import Question
from semchange_core.change.ranking import Ranking
from semchange_core.corpus.selection import ALL
from semchange_core.errors import SemchangeError
from semchange_core.storage.queue import NotReadyError
from semchange_core.study import ranking as any_method
from semchange_core.study.folder import StudyFolder
from semchange_core.study.vectors import aligned, bench, bench_answer, store
from semchange_core.study.vectors.bench import Known
from semchange_core.study.vectors.bench_answer import BenchResult
from semchange_core.vectors import ranking
from semchange_core.vectors.alignment.anchors import ALL_WORDS, K_STEPS, anchor_count
from semchange_core.vectors.bench.experiments import Overlap
from semchange_core.vectors.displacement import Measured
from semchange_core.vectors.options import VectorOptions
from semchange_core.vectors.spaces import Spaces

TOP, _MOVERS = 25, 2


@dataclass(frozen=True)
class Anchoring:
    """With planted change, everything here is about the planted copy of the texts."""

    folder: StudyFolder
    asked: VectorOptions
    known: Known

    @classmethod
    def of(cls, folder: StudyFolder, asked: VectorOptions) -> Self:
        return cls(folder, replace(asked, min_count=None), Known())

    def scored_on(self, known: Known | None) -> Self:
        return replace(self, known=known or Known())

    @property
    def has_own_labels(self) -> bool:
        return bench.own_labels_file(self.folder) is not None

    @property
    def k_steps(self) -> list[str]:
        """The slider's steps, less those that give as many anchors as the next."""
        with suppress(NotReadyError, SemchangeError):  # the ranking says what is wrong
            _, first, _ = aligned.passes(self.folder, self.asked, ALL, self.known.plant)
            return list({anchor_count(k, len(first.panel.ids)): k for k in K_STEPS}.values())
        return list(K_STEPS)

    @cached_property
    def ranking(self) -> Ranking:
        question = Question(options=self.asked)
        if self.known.plant is None:
            return any_method.rank(self.folder, question)
        return ranking.rank(self._spaces, self._measured(self.asked), question, self.asked)

    @property
    def summary(self) -> str:
        basis = "your choice" if self.asked.anchors else f"k = {self.asked.k}"
        count = max(map(len, self._measured(self.asked).anchors))
        words, copy = self.ranking.scores["word"], " in the planted copy" * bool(self.known.plant)
        return (
            f"With {basis} ({count:,} anchors), {_named(words[:3])} lead the {len(words):,} ranked "
            f"words{copy}."
        )

    @cached_property
    def rows(self) -> pd.DataFrame:
        """The ranking, with each word's rank when all words align, and how far it rose since."""
        rows = self.ranking.whole.dropna(axis="columns", how="all")
        plain = rows["word"].map(self._ranks(ALL_WORDS))
        return rows.assign(rank_on_all_words=plain, rise=plain - rows["rank"])

    @property
    def anchors(self) -> pd.DataFrame:
        return self._measured(self.asked).anchor_table(self._spaces)

    @property
    def common_words(self) -> int:
        """The number of words that k is a share of."""
        return len(self._measured(self.asked).panel.ids)

    @cached_property
    def _movers(self) -> tuple[pd.Series, pd.Series]:
        """Of the words at the top either way, those that the anchors raise and lower most."""
        rows = self.rows[self.rows[["rank", "rank_on_all_words"]].min(axis=1) <= TOP]
        rise = rows["rise"]
        risen, fallen = rise[rise > 0].nlargest(_MOVERS), rise[rise < 0].nsmallest(_MOVERS)
        return rows["word"][risen.index], rows["word"][fallen.index]

    @property
    def rise_and_fall(self) -> str:
        top, (risen, fallen) = self.rows[:TOP], self._movers
        stay = (top["rank_on_all_words"] <= TOP).sum()
        said = f"Of the top {len(top)}, {stay} are there too when all words are used to align."
        if len(risen):
            said += f" These anchors raise {_named(risen)}"
            said += f", and lower {_named(fallen)}." if len(fallen) else "."
        return said

    def courses(self) -> pd.DataFrame:
        """Word, moves (up, down or not), k and rank: the words of `rise_and_fall`, at every k."""
        aligned.at_slider_steps(self.folder, self.asked, self.known.plant)
        moves = {w: way for way, own in zip(("up", "down"), self._movers, strict=True) for w in own}
        moves = moves or dict.fromkeys(self.rows["word"][:_MOVERS], "not")
        ks = dict.fromkeys([*self.k_steps, self.asked.k, ALL_WORDS])
        rows = [
            (word, moves[word], k, rank)
            for k in sorted(ks, key=lambda k: anchor_count(k, self.common_words))
            for word, rank in self._ranks(k, list(moves)).items()
        ]
        return pd.DataFrame(rows, columns=["word", "moves", "k", "rank"])

    def known_words(self) -> pd.DataFrame:
        """The changed words' rows of the ranking; for planted ones, with what was planted."""
        truth = bench.truth_of(self.folder, self.known, self.asked.protocol)
        rows = self.rows.filter(["rank", "word", "score", "onset"])
        if not isinstance(truth, pd.DataFrame):
            return rows[rows["word"].isin(truth.changed)]
        periods = np.array(self.folder.periods)[truth["onset"]]
        return rows.merge(truth.drop(columns="onset").assign(planted_from=periods), on="word")

    def against_k(self) -> BenchResult:
        return bench_answer.against_k(self.folder, self.known, self.asked)

    def evaluate(self, experiment: int | None = None) -> BenchResult:
        """The methods side by side, or one of the paper's experiments."""
        protocols = store.protocols(self.folder)
        return bench_answer.evaluate(self.folder, self.known, self.asked, protocols, experiment)

    def overlap(self) -> Overlap:
        return bench.overlap(self.folder, self.known, replace(self.asked, anchors=()))

    @property
    def _spaces(self) -> Spaces:
        return store.spaces(self.folder, self.asked.protocol, (), self.known.plant)

    def _measured(self, asked: VectorOptions) -> Measured:
        return aligned.measured(self.folder, asked, ALL, self.known.plant)

    def _ranks(self, k: str, words: list[str] | None = None) -> pd.Series:
        measured = self._measured(replace(self.asked, k=k, anchors=()))
        ranks = np.argsort(np.argsort(-measured.scores, kind="stable")) + 1
        by_word = pd.Series(ranks, self._spaces.names(measured.ids))
        return by_word if words is None else by_word[by_word.index.isin(words)]


def _named(words: pd.Series) -> str:
    *others, last = (f"“{word}”" for word in words)
    return f"{', '.join(others)} and {last}" if others else last
