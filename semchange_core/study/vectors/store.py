"""A study's per-period vectors, and their alignment."""

import shutil
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from itertools import accumulate, pairwise

import numpy as np

from semchange_core.arrays import Bools, Floats, Ints
from semchange_core.corpus.selection import ALL, Selection, Where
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
from semchange_core.usage.concordance import frequency
from semchange_core.vectors import displacement, timing
from semchange_core.vectors.alignment.anchors import K_STEPS, FirstPass
from semchange_core.vectors.alignment.generalised import Frame, align_all
from semchange_core.vectors.alignment.panel import Panel
from semchange_core.vectors.displacement import Measured
from semchange_core.vectors.imported import load_imported
from semchange_core.vectors.options import ANCHOR_METHODS, VectorOptions
from semchange_core.vectors.settings import PROTOCOLS
from semchange_core.vectors.spaces import Spaces
from semchange_core.vectors.training import train

Words = tuple[str, ...] | None


def protocols(folder: StudyFolder) -> tuple[str, ...]:
    return PROTOCOLS if folder.has_texts else PROTOCOLS[:1]


@stored("Training vectors", version=2, reads=["seed", "vectors"], lane=Lane.TRAINING)
def trained(folder: StudyFolder, protocol: str, where: Where) -> Spaces:
    return train_in(folder, folder.corpus, protocol, where, folder.corpus.matching(where))


def is_trained(folder: StudyFolder, protocol: str, selection: Selection = ALL) -> bool:
    if not folder.has_texts:
        return protocol in protocols(folder)
    return trained.ready(folder, protocol, selection.where)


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
    steps += [("continuous", VectorOptions.k)] * (protocol == "continuous")
    moved, anchors, offsets, used = [], [], [], 0
    for method, k in tracked(steps, "Aligning on anchors", len(steps)):
        measured = displacement.measure(found, first, VectorOptions(method, k=k), first)
        moved.append(measured.moved)
        anchors += measured.anchors
        offsets.append(list(accumulate(map(len, measured.anchors), initial=used)))
        used = offsets[-1][-1]
    return SliderSteps(steps, np.array(moved), np.concatenate(anchors), offsets)


def selected(folder: StudyFolder, protocol: str, selection: Selection) -> Spaces:
    """The vectors of the selected texts, in the selected periods alone. Word ids stay."""
    found = spaces(folder, protocol, selection.where)
    return _narrowed(found, _pair(found, selection)) if selection.pair else found


def _pair(found: Spaces, selection: Selection) -> tuple[int, int]:
    first, last = selection.periods(found.periods)
    for period in (first, last):
        if not found.sizes[period]:
            raise TooLittleTextError(
                f"{found.periods[period]} has too little text for vectors. Choose another period."
            )
    return first, last


@lru_cache(maxsize=4)
def _narrowed(found: Spaces, periods: tuple[int, int]) -> Spaces:
    spans = [found.span(period) for period in periods]
    narrow = Spaces.of(
        [found.periods[period] for period in periods],
        found.vocabulary["word"].array,
        [found.members[span] for span in spans],
        [found.vectors[span] for span in spans],
    )
    counts = None if found.counts is None else found.counts[list(periods)]
    return replace(narrow, counts=counts, threshold=found.threshold)


def passes(
    folder: StudyFolder, asked: VectorOptions, selection: Selection = ALL
) -> tuple[Spaces, FirstPass, FirstPass]:
    """The vectors, the first pass of the periods compared, and that for diachronic anchors."""
    found = spaces(folder, asked.protocol, selection.where)
    pair = selection.pair and aligned(found, _pair(found, selection), asked.dictionary)
    if pair and asked.method != "diachronic-anchors":
        return found, pair, pair
    whole = first_pass(folder, asked.protocol, asked.dictionary, selection.where)
    return found, pair or whole, whole


def measured(folder: StudyFolder, asked: VectorOptions, selection: Selection = ALL) -> Measured:
    asked = replace(asked, min_count=None)
    found, first, whole = passes(folder, asked, selection)
    usual = asked == VectorOptions(asked.method, k=asked.k, protocol=asked.protocol)
    if usual and selection == ALL and at_slider_steps.ready(folder, asked.protocol):
        kept = at_slider_steps(folder, asked.protocol)
        if (asked.method, asked.k) in kept.steps:
            return kept.measured(first.panel, asked.method, asked.k)
    return _measure(found, first, asked, whole)


_measure = lru_cache(maxsize=32)(displacement.measure)


@stored("Aligning all periods at once", version=1, needs=[at_slider_steps])
def frame(
    folder: StudyFolder, protocol: str, k: str | None = None, selection: Selection = ALL
) -> Frame:
    """One space for the selected periods, learned on all common words or k diachronic anchors."""
    panel = Panel.of(selected(folder, protocol, selection))
    if k is not None:
        anchors = measured(folder, VectorOptions(k=k, protocol=protocol), selection).anchors[0]
        return align_all(panel, anchors)
    return Frame.as_trained(panel) if protocol == "continuous" else align_all(panel)


@stored("Following the typical word", version=1, needs=[frame])
def typical(folder: StudyFolder, protocol: str, selection: Selection = ALL) -> timing.Typical:
    found = selected(folder, protocol, selection)
    return timing.Typical.of(found, Panel.of(found), frame(folder, protocol, None, selection))


def word_id(folder: StudyFolder, typed: str, found: Spaces, selection: Selection = ALL) -> int:
    """A word's id among the selected vectors. The error for one that has none says why."""
    word = folder.spelled(typed)
    if (known := found.find(word)) is not None and len(found.periods_of(known)):
        return known
    if not folder.has_texts:
        if known is not None:
            raise WordError(f"“{word}” has no vector in {' or '.join(found.periods)}.")
        raise unknown_word(word, found.vocabulary["word"])
    corpus = folder.corpus
    counts = frequency(corpus, corpus.word_id(typed), selection.texts(corpus))["uses"].to_numpy()
    if counts.max() >= (found.threshold or 0):
        raise WordError(f"“{word}” has no vector, being a number, a mark or a word left out.")
    used = [f"{counts[p]} in {folder.periods[p]}" for p in np.flatnonzero(counts)]
    listed = f" ({', '.join(used[:12])}{', …' * (len(used) > 12)})" * bool(used)
    raise WordError(
        f"“{word}” is too rare for a vector, which needs {found.threshold} uses in a period. It "
        f"has {counts.sum():,} in the texts{selection.description}{listed}. Build with wider "
        "periods or a lower minimum count."
    )
