"""A study's per-period vectors, and their alignment."""

import shutil
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from itertools import accumulate, pairwise

import numpy as np

from semchange_core.arrays import Bools, Floats, Ints
from semchange_core.change.contract import Comparison
from semchange_core.corpus.spelling import normalise
from semchange_core.corpus.store import Corpus
from semchange_core.errors import (
    StudyError,
    TooLittleTextError,
    WordError,
    unknown_choice,
    unknown_word,
)
from semchange_core.progress import tracked
from semchange_core.storage.files import key_of
from semchange_core.storage.queue import Lane
from semchange_core.storage.stored import stored
from semchange_core.study.folder import StudyFolder, damaged
from semchange_core.vectors import displacement, timing
from semchange_core.vectors.alignment.anchors import K_STEPS, FirstPass
from semchange_core.vectors.alignment.generalised import Frame, align_all
from semchange_core.vectors.alignment.panel import Panel
from semchange_core.vectors.displacement import ANCHOR_METHODS, Measured
from semchange_core.vectors.imported import load_imported
from semchange_core.vectors.settings import PROTOCOLS
from semchange_core.vectors.spaces import Spaces
from semchange_core.vectors.training import train

Where = tuple[tuple[str, str], ...]
Words = tuple[str, ...] | None


def protocols(folder: StudyFolder) -> tuple[str, ...]:
    return PROTOCOLS if folder.has_texts else PROTOCOLS[:1]


@stored("Training vectors", version=2, reads=["seed", "vectors"], lane=Lane.TRAINING)
def trained(folder: StudyFolder, protocol: str, where: Where) -> Spaces:
    return train_in(folder, folder.corpus, protocol, where, folder.corpus.matching(where))


def train_in(
    folder: StudyFolder, corpus: Corpus, protocol: str, name: object, texts: Bools | None = None
) -> Spaces:
    """Periods are kept in the study as they finish, where a cluster and a second try find them."""
    settings = folder.settings.vectors
    key = key_of(trained.versions, protocol, name, folder.seed, asdict(settings))
    scratch = folder.data / f"training-{key}"
    found = train(corpus, settings, protocol, folder.seed, scratch, texts)
    shutil.rmtree(scratch, ignore_errors=True)
    return found


def spaces(folder: StudyFolder, protocol: str = "independent", where: Where = ()) -> Spaces:
    if protocol not in PROTOCOLS:
        raise unknown_choice("protocol", protocol, PROTOCOLS)
    if folder.has_texts:
        return trained(folder, protocol, where)
    if where or protocol != "independent":
        raise StudyError(
            f"{'A filter' if where else 'Continuous training'} needs the texts, and this study "
            "holds only imported vectors. Build a study from the texts to use it."
        )
    try:
        return _imported(folder.input)
    except (OSError, ValueError, TypeError, KeyError) as error:
        raise damaged(folder.path, error) from error


_imported = lru_cache(maxsize=4)(load_imported)


@stored("Aligning the periods", version=1, needs=[trained])
def first_pass(
    folder: StudyFolder, protocol: str, dictionary: Words = None, where: Where = ()
) -> FirstPass:
    return _align(spaces(folder, protocol, where), None, dictionary)


def _align(found: Spaces, periods: tuple[int, int] | None, dictionary: Words) -> FirstPass:
    allowed = None if dictionary is None else found.listed(dictionary)
    return FirstPass.of(Panel.of(found, periods, allowed))


aligned = lru_cache(maxsize=4)(_align)


@dataclass(frozen=True)
class SliderSteps:
    """In three arrays, since a file for each step and pair would take a second to open."""

    steps: list[tuple[str, str]]  # method and k
    moved: Floats  # by step, pair and place
    anchors: Ints  # those of every step and pair, end to end
    offsets: list[list[int]]  # by step, where each pair's anchors start, and then their end

    def measured(self, panel: Panel, method: str, k: str) -> Measured:
        step = self.steps.index((method, k))
        anchors = [self.anchors[start:stop] for start, stop in pairwise(self.offsets[step])]
        return Measured(panel, self.moved[step], anchors)


@stored("Aligning on anchors", version=2, needs=[first_pass])
def at_slider_steps(folder: StudyFolder, protocol: str) -> SliderSteps:
    """By method and k, so that moving the slider only reads."""
    found, first = spaces(folder, protocol), first_pass(folder, protocol)
    steps = [(method, k) for method in ANCHOR_METHODS for k in K_STEPS]
    steps += [("continuous", Comparison.k)] * (protocol == "continuous")
    moved, anchors, offsets, used = [], [], [], 0
    for method, k in tracked(steps, "Aligning on anchors", len(steps)):
        measured = displacement.measure(found, first, Comparison(method, k=k), first)
        moved.append(measured.moved)
        anchors += measured.anchors
        offsets.append(list(accumulate(map(len, measured.anchors), initial=used)))
        used = offsets[-1][-1]
    return SliderSteps(steps, np.array(moved), np.concatenate(anchors), offsets)


def passes(folder: StudyFolder, asked: Comparison) -> tuple[Spaces, FirstPass, FirstPass]:
    """The vectors, the first pass of the periods compared, and that for diachronic anchors."""
    found = spaces(folder, asked.protocol, asked.where)
    if asked.first is None or asked.last is None:
        whole = first_pass(folder, asked.protocol, asked.dictionary, asked.where)
        return found, whole, whole
    for period in (asked.first, asked.last):
        if not found.sizes[period]:
            raise TooLittleTextError(
                f"{found.periods[period]} has too little text for vectors. Choose another period."
            )
    pair = aligned(found, (asked.first, asked.last), asked.dictionary)
    if asked.method != "diachronic-anchors":
        return found, pair, pair
    return found, pair, first_pass(folder, asked.protocol, asked.dictionary, asked.where)


def measured(folder: StudyFolder, asked: Comparison) -> Measured:
    asked = replace(asked, words=None, min_count=None, model=None)
    found, first, whole = passes(folder, asked)
    usual = asked == Comparison(asked.method, k=asked.k, protocol=asked.protocol)
    if usual and at_slider_steps.ready(folder, asked.protocol):
        kept = at_slider_steps(folder, asked.protocol)
        if (asked.method, asked.k) in kept.steps:
            return kept.measured(first.panel, asked.method, asked.k)
    return _measure(found, first, asked, whole)


_measure = lru_cache(maxsize=32)(displacement.measure)


@stored("Aligning all periods at once", version=1, needs=[at_slider_steps])
def frame(folder: StudyFolder, protocol: str, k: str | None = None) -> Frame:
    """One space for all periods, learned on all common words or on k diachronic anchors."""
    panel = first_pass(folder, protocol).panel
    if k is not None:
        asked = Comparison("diachronic-anchors", k=k, protocol=protocol)
        return align_all(panel, measured(folder, asked).anchors[0])
    return Frame.as_trained(panel) if protocol == "continuous" else align_all(panel)


@stored("Following the typical word", version=1, needs=[frame])
def typical(folder: StudyFolder, protocol: str) -> timing.Typical:
    panel = first_pass(folder, protocol).panel
    return timing.Typical.of(spaces(folder, protocol), panel, frame(folder, protocol))


def spelled(folder: StudyFolder, typed: str) -> str:
    """Imported vectors were cut into words by others, so their words are taken whole."""
    return folder.tokeniser.query(typed) if folder.has_texts else normalise(typed.strip())


def all_spelled(folder: StudyFolder, typed: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(spelled(folder, word) for word in typed))


def word_id(folder: StudyFolder, typed: str, protocol: str = "independent") -> int:
    """A word's id among the vectors. The error for one that has none says why."""
    found, word = spaces(folder, protocol), spelled(folder, typed)
    if (known := found.find(word)) is not None:
        return known
    if not folder.has_texts:
        raise unknown_word(word, found.vocabulary["word"])
    corpus = folder.corpus
    dates = corpus.document_periods[corpus.document_at(corpus.positions(corpus.word_id(typed)))]
    counts = np.bincount(dates)
    if counts.max() >= (found.threshold or 0):
        raise WordError(f"“{word}” has no vector, being a number, a mark or a word left out.")
    listed = ", ".join(f"{counts[p]} in {folder.periods[p]}" for p in np.flatnonzero(counts)[:12])
    raise WordError(
        f"“{word}” is too rare for a vector, which needs {found.threshold} uses in a period. It "
        f"has {len(dates):,} in all ({listed}{', …' * int(np.count_nonzero(counts) > 12)}). "
        "Build with wider periods or a lower minimum count."
    )
