"""A study's vectors, aligned and measured."""

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate, pairwise

import numpy as np

from semchange_core.arrays import Floats, Ints
from semchange_core.corpus.selection import ALL, Selection, Where
from semchange_core.progress import tracked
from semchange_core.storage.stored import stored
from semchange_core.study.folder import StudyFolder
from semchange_core.study.vectors import store
from semchange_core.study.vectors.store import Words
from semchange_core.vectors import displacement, timing
from semchange_core.vectors.alignment.anchors import ALL_WORDS, K_STEPS, FirstPass
from semchange_core.vectors.alignment.generalised import Consensus, Frame
from semchange_core.vectors.alignment.panel import Panel
from semchange_core.vectors.displacement import Measured
from semchange_core.vectors.options import ANCHOR_METHODS, VectorOptions
from semchange_core.vectors.spaces import Spaces
from semchange_core.vectors.turning import Turns, turning_points


@stored("Aligning the periods", version=2, needs=[store.trained, store.planted_vectors])
def first_pass(
    folder: StudyFolder,
    protocol: str,
    dictionary: Words = None,
    where: Where = (),
    plant: int | None = None,
) -> FirstPass:
    return _align(store.spaces(folder, protocol, where, plant), None, dictionary)


def _align(found: Spaces, periods: tuple[int, int] | None, dictionary: Words) -> FirstPass:
    allowed = None if dictionary is None else found.listed(dictionary)
    return FirstPass.of(Panel.of(found, periods, allowed))


_aligned = lru_cache(maxsize=4)(_align)


@dataclass(frozen=True)
class SliderSteps:
    """In a few arrays, since a file for each step and pair would take a second to open."""

    steps: list[tuple[str, str]]  # method and k
    moved: Floats  # by step, pair and place
    anchors: Ints  # those of every step and pair, end to end
    offsets: list[list[int]]  # by step, where each pair's anchors start, and then their end
    turns: Turns | None  # with a row of scores and of periods for each step
    fits: list[tuple[float, float]]

    def measured(self, panel: Panel, method: str, k: str) -> Measured:
        step, every = self.steps.index((method, k)), self.turns
        anchors = [self.anchors[start:stop] for start, stop in pairwise(self.offsets[step])]
        turns = every and Turns(every.ids, every.scores[step], every.periods[step])
        return Measured(panel, self.moved[step], anchors, turns, self.fits[step])


def at_slider_steps(
    folder: StudyFolder, asked: VectorOptions, plant: int | None = None
) -> SliderSteps:
    """By method and k, with the other options as asked, so that moving the slider only reads."""
    return slider_steps(folder, _for_any_k(asked), plant)


def _for_any_k(asked: VectorOptions) -> VectorOptions:
    return replace(asked, method="anchors", k=VectorOptions.k, min_count=None, anchors=())


@stored("Aligning on anchors", version=5, needs=[first_pass])
def slider_steps(folder: StudyFolder, asked: VectorOptions, plant: int | None) -> SliderSteps:
    found, first, _ = passes(folder, asked, ALL, plant)
    steps = [(method, k) for method in ANCHOR_METHODS for k in (*K_STEPS, ALL_WORDS)]
    if not asked.not_anchors:
        steps += [(method, asked.k) for method in asked.plain_methods]
    each = [
        displacement.measure(found, first, replace(asked, method=method, k=k), first)
        for method, k in tracked(steps, "Aligning on anchors", len(steps))
    ]
    offsets, used, every = [], 0, None
    for one in each:
        offsets.append(list(accumulate(map(len, one.anchors), initial=used)))
        used = offsets[-1][-1]
    if turns := [one.turns for one in each if one.turns]:
        scores, periods = [one.scores for one in turns], [one.periods for one in turns]
        every = Turns(turns[0].ids, np.array(scores), np.array(periods))
    moved, fits = np.array([one.moved for one in each]), [one.fit for one in each]
    anchors = np.concatenate([places for one in each for places in one.anchors])
    return SliderSteps(steps, moved, anchors, offsets, every, fits)


def passes(
    folder: StudyFolder, asked: VectorOptions, selection: Selection = ALL, plant: int | None = None
) -> tuple[Spaces, FirstPass, FirstPass]:
    """The vectors, the first pass of the periods compared, and that for diachronic anchors."""
    found = store.spaces(folder, asked.protocol, selection.where, plant)
    pair = selection.pair and _aligned(found, store.pair_of(found, selection), asked.dictionary)
    if pair and asked.method != "diachronic-anchors":
        return found, pair, pair
    whole = first_pass(folder, asked.protocol, asked.dictionary, selection.where, plant)
    return found, pair or whole, whole


def measured(
    folder: StudyFolder, asked: VectorOptions, selection: Selection = ALL, plant: int | None = None
) -> Measured:
    found, first, whole = passes(folder, asked, selection, plant)
    could_be_kept = selection == ALL and not asked.anchors
    if could_be_kept and slider_steps.ready(folder, _for_any_k(asked), plant):
        kept = at_slider_steps(folder, asked, plant)
        if (asked.method, asked.k) in kept.steps:
            return kept.measured(first.panel, asked.method, asked.k)
    return _measure(found, first, replace(asked, min_count=None), whole)


_measure = lru_cache(maxsize=32)(displacement.measure)


def turns(folder: StudyFolder, asked: VectorOptions, selection: Selection = ALL) -> Turns:
    """The ranking's own or, for two periods, which it compares otherwise, those on all words."""
    own = measured(folder, replace(asked, as_published=False), selection).turns
    found = store.selected(folder, asked.protocol, selection)
    return own or turning_points(found, frame(folder, asked.protocol, None, selection))


@stored("Aligning all periods at once", version=2, needs=[slider_steps])
def frame(
    folder: StudyFolder, protocol: str, k: str | None = None, selection: Selection = ALL
) -> Frame:
    """One space for the selected periods, learned on all common words or k diachronic anchors."""
    panel = Panel.of(store.selected(folder, protocol, selection))
    if k is None and protocol == "continuous":
        return Frame.unturned(panel)
    _, first, _ = passes(folder, VectorOptions("procrustes", protocol=protocol), selection)
    consensus = first.consensus or Consensus.of(panel)
    if k is None:
        return consensus.frame
    anchors = measured(folder, VectorOptions(k=k, protocol=protocol), selection).anchors
    return consensus.on_anchors(panel, anchors)


@stored("Following the typical word", version=2, needs=[frame])
def typical(folder: StudyFolder, protocol: str, selection: Selection = ALL) -> timing.Typical:
    found = store.selected(folder, protocol, selection)
    return timing.Typical.of(found, Panel.of(found), frame(folder, protocol, None, selection))
