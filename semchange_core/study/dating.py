"""A study's period classifiers: training them, their scores, and dating texts with them.

Texts to be dated never reach a stored result, so they are neither shared nor written down.
"""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from semchange_core.corpus.readers import ReadOptions
from semchange_core.dating import splits, undated
from semchange_core.dating.answer import PRIORS, Answer, answer_table
from semchange_core.dating.contract import Weights
from semchange_core.dating.dater import Dater, examples_of
from semchange_core.dating.estimate import Estimator
from semchange_core.dating.evaluation import plans, testing
from semchange_core.dating.evaluation.result import Evaluation, Evaluations
from semchange_core.dating.explanation import explained
from semchange_core.dating.familiarity import Familiarity
from semchange_core.dating.known import KnownTest, tested_on
from semchange_core.dating.material import Material, familiarity_of, paragraphs_of
from semchange_core.dating.models.catalogue import DEFAULT, MODELS, model_name
from semchange_core.dating.models.neural import shared_vectors
from semchange_core.dating.refusal import check_size
from semchange_core.dating.undated import ManyTexts as ManyTexts
from semchange_core.errors import TooLittleTextError, unknown_choice
from semchange_core.storage.jobs import Job
from semchange_core.storage.queue import Lane
from semchange_core.storage.stored import stored
from semchange_core.study.folder import StudyFolder

# Texts of the user's own kind with their dates, or the test that was made on them.
KnownTexts: TypeAlias = str | Path | pd.DataFrame | undated.Upload | KnownTest | None
NO_BETTER = "Do not rely on this answer: on unseen text this model was no better than guessing."


def build(folder: StudyFolder) -> None:
    Dating(folder).scores()


@stored("Choosing paragraphs to learn from", version=3, reads=["seed"], lane=Lane.KEPT)
def _material(folder: StudyFolder) -> Material:
    return paragraphs_of(folder.corpus, folder.seed)


@stored("Choosing what to hold out", version=1, needs=[_material], lane=Lane.KEPT)
def obstacles(folder: StudyFolder) -> dict[str, str | None]:
    """For each split, strictest first, why this corpus cannot have it."""
    return splits.obstacles(folder.corpus, _material(folder).passages)


def default_split(folder: StudyFolder) -> str:
    return next(split for split, obstacle in obstacles(folder).items() if not obstacle)


def _plan(folder: StudyFolder, split: str) -> plans.Plan:
    if split not in splits.SPLITS:
        return plans.by_column(folder.corpus, split, folder.seed)
    if split == "paragraph" != default_split(folder):
        return plans.random_paragraphs(_material(folder), folder.seed)
    return plans.Plan(_material(folder), split)


@stored("Learning word vectors", version=1, needs=[obstacles], lane=Lane.KEPT)
def _word_vectors(folder: StudyFolder, split: str) -> Weights:
    """All networks have the same training rows under one split."""
    plan, seed = _plan(folder, split), folder.seed
    return shared_vectors(examples_of(folder.corpus, plan.material, plan.split, seed, True), seed)


@stored("Learning what the corpus reads like", version=1, needs=[obstacles], lane=Lane.KEPT)
def _familiarity(folder: StudyFolder) -> Familiarity:
    return familiarity_of(folder.corpus, _material(folder), default_split(folder), folder.seed)


def _run(folder: StudyFolder, model: str, split: str) -> tuple[Dater, list[Evaluation]]:
    vectors = partial(_word_vectors, folder, split)
    return testing.run(folder.corpus, _plan(folder, split), model, folder.seed, vectors)


@stored(
    "Training a period classifier", version=4, needs=[_word_vectors, _familiarity], lane=Lane.KEPT
)
def trained(folder: StudyFolder, model: str) -> tuple[Dater, Evaluation]:
    """The model that dates texts, and its score under the strictest split."""
    _familiarity(folder)  # a read-only dashboard must find it beside every model
    dater, (score,) = _run(folder, model, default_split(folder))
    return dater, score


@stored("Testing a period classifier", version=1, needs=[trained], lane=Lane.KEPT)
def tested(folder: StudyFolder, model: str, split: str) -> list[Evaluation]:
    """Scores under another split than the strictest, or by a column."""
    return _run(folder, model, split)[1]


@dataclass(frozen=True)
class Dating:
    """`Study.dating`: what the pages, the command and the report ask about dating."""

    folder: StudyFolder

    def __post_init__(self) -> None:
        _ = self.folder.corpus  # a study without texts says so before any job is started

    @property
    def identity(self) -> str:
        """Changes whenever the answers may."""
        return f"{self.folder.data} {trained.prefix(self.folder)}"

    @property
    def periods(self) -> tuple[str, ...]:
        return self.folder.periods

    def evaluate(self, model: str | None = None, split: str | None = None) -> Evaluations:
        """One result, or with a column's name as the split, one for each of its test sets."""
        folder = self.folder
        name, corpus = model_name(model), folder.corpus
        split = default_split(folder) if split is None else split.strip()
        if split.lower() in splits.SPLITS:
            split = split.lower()
            if obstacle := obstacles(folder)[split]:
                raise TooLittleTextError(obstacle)
            if split == default_split(folder):
                return Evaluations([trained(folder, name)[1]])
        elif split.casefold() not in (str(column).casefold() for column in corpus.metadata):
            raise unknown_choice(
                "split or column", split, dict.fromkeys([*splits.SPLITS, *corpus.metadata])
            )
        return Evaluations(tested(folder, name, split))

    def scores(self) -> list[Evaluation]:
        """The default model's scores that a build stores: the strictest split, then the paper's."""
        names = dict.fromkeys([default_split(self.folder), "paragraph"])
        return [self.evaluate(DEFAULT, split)[0] for split in names]

    def obstacles(self) -> dict[str, str | None]:
        """For each split, strictest first, why this corpus cannot have it."""
        return obstacles(self.folder)

    def job_for(self, model: str, split: str) -> tuple[bool, Job]:
        """Whether this score is stored, and the background job that computes it."""
        folder = self.folder
        if split == default_split(folder):
            return trained.ready(folder, model), trained.job(folder, model)
        return tested.ready(folder, model, split), tested.job(folder, model, split)

    def stored_scores(self, split: str) -> list[Evaluation]:
        """The scores of all models that have been tested under this split."""
        return [self.evaluate(model, split)[0] for model in MODELS if self.job_for(model, split)[0]]

    def trained_models(self) -> list[str]:
        return [model for model in MODELS if model == DEFAULT or trained.ready(self.folder, model)]

    def passages(self, result: Evaluation, cell: tuple[int, int] | None = None) -> pd.DataFrame:
        """The most confident answers in a (true, predicted) cell, or else the worst mistakes."""
        return result.passages(self.folder.corpus, cell)

    def test_on(
        self, texts: ManyTexts, model: str | None = None, read: ReadOptions | None = None
    ) -> KnownTest:
        """The error and the coverage on dated texts of your own kind. Pass it on as `known`."""
        upload = undated.read(texts, read)
        return tested_on(self._estimator(model, "equal", None), upload)

    def date(
        self, text: str, model: str | None = None, prior: str = "equal", known: KnownTexts = None
    ) -> Answer:
        check_size(text)
        return explained(self._estimator(model, prior, known), undated.cleaned(text))

    def date_many(
        self,
        texts: ManyTexts,
        model: str | None = None,
        prior: str = "equal",
        column: str | None = None,
        known: KnownTexts = None,
    ) -> pd.DataFrame:
        """The texts' table with the answers added. A text that is not dated gets the reason."""
        upload = undated.read(texts, ReadOptions(text=column))
        answers = self.answers(upload, model, prior, known)
        return upload.with_answers(answer_table(answers, self.periods))

    def answers(
        self, upload: undated.Upload, model: str | None, prior: str, known: KnownTexts = None
    ) -> list[Answer]:
        """One for each text, without the words and passages behind it."""
        estimator = self._estimator(model, prior, known)
        answers = [one.answer for one in estimator.date([one.text for one in upload.documents])]
        for row, reason in upload.unread.items():
            answers[row] = replace(answers[row], reason=reason)
        return answers

    def _estimator(self, model: str | None, prior: str, known: KnownTexts) -> Estimator:
        if prior not in PRIORS:
            raise unknown_choice("prior", prior, PRIORS)
        dater, score = trained(self.folder, model_name(model))
        doubts = [] if score.beats_guessing else [NO_BETTER]
        blank = Answer(dater.model, prior, score.verdict, doubts=doubts)
        estimator = Estimator(self.folder.corpus, dater, _familiarity(self.folder), blank)
        if known is None:
            return estimator
        test = known if isinstance(known, KnownTest) else self.test_on(known, model)
        return test.adapt(estimator)
