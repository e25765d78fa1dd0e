"""The object that users hold. It finds inputs and stored results, and does no arithmetic."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from semchange_core.change.evidence.word import WordEvidence
from semchange_core.change.question import Question
from semchange_core.change.ranking import Ranking
from semchange_core.corpus.health import Finding
from semchange_core.corpus.periods import PeriodRule
from semchange_core.corpus.readers import ReadOptions
from semchange_core.corpus.screening import typed_reasons
from semchange_core.corpus.store import find_period
from semchange_core.corpus.tokeniser import Lexicon
from semchange_core.parallel import workers
from semchange_core.storage.stored import Mode
from semchange_core.study import change, encoder, home, ranking
from semchange_core.study.build import STAGES, Source, build_study, settings_for
from semchange_core.study.compare import Comparison, Poles, compare
from semchange_core.study.contents import Contents
from semchange_core.study.folder import MANIFEST, StudyFolder
from semchange_core.study.highlights import Highlights, highlights
from semchange_core.study.kept import check_writable
from semchange_core.study.life import LifeCycle, go_on
from semchange_core.study.method import Method
from semchange_core.study.notes import Notes
from semchange_core.study.senses import StudySenses, edited_terms, senses
from semchange_core.study.sets import Sets
from semchange_core.study.settings import Settings
from semchange_core.study.uploads import Uploads
from semchange_core.study.vectors import store
from semchange_core.study.vectors.word import WordVectors
from semchange_core.study.word import Findings, evidence, findings, vector_options
from semchange_core.vectors.options import VectorOptions
from semchange_core.vectors.settings import VectorSettings
from semchange_core.vectors.spaces import PeriodVectors

# Methods import these when called, so that a short command pays only for what it uses.
if TYPE_CHECKING:
    from semchange_core.dating.answer import Answer
    from semchange_core.dating.evaluation.result import Evaluations
    from semchange_core.study.dating import Dating, KnownTexts, ManyTexts
    from semchange_core.study.vectors.anchors import Anchoring
    from semchange_core.study.vectors.bench import GivenLabels
    from semchange_core.study.vectors.bench_answer import BenchResult
    from semchange_core.study.vectors.drift import Drift

Asked = str | Question | None  # a method's name, with the arguments of `question`, or a question


@dataclass(frozen=True, repr=False)
class Study:
    """Dated texts, or imported vectors, with everything computed from them."""

    folder: StudyFolder
    build_notes: tuple[str, ...] = ()  # after a build, why any stage was left out

    @classmethod
    def open(cls, study: str | Path, mode: Mode = Mode.COMPUTE) -> Study:
        """Open a study's folder, or "demo", which is read on first use."""
        path = home.study_path(study)
        if study == home.DEMO and not (path / MANIFEST).exists():
            home.build_demo(["corpus"])
        return cls(StudyFolder.open(path, mode))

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
        seed: int | None = None,
        keep: str | Iterable[str] | None = None,
        only: Sequence[str] = STAGES,
        jobs: int | None = None,
        scheduler: str | None = None,
        overwrite: bool = False,
    ) -> Study:
        """Build a study from a file, a folder, a DataFrame, "demo" or another study's texts.

        A study as the source keeps the settings that are not given. Stages left out of `only` are
        computed when they are first needed. `keep` counts "repeats" or "languages" with the rest.
        """
        settings = settings_for(
            source,
            read=read,
            periods=periods,
            lexicon=lexicon,
            vectors=vectors,
            seed=seed,
            keep=typed_reasons(keep),
        )
        with workers(jobs, scheduler):
            left_out = build_study(source, out, settings, stages=only, overwrite=overwrite)
        return cls(StudyFolder.open(out), tuple(left_out))

    @classmethod
    def import_vectors(cls, source: str | Path, out: str | Path, overwrite: bool = False) -> Study:
        """Make a study from a folder of ready-made vectors, one file a period."""
        from semchange_core.study.vectors import exchange

        return cls(exchange.import_study(source, out, overwrite))

    @classmethod
    def go_on(cls, study: str | Path) -> Study:
        """Finish a build that was cancelled or stopped, with what it had been given."""
        path = home.study_path(study)
        left_out = go_on(path)
        return cls(StudyFolder.open(path), tuple(left_out))

    def add(
        self,
        source: Source,
        out: str | Path | None = None,
        *,
        read: ReadOptions | None = None,
        only: Sequence[str] = STAGES,
        jobs: int | None = None,
        scheduler: str | None = None,
    ) -> Study:
        """This study with more texts, and its settings, notes and labels: in place, or in `out`."""
        with workers(jobs, scheduler):
            left_out = self.life.add(source, read, only, out)
        return Study(StudyFolder.open(out or self.path), tuple(left_out))

    @property
    def life(self) -> LifeCycle:
        """For `rename`, `delete` and builds in the background."""
        check_writable(self.folder)
        return LifeCycle(self.path)

    def __repr__(self) -> str:
        return f"<Study {self.name!r}: {', '.join(self.periods)}>"

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def periods(self) -> tuple[str, ...]:
        return self.folder.periods

    @property
    def path(self) -> Path:
        return self.folder.path

    @property
    def has_texts(self) -> bool:
        return self.folder.has_texts

    @property
    def settings(self) -> Settings:
        return self.folder.settings

    @property
    def contents(self) -> Contents:
        return Contents(self.folder)

    @property
    def notes(self) -> Notes:
        return Notes(self.folder)

    @property
    def sets(self) -> Sets:
        """The terms that the user has named: `keep(name, term)`, `read()`, `remove(name)`."""
        return Sets(self.folder)

    @property
    def uploads(self) -> Uploads:
        return Uploads(self.folder)

    @property
    def methods(self) -> dict[str, Method]:
        """The change measures that this study can use."""
        usable = (
            name for name, one in ranking.METHODS.items() if self.has_texts or not one.needs_texts
        )
        return {name: ranking.METHODS[name] for name in usable}

    @property
    def protocols(self) -> tuple[str, ...]:
        return store.protocols(self.folder)

    def spelled(self, typed: str) -> str:
        """A word as this study spells it."""
        return self.folder.spelled(typed)

    def waiting(self) -> Study:
        """For a dashboard's download, which cannot show progress: it waits for all but training."""
        deferring = self.folder.mode is Mode.DEFER
        return Study(replace(self.folder, mode=Mode.NO_TRAINING)) if deferring else self

    def health(self) -> list[Finding]:
        """What about this corpus could mislead, and what each finding does to the results."""
        return change.health(self.folder)

    def spelling_variants(self) -> pd.DataFrame:
        """Pairs such as "tun" and "thun" (`word`, `variant`), to give `Lexicon` as `merge`."""
        return change.variants(self.folder)

    def question(self, method: Asked = None, **arguments: Any) -> Question:
        """Which texts, by which method, and which rows.

        Texts: `first`, `last`, `where`, and `between` for two groups, as in
        {"party": ["Whig", "Democratic"]}. Rows: `words`, `hide_flagged`, `include_failing`,
        `containing`, `kind`. Options: `min_count`; for the encoder, `model`; for the papers'
        methods, `k`, `protocol`, `dictionary`, `as_published`, `anchors` and `not_anchors`, which
        without a method select diachronic anchors.
        """
        if not isinstance(method, Question):
            return ranking.question(self.folder, method, **arguments)
        return self.question(**method.arguments() | arguments) if arguments else method

    def rank(self, method: Asked = None, **arguments: Any) -> Ranking:
        """Rank words by change, between two periods or over all of them."""
        return ranking.rank(self.folder, self.question(method, **arguments))

    def highlights(self, found: Ranking, count: int = 10) -> Highlights:
        """A ranking's leading words with their old and new company, and which turned when."""
        return highlights(self.folder, found, count)

    def has_begun(self, question: Question) -> bool:
        """Whether the encoder's answer to this is stored or under way."""
        return encoder.has_begun(self.folder, question)

    def word(self, word: str, method: Asked = None, **arguments: Any) -> WordEvidence:
        """One term's verdict, onset, passages, company, senses, course and concordance."""
        return evidence(self.folder, word, self.question(method, **arguments))

    def senses(self, term: str, method: Asked = None, **arguments: Any) -> StudySenses:
        """A term's senses and their shares, which you can rename, merge, split, label and check."""
        question = self.question(method, **arguments)
        return senses(self.folder, question, self.sets.term(term, question.selection))

    @property
    def edited_senses(self) -> list[str]:
        """The terms whose senses the user has changed or labelled."""
        return edited_terms(self.folder)

    def compare(
        self,
        terms: str | Iterable[str] = (),
        question: Question | None = None,
        *,
        by: str | None = None,
        axis: Poles | None = None,
        **arguments: Any,
    ) -> Comparison:
        """Terms' frequency, collocates and place on an axis, and keywords, by period and group.

        `first`, `last` and `where` choose the texts.
        """
        typed = [terms] if isinstance(terms, str) else list(terms)
        return compare(self.folder, typed, self.question(question, **arguments).selection, by, axis)

    def word_vectors(
        self, word: str, protocol: str | None = None, question: Question | None = None
    ) -> WordVectors:
        """A word's neighbours, time series, trajectory and change point, in a question's texts."""
        asked = question or Question()
        return WordVectors.of(self.folder, word, asked.selection, vector_options(asked, protocol))

    def findings(self, word: str, question: Question, protocol: str | None = None) -> Findings:
        """`word`, `word_vectors` and the word's rank together, as far as they need no training."""
        return findings(self.folder, word, question, protocol)

    def methods_paragraph(
        self, found: Ranking, vectors: bool = False, dating: str | None = None
    ) -> str:
        """How a ranking was made, for a paper."""
        from semchange_core.study.methods_text import paragraph

        return paragraph(self.folder, found, vectors, dating)

    def vectors(self, period: str | int, protocol: str = "independent") -> PeriodVectors:
        """One period's vectors as trained, with gensim's `most_similar`, `similarity` and so on."""
        index = find_period(self.periods, str(period))
        return PeriodVectors(store.spaces(self.folder, protocol), index, self.spelled)

    def drift(
        self,
        protocol: str = "independent",
        dictionary: Iterable[str] | None = None,
        noise: bool = False,
    ) -> Drift:
        """How far apart the periods lie, their vocabularies, and the words that move together.

        `noise` adds the error that chance alone gives, for which vectors are trained once more.
        """
        from semchange_core.study.vectors import drift

        words = None if dictionary is None else self.folder.all_spelled(dictionary)
        return drift.drift(self.folder, protocol, words, noise)

    def anchoring(self, question: Question | None = None) -> Anchoring:
        """What a choice of anchors does to the ranking of all texts and words."""
        from semchange_core.study.vectors.anchors import Anchoring

        return Anchoring.of(self.folder, vector_options(question or Question()))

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
        labels: GivenLabels | None = None,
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
    ) -> BenchResult:
        """Score the methods on a file, list or mapping of labels, or on planted change.

        Without a protocol, all methods are set side by side under both. Without a k,
        Experiment 2 takes the best of Experiment 1.
        """
        from semchange_core.study.vectors import bench, bench_answer

        asked = VectorOptions(
            k=VectorOptions.k if k is None else str(k),
            protocol=protocol or VectorOptions.protocol,
            dictionary=None if dictionary is None else self.folder.all_spelled(dictionary),
            as_published=as_published,
            anchors=self.folder.all_spelled(anchors),
            not_anchors=self.folder.all_spelled(not_anchors),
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

    def date(
        self, text: str, model: str | None = None, *, prior: str = "equal", known: KnownTexts = None
    ) -> Answer:
        """When a text was written, or why that cannot be told. The other prior is "corpus".

        `known` gives dated texts of the same kind, for which the answer is corrected.
        """
        return self.dating.date(text, model, prior, known)

    def date_many(
        self,
        texts: ManyTexts,
        model: str | None = None,
        *,
        prior: str = "equal",
        column: str | None = None,
        known: KnownTexts = None,
    ) -> pd.DataFrame:
        """A row for each text of a list, a DataFrame, or the file, folder or zip at a path."""
        return self.dating.date_many(texts, model, prior, column, known)

    def evaluate_dating(self, model: str | None = None, split: str | None = None) -> Evaluations:
        """Test a classifier. `split` is author, document, paragraph or a column's name."""
        return self.dating.evaluate(model, split)
