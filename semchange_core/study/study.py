"""The object that users hold. It finds inputs and stored results, and does no arithmetic."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from semchange_core.change.contract import Comparison, Ranking
from semchange_core.change.evidence.word import WordEvidence
from semchange_core.corpus.health import Finding
from semchange_core.corpus.periods import PeriodRule
from semchange_core.corpus.readers import ReadOptions
from semchange_core.corpus.store import find_period
from semchange_core.corpus.tokeniser import Lexicon
from semchange_core.parallel import workers
from semchange_core.study import change, home, ranking
from semchange_core.study.build import STAGES, Source, build_study
from semchange_core.study.folder import MANIFEST, StudyFolder
from semchange_core.study.settings import Settings
from semchange_core.study.vectors import store
from semchange_core.study.vectors.word import WordVectors
from semchange_core.study.word import evidence
from semchange_core.vectors.settings import VectorSettings
from semchange_core.vectors.spaces import PeriodVectors

# Methods import these when called, so that a short command pays only for what it uses.
if TYPE_CHECKING:
    from semchange_core.dating.answer import Answer
    from semchange_core.dating.evaluation.result import Evaluations
    from semchange_core.study.dating import Dating, ManyTexts
    from semchange_core.study.vectors import bench, bench_answer
    from semchange_core.study.vectors import drift as vectors_drift


@dataclass(frozen=True, repr=False)
class Study:
    """Dated texts, or imported vectors, with everything computed from them."""

    folder: StudyFolder

    @classmethod
    def open(cls, study: str | Path) -> Study:
        """Open a study's folder, or "demo", which is read on first use."""
        path = home.study_path(study)
        if study == home.DEMO and not (path / MANIFEST).exists():
            home.build_demo(["corpus"])
        return cls(StudyFolder.open(path))

    @classmethod
    def build(
        cls,
        source: Source,
        out: str | Path,
        *,
        read: ReadOptions | None = None,
        periods: PeriodRule | None = None,
        lexicon: Lexicon | None = None,
        vectors: VectorSettings | None = None,
        seed: int = 0,
        only: Sequence[str] = STAGES,
        jobs: int | None = None,
        scheduler: str | None = None,
        overwrite: bool = False,
    ) -> Study:
        """Build a study from a file, a folder, a DataFrame or "demo".

        Stages left out of `only` are computed when they are first needed.
        """
        settings = Settings(
            read or ReadOptions(),
            periods or PeriodRule(),
            lexicon or Lexicon(),
            vectors or VectorSettings(),
            seed,
        )
        with workers(jobs, scheduler):
            build_study(source, out, settings, stages=only, overwrite=overwrite)
        return cls(StudyFolder.open(out))

    @classmethod
    def import_vectors(cls, source: str | Path, out: str | Path, overwrite: bool = False) -> Study:
        """Make a study from a folder of ready-made vectors, one file a period."""
        from semchange_core.study.vectors import exchange

        return cls(exchange.import_study(source, out, overwrite))

    def __repr__(self) -> str:
        return f"<Study {self.name!r}: {', '.join(self.periods)}>"

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def periods(self) -> tuple[str, ...]:
        return self.folder.periods

    def health(self) -> list[Finding]:
        """What about this corpus could mislead, and what each finding does to the results."""
        return change.health(self.folder)

    def rank(
        self,
        method: str | None = None,
        *,
        first: str | None = None,
        last: str | None = None,
        min_count: int | None = None,
        where: ranking.Filters = (),
        k: int | str | None = None,
        protocol: str | None = None,
        words: Iterable[str] | None = None,
        dictionary: Iterable[str] | None = None,
        as_published: bool = False,
        anchors: Iterable[str] = (),
        not_anchors: Iterable[str] = (),
        model: str | None = None,
    ) -> Ranking:
        """Rank words by change, between two periods or over all of them.

        Without a method, `k`, `protocol` and the other options of the papers' methods select
        diachronic anchors; otherwise the context measure is used.
        """
        anchors, not_anchors = self._normalised(anchors), self._normalised(not_anchors)
        aligning = k is not None or dictionary is not None or protocol or as_published
        if method is None and (aligning or anchors or not_anchors):
            method = "diachronic-anchors"
        comparison = replace(
            ranking.between(self.folder, first, last, min_count, where),
            method=(method or ranking.default_method(self.folder)).strip().lower(),
            k=Comparison.k if k is None else str(k),
            protocol=protocol or Comparison.protocol,
            words=None if words is None else self._normalised(words),
            dictionary=None if dictionary is None else self._normalised(dictionary),
            as_published=as_published,
            anchors=anchors,
            not_anchors=not_anchors,
            model=model,
        )
        return ranking.rank(self.folder, comparison)

    def word(
        self,
        word: str,
        method: str = "context",
        *,
        first: str | None = None,
        last: str | None = None,
        min_count: int | None = None,
        where: ranking.Filters = (),
        model: str | None = None,
    ) -> WordEvidence:
        """One word's verdict, onset, passages, company, senses, course and concordance."""
        scope = ranking.between(self.folder, first, last, min_count, where)
        return evidence(self.folder, word, replace(scope, method=method, model=model))

    def vectors(self, period: str | int, protocol: str = "independent") -> PeriodVectors:
        """One period's vectors as trained, with gensim's `most_similar`, `similarity` and so on."""
        index = find_period(self.periods, str(period))
        return PeriodVectors(store.spaces(self.folder, protocol), index)

    def word_vectors(self, word: str, protocol: str = "independent") -> WordVectors:
        """A word's neighbours, time series, trajectory and change point."""
        return WordVectors.of(self.folder, word, protocol)

    def drift(
        self, protocol: str = "independent", dictionary: Iterable[str] | None = None
    ) -> vectors_drift.Drift:
        """How far apart the periods lie, their vocabularies, and the words that move together."""
        from semchange_core.study.vectors import drift as vectors_drift

        words = None if dictionary is None else self._normalised(dictionary)
        return vectors_drift.drift(self.folder, protocol, words)

    def export(
        self,
        out: str | Path,
        *,
        protocol: str = "independent",
        k: int | str | None = None,
        binary: bool = False,
        overwrite: bool = False,
    ) -> pd.DataFrame:
        """Write vectors aligned on all words, or on k anchors, and tables. Lists the files."""
        from semchange_core.study.vectors import exchange

        return exchange.export(
            self.folder, out, protocol, None if k is None else str(k), binary, overwrite
        )

    def evaluate_change(
        self,
        labels: bench.GivenLabels | None = None,
        *,
        plant: int | None = None,
        experiment: int | None = None,
        k: int | str | None = None,
        protocol: str | None = None,
        dictionary: Iterable[str] | None = None,
        as_published: bool = False,
        anchors: Iterable[str] = (),
        not_anchors: Iterable[str] = (),
        runs: int = 40,
    ) -> bench_answer.BenchResult:
        """Score the methods on a file, list or mapping of labels, or on planted change.

        Without a protocol, all methods are set side by side under both. Without a k,
        Experiment 2 takes the best of Experiment 1.
        """
        from semchange_core.study.vectors import bench, bench_answer

        asked = Comparison(
            k=Comparison.k if k is None else str(k),
            protocol=protocol or Comparison.protocol,
            dictionary=None if dictionary is None else self._normalised(dictionary),
            as_published=as_published,
            anchors=self._normalised(anchors),
            not_anchors=self._normalised(not_anchors),
        )
        known = bench.Known(
            None if labels is None else bench.labels_from(self.folder, labels), plant
        )
        protocols = (protocol,) if protocol else store.protocols(self.folder)
        return bench_answer.evaluate(
            self.folder, known, asked, protocols, experiment, runs, k is None
        )

    @property
    def dating(self) -> Dating:
        """The period classifiers: their scores, and dating texts with them."""
        from semchange_core.study.dating import Dating

        return Dating(self.folder)

    def date(self, text: str, model: str | None = None, *, prior: str = "equal") -> Answer:
        """When a text was written, or why that cannot be told. The other prior is "corpus"."""
        return self.dating.date(text, model, prior)

    def date_many(
        self,
        texts: ManyTexts,
        model: str | None = None,
        *,
        prior: str = "equal",
        column: str | None = None,
    ) -> pd.DataFrame:
        """A row for each text of a list, a DataFrame, or the file, folder or zip at a path."""
        return self.dating.date_many(texts, model, prior, column)

    def evaluate_dating(self, model: str | None = None, split: str | None = None) -> Evaluations:
        """Test a classifier. `split` is author, document, paragraph or a column's name."""
        return self.dating.evaluate(model, split)

    def _normalised(self, typed: Iterable[str]) -> tuple[str, ...]:
        listed = [typed] if isinstance(typed, str) else typed
        return store.all_spelled(self.folder, listed)
