"""The measure of meaning in a study: its kept vectors, its stored rankings and its words."""

import zlib
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import cast

import numpy as np

from semchange_core.arrays import Ints
from semchange_core.change import significance, wording
from semchange_core.change.analysis import Analysis, as_ranking
from semchange_core.change.context.measure import MIN_COUNT
from semchange_core.change.encoder import loading, measure, passages
from semchange_core.change.encoder.kept import KeptVectors
from semchange_core.change.encoder.language import knows_language
from semchange_core.change.encoder.options import EncoderOptions
from semchange_core.change.encoder.reading import UseVectors
from semchange_core.change.evidence.measured import Measured
from semchange_core.change.question import Question, Words
from semchange_core.change.ranking import Ranking
from semchange_core.change.units import find_units
from semchange_core.corpus.selection import ALL, Selection
from semchange_core.corpus.store import Corpus
from semchange_core.corpus.terms import Term
from semchange_core.storage.files import key_of
from semchange_core.storage.queue import Lane
from semchange_core.storage.stored import Mode, stored
from semchange_core.study import change
from semchange_core.study.folder import StudyFolder
from semchange_core.study.method import Method

Model = tuple[str | None, str]  # as `load_encoder` takes it, and a key of all that it reads with
READING_VERSION = 1  # raise it whenever a passage's vectors change
_EXPLAINED = (
    "The score grows with how far a word's typical use has moved and how unlike its old and new "
    "uses are, as a language model reads them: near 0 is no change, and 1 is a wholly new sense."
)
_CAUTION = (
    "The model can miss a new technical sense, and can take a new topic or spelling for one. Read "
    "the passages before you cite a word."
)
_UNKNOWN_LANGUAGE = (
    "The model hardly knows this language, it seems: it tells few uses apart. So the score "
    "is only how far the typical use moved, and is less sure. Compare it with Context, or name a "
    "model that was made for the language."
)


def model_of(question: Question) -> Model:
    name = cast(EncoderOptions, question.options).model or None
    if not name:
        return None, key_of(zlib.crc32(loading.WEIGHTS.read_bytes()), READING_VERSION)
    if not (folder := Path(name).expanduser()).is_dir():
        return name, key_of(name, READING_VERSION)
    files = [(file.name, file.stat().st_mtime_ns) for file in sorted(folder.iterdir())]
    return str(folder.resolve()), key_of(files, READING_VERSION)


def use_vectors(folder: StudyFolder, model: Model, selection: Selection = ALL) -> UseVectors:
    """They are kept beside the study's data, so a rebuild or more texts lose none of them."""
    kept = KeptVectors(folder.path / "meaning" / f"{model[1]}.sqlite", coarse=not model[0])
    cut = replace(_passages(folder.corpus), corpus=folder.corpus.under(selection.where))
    vectors = UseVectors(cut, kept, model[0], folder.seed)

    def in_a_job(unread: Ints) -> None:
        _read(folder, model, [*vectors.probe.tolist(), *unread.tolist()])

    return vectors if folder.mode is Mode.COMPUTE else replace(vectors, before_reading=in_a_job)


@lru_cache(maxsize=2)
def _passages(corpus: Corpus) -> passages.Passages:
    return passages.Passages.of(corpus)


@stored("Reading passages", version=1, lane=Lane.TRAINING)
def _read(folder: StudyFolder, model: Model, positions: list[int]) -> None:
    use_vectors(folder, model).at(np.array(positions))


def _analyse(
    folder: StudyFolder, selection: Selection, min_count: int, model: Model, words: Words | None
) -> tuple[Analysis, bool]:
    """And whether the model knows the language."""
    vectors = use_vectors(folder, model, selection)
    found = measure.analyse(vectors, change.analysed(folder, selection, min_count), words)
    return found, found.scores.empty or knows_language(vectors)


@stored("Choosing passages", version=4, needs=[change.analysed], lane=Lane.READING)
def analysed(
    folder: StudyFolder, selection: Selection, min_count: int, model: Model
) -> tuple[Analysis, bool]:
    return _analyse(folder, selection, min_count, model, None)


# In a lane of their own, a few words need not wait for the whole vocabulary.
@stored("Choosing passages", version=1, needs=[analysed], lane=Lane.TRAINING)
def listed(
    folder: StudyFolder, selection: Selection, min_count: int, model: Model, words: Words
) -> tuple[Analysis, bool]:
    return _analyse(folder, selection, min_count, model, words)


def _request(question: Question) -> tuple[Selection, int, Model]:
    return question.selection, question.options.min_count or MIN_COUNT, model_of(question)


def _words_to_read(folder: StudyFolder, question: Question) -> Words | None:
    """None for all of them. Once all are read, a list only picks rows."""
    if question.rows.words is None or analysed.ready(folder, *_request(question)):
        return None
    return tuple(sorted(question.rows.words))


def has_begun(folder: StudyFolder, question: Question) -> bool:
    request, words = _request(question), _words_to_read(folder, question)
    if analysed.ready(folder, *request) or analysed.job(folder, *request).running:
        return True
    return words is not None and (
        listed.ready(folder, *request, words) or listed.job(folder, *request, words).running
    )


def _as_ranking(folder: StudyFolder, question: Question, found: Analysis, known: bool) -> Ranking:
    corpus = folder.corpus.under(question.selection.where)
    ranking = as_ranking(corpus, found, question, "a language model's reading of")
    return replace(
        ranking,
        notes=[_UNKNOWN_LANGUAGE] * (not known) + ranking.notes,
        explained=_EXPLAINED,
        caution=_CAUTION,
        subject="The meaning of “{}”",
    )


def _rank(folder: StudyFolder, question: Question) -> Ranking:
    request, words = _request(question), _words_to_read(folder, question)
    if words is None:
        return _as_ranking(folder, question, *analysed(folder, *request))
    ranking = _as_ranking(folder, question, *listed(folder, *request, words))
    alone = "Only the words asked for were read, so the test holds among them alone."
    verdict = ranking.verdict if len(ranking.scores) else "No listed word has enough uses."
    return replace(ranking, summary=f"{ranking.summary} {alone}", verdict=verdict, typical=None)


def measured(folder: StudyFolder, question: Question, term: Term) -> Measured:
    """With the word's row in the ranking if all words have been read, or else the term alone."""
    selection, min_count, model = request = _request(question)
    vectors, whole = use_vectors(folder, model, selection), analysed.ready(folder, *request)
    if whole and (ranking := _rank(folder, question)).row(term.name):
        found = analysed(folder, *request)[0]
    else:
        found = measure.analyse_term(vectors, find_units(folder.corpus, selection), term, min_count)
        known = found.scores.empty or knows_language(vectors)
        ranking = replace(_as_ranking(folder, question, found, known), typical=None)
    sampler = measure.meaning_sampler(vectors, found.units)
    return Measured(found, ranking, sampler, change.space(folder, selection))


def _describe(folder: StudyFolder, question: Question) -> str:
    name, selection = cast(EncoderOptions, question.options).public_model, question.selection
    model = (
        f"The encoder {name}, at {loading.PLAIN_DEPTH:.0%} of its depth,"
        if name
        else "semchange's sense model, 8 layers of XLM-R (Conneau et al. 2020) tuned on SemCor "
        "and WordNet,"
    )
    score = f"the bias-corrected distance between {wording.means(selection)}"
    if _UNKNOWN_LANGUAGE not in _rank(folder, question).notes:
        score += ", times twice the mean cosine distance between a use of each side"
    return (
        f"{model} gave a vector for each use, in a passage of up to "
        f"{passages.CORE + 2 * passages.MARGIN} tokens. About {measure.USES_A_PERIOD} uses a "
        f"period and at most about {measure.USES_A_WORD} a word were sampled, and a word needs "
        f"{_request(question)[1]} {wording.each_side(selection)}. Its score is {score}, with a "
        f"95% jackknife interval. q comes from {significance.PERMUTATIONS} or more permutations of "
        f"{wording.permuted(selection)}, "
        f"with p multiplied by {significance.MARGIN} and the Benjamini–Hochberg correction."
    )


ENCODER = Method("Meaning", EncoderOptions, _rank, _describe, evidence=measured)
