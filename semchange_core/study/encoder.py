"""The encoder's second opinion on some words, joined with the context measure."""

from pathlib import Path

import numpy as np

from semchange_core.arrays import Floats, unit_rows
from semchange_core.change.context import measure as context
from semchange_core.change.contract import Comparison, Ranking
from semchange_core.change.encoder import second_opinion
from semchange_core.change.encoder.embedder import DEFAULT_MODEL, load_encoder
from semchange_core.change.scoring import Sampler
from semchange_core.change.uses import Uses
from semchange_core.storage.files import key_of
from semchange_core.storage.queue import Lane
from semchange_core.storage.stored import stored
from semchange_core.study import change
from semchange_core.study.folder import StudyFolder

Model = tuple[str, str]  # a name or a folder, and what the folder holds


def model_of(asked: Comparison) -> Model:
    name = asked.model or DEFAULT_MODEL
    folder = Path(name).expanduser()
    if not folder.is_dir():
        return name, ""
    files = [(file.name, file.stat().st_mtime_ns) for file in sorted(folder.iterdir())]
    return str(folder.resolve()), key_of(files)


@stored("Asking the encoder", version=1, lane=Lane.KEPT)
def _encoded(folder: StudyFolder, model: Model, positions: list[int]) -> Floats:
    """One word's uses are one result, so another list or a second try reuses them."""
    return load_encoder(model[0]).encode(folder.corpus, np.array(positions))


def sampler(folder: StudyFolder, base: context.Analysis, model: Model) -> Sampler:
    ordinary = second_opinion.origin_uses(folder.corpus).tolist()
    origin = _encoded(folder, model, ordinary).mean(axis=0)

    def embed(uses: Uses) -> Floats:
        by_word = np.split(uses.position, np.flatnonzero(np.diff(uses.word)) + 1)
        vectors = np.concatenate([_encoded(folder, model, part.tolist()) for part in by_word])
        return unit_rows(vectors - origin)

    return second_opinion.encoder_sampler(folder.corpus, base.units, embed, folder.seed)


@stored("Asking the encoder", version=1, needs=[change.analysed, _encoded], lane=Lane.KEPT)
def analysed(
    folder: StudyFolder, scope: Comparison, model: Model, words: tuple[str, ...] | None
) -> context.Analysis:
    base = change.analysed(folder, scope)
    return second_opinion.analyse(sampler(folder, base, model), base, scope, words)


def request(
    folder: StudyFolder, asked: Comparison
) -> tuple[StudyFolder, Comparison, Model, tuple[str, ...] | None]:
    """The arguments of `analysed`."""
    words = None if asked.words is None else tuple(sorted(asked.words))
    return folder, change.scope_of(folder, asked), model_of(asked), words


def rank_by_encoder(folder: StudyFolder, asked: Comparison) -> Ranking:
    return analysed(*request(folder, asked)).ranking
