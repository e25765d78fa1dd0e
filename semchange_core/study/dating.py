"""A study's period classifiers: training them, their scores, and dating texts with them.

Texts to be dated never reach a stored result, so they are neither shared nor written down.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from semchange_core.corpus.readers.formats.frames import frame_table
from semchange_core.corpus.readers.reading import Skipped, cell_text
from semchange_core.dating import splits, undated
from semchange_core.dating.answer import PRIORS, Answer, answer_table
from semchange_core.dating.dater import Dater
from semchange_core.dating.estimate import date_text
from semchange_core.dating.evaluation import testing
from semchange_core.dating.evaluation.result import Evaluation, Evaluations
from semchange_core.dating.material import Material, paragraphs_of
from semchange_core.dating.models.catalogue import DEFAULT, MODELS, model_name
from semchange_core.dating.refusal import check_size
from semchange_core.errors import InputError, TooLittleTextError, unknown_choice
from semchange_core.progress import tracked
from semchange_core.storage.jobs import Job
from semchange_core.storage.queue import Lane
from semchange_core.storage.stored import stored
from semchange_core.study.folder import StudyFolder

ManyTexts: TypeAlias = str | Path | pd.DataFrame | Iterable[str | undated.Undated]
NO_BETTER = "Do not rely on this answer: on unseen text this model was no better than guessing."


def build(folder: StudyFolder) -> None:
    Dating(folder).scores()


@stored("Choosing paragraphs to learn from", version=1, reads=["seed"], lane=Lane.KEPT)
def _material(folder: StudyFolder) -> Material:
    return paragraphs_of(folder.corpus, folder.seed)


@stored("Choosing what to hold out", version=1, needs=[_material], lane=Lane.KEPT)
def obstacles(folder: StudyFolder) -> dict[str, str | None]:
    """For each split, strictest first, why this corpus cannot have it."""
    return splits.obstacles(folder.corpus, _material(folder).passages)


def default_split(folder: StudyFolder) -> str:
    return next(split for split, obstacle in obstacles(folder).items() if not obstacle)


@stored("Training a period classifier", version=2, needs=[obstacles], lane=Lane.KEPT)
def trained(folder: StudyFolder, model: str) -> tuple[Dater, Evaluation]:
    """The model that dates texts, and its score under the strictest split."""
    return testing.with_groups_held_out(
        folder.corpus, _material(folder), model, default_split(folder), folder.seed
    )


@stored("Testing a period classifier", version=1, needs=[trained], lane=Lane.KEPT)
def tested(folder: StudyFolder, model: str, split: str) -> list[Evaluation]:
    """Scores under another split than the strictest, or by a column."""
    corpus, seed = folder.corpus, folder.seed
    if split not in splits.SPLITS:
        return testing.by_column(corpus, split, model, seed)
    if split == "paragraph":
        return [testing.on_random_paragraphs(corpus, _material(folder), model, seed)]
    return [testing.with_groups_held_out(corpus, _material(folder), model, split, seed)[1]]


def evaluation(
    folder: StudyFolder, model: str | None = None, split: str | None = None
) -> Evaluations:
    """One result, or with a column's name as the split, one for each of its test sets."""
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

    def evaluate(self, model: str | None = None, split: str | None = None) -> Evaluations:
        """One result, or with a column's name as the split, one for each of its test sets."""
        return evaluation(self.folder, model, split)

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

    def date(self, text: str, model: str | None = None, prior: str = "equal") -> Answer:
        check_size(text)
        dater, blank = self._ready(model, prior)
        return date_text(self.folder.corpus, dater, text, blank, explain=True)

    def date_many(
        self,
        texts: ManyTexts,
        model: str | None = None,
        prior: str = "equal",
        column: str | None = None,
    ) -> pd.DataFrame:
        """A row for every text. One that cannot be read or dated gets a reason."""
        return answer_table(*self.dated(texts, model, prior, column), self.folder.periods)

    def dated(
        self, texts: ManyTexts, model: str | None, prior: str, column: str | None
    ) -> tuple[list[str], list[Answer]]:
        if isinstance(texts, str | Path):
            texts = undated.texts_at(texts, column)
        elif isinstance(texts, pd.DataFrame):
            texts = undated.texts_in_table(frame_table(texts, "data frame"), column)
        items = [
            item if isinstance(item, tuple | Skipped) else (str(number), cell_text(item))
            for number, item in enumerate(texts, 1)
        ]
        if not items:
            raise InputError("There are no texts to date. Give text files, or a table of texts.")
        dater, blank = self._ready(model, prior)

        def answer(item: undated.Undated) -> Answer:
            if isinstance(item, Skipped):
                return replace(blank, reason=item.reason)
            try:
                return date_text(self.folder.corpus, dater, item[1], blank, explain=False)
            except InputError as error:
                return replace(blank, reason=str(error))

        names = [item.where if isinstance(item, Skipped) else item[0] for item in items]
        return names, list(map(answer, tracked(items, "Dating the texts", len(items))))

    def _ready(self, model: str | None, prior: str) -> tuple[Dater, Answer]:
        if prior not in PRIORS:
            raise unknown_choice("prior", prior, PRIORS)
        dater, score = trained(self.folder, model_name(model))
        warnings = [] if score.beats_guessing else [NO_BETTER]
        return dater, Answer(dater.model, prior, score.verdict, notes=warnings)
