"""The encoder's second opinion on some words, joined with the context measure."""

from dataclasses import replace
from pathlib import Path
from typing import cast

import numpy as np

from semchange_core.arrays import Floats, unit_rows
from semchange_core.change.analysis import Analysis, as_ranking
from semchange_core.change.context.measure import MIN_COUNT
from semchange_core.change.encoder import embedder, second_opinion
from semchange_core.change.encoder.embedder import load_encoder
from semchange_core.change.encoder.options import EncoderOptions
from semchange_core.change.evidence.word import WordEvidence
from semchange_core.change.question import Question, Words
from semchange_core.change.ranking import Ranking
from semchange_core.change.scoring import Sampler
from semchange_core.change.uses import Uses
from semchange_core.corpus.selection import Selection
from semchange_core.storage.files import key_of
from semchange_core.storage.queue import Lane
from semchange_core.storage.stored import stored
from semchange_core.study import change
from semchange_core.study.folder import StudyFolder
from semchange_core.study.method import Method

Model = tuple[str, str]  # a name or a folder, and what the folder holds


def _options(question: Question) -> EncoderOptions:
    return cast(EncoderOptions, question.options)


def _model(question: Question) -> Model:
    name = _options(question).model
    folder = Path(name).expanduser()
    if not folder.is_dir():
        return name, ""
    files = [(file.name, file.stat().st_mtime_ns) for file in sorted(folder.iterdir())]
    return str(folder.resolve()), key_of(files)


@stored("Asking the encoder", version=1, lane=Lane.KEPT)
def _encoded(folder: StudyFolder, model: Model, positions: list[int]) -> Floats:
    """One word's uses are one result, so another list or a second try reuses them."""
    return load_encoder(model[0]).encode(folder.corpus, np.array(positions))


def sampler(folder: StudyFolder, base: Analysis, model: Model) -> Sampler:
    ordinary = second_opinion.origin_uses(folder.corpus).tolist()
    origin = _encoded(folder, model, ordinary).mean(axis=0)

    def embed(uses: Uses) -> Floats:
        by_word = np.split(uses.position, np.flatnonzero(np.diff(uses.word)) + 1)
        vectors = np.concatenate([_encoded(folder, model, part.tolist()) for part in by_word])
        return unit_rows(vectors - origin)

    return second_opinion.encoder_sampler(folder.corpus, base.units, embed, folder.seed)


@stored("Asking the encoder", version=1, needs=[change.analysed, _encoded], lane=Lane.KEPT)
def analysed(
    folder: StudyFolder, selection: Selection, min_count: int, model: Model, words: Words | None
) -> Analysis:
    base = change.analysed(folder, selection, min_count)
    return second_opinion.analyse(sampler(folder, base, model), base, words)


def _request(question: Question) -> tuple[Selection, int, Model, Words | None]:
    words = None if question.rows.words is None else tuple(sorted(question.rows.words))
    return question.selection, question.options.min_count or MIN_COUNT, _model(question), words


def has_begun(folder: StudyFolder, question: Question) -> bool:
    request = _request(question)
    return analysed.ready(folder, *request) or analysed.job(folder, *request).running


def _rank(folder: StudyFolder, question: Question) -> Ranking:
    compared = "both a pretrained encoder's reading of, and the words around,"
    found = as_ranking(folder.corpus, analysed(folder, *_request(question)), question, compared)
    top = f"the top {second_opinion.TOP_WORDS} by the context measure"
    read = top if question.rows.words is None else "the words asked for"
    note = f"The encoder read only {read}. A word passes the test only if it does by both measures."
    return replace(found, notes=[note, *found.notes], typical=None)


def _evidence(folder: StudyFolder, question: Question, word_id: int) -> WordEvidence:
    plain = change.evidence(folder, question, word_id)
    if not plain.row:
        return plain
    alone = question.showing(words=(plain.word,))
    return replace(
        plain,
        ranking=_rank(folder, alone),
        analysis=analysed(folder, *_request(alone)),
        sampler=sampler(folder, plain.analysis, _model(question)),
    )


def _describe(folder: StudyFolder, question: Question) -> str:
    return (
        f"The encoder {_options(question).public_model} read up to about "
        f"{second_opinion.USES_A_WORD} uses a word, with {embedder.WIDTH} tokens on each side, at "
        f"{embedder.DEPTH:.0%} of its depth. The score is the geometric mean of its score "
        "and the context measure's, times the cube of twice the mean cosine distance between an "
        "earlier and a later use."
    )


ENCODER = Method("Encoder", EncoderOptions, _rank, _describe, evidence=_evidence)
