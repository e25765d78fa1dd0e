"""Which method and which k find the change that is known: labelled, or planted."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import pandas as pd

from semchange_core.change.context import measure
from semchange_core.change.context.space import context_space
from semchange_core.corpus.readers.source import read_file
from semchange_core.corpus.selection import ALL, Selection
from semchange_core.errors import SettingError, TooLittleTextError
from semchange_core.storage.queue import Lane
from semchange_core.storage.stored import stored
from semchange_core.study import change, home
from semchange_core.study.folder import StudyFolder
from semchange_core.study.vectors import aligned, store
from semchange_core.vectors.alignment.anchors import ALL_WORDS, K_STEPS, anchor_count
from semchange_core.vectors.bench import experiments
from semchange_core.vectors.bench.answers import Answers
from semchange_core.vectors.bench.labels import Labels, parse_labels
from semchange_core.vectors.bench.scorecard import Scorecard, score_context, score_vectors
from semchange_core.vectors.importing import LABELS_FILE
from semchange_core.vectors.options import VectorOptions

GivenLabels = str | Path | Iterable[str] | Mapping[str, float]  # a file, changed words or scores
_DEMO_LABELS = home.APP_ROOT / "data" / "demo_model_labelled.txt"


@dataclass(frozen=True)
class Known:
    """Labels, or a number of words to plant. With neither, the labels that came with the study."""

    labels: Labels | None = None
    plant: int | None = None


def own_labels_file(folder: StudyFolder) -> Path | None:
    # A user's own folder may be called demo too.
    named_demo = folder.has_texts and folder.manifest["source"] == home.DEMO
    is_demo = named_demo and "party" in folder.corpus.metadata
    path = _DEMO_LABELS if is_demo else folder.input / LABELS_FILE
    return path if path.is_file() else None


def read_labels(folder: StudyFolder, data: bytes, name: str) -> Labels:
    return parse_labels(data, name, folder.spelled)


def labels_from(folder: StudyFolder, given: GivenLabels) -> Labels:
    if not isinstance(given, str | Path):
        return Labels.of(given, folder.spelled)
    return read_labels(folder, read_file(given), Path(given).name)


def scorecard(folder: StudyFolder, known: Known, asked: VectorOptions) -> Scorecard:
    """The papers' methods under one protocol, at the slider's steps and at the k asked for."""
    extra = None if asked.k in (*K_STEPS, ALL_WORDS) or asked.anchors else asked.k
    return _scorecard(folder, known, replace(asked, method="anchors", k=VectorOptions.k), extra)


def side_by_side(
    folder: StudyFolder, known: Known, asked: VectorOptions, protocols: Sequence[str]
) -> tuple[pd.DataFrame, list[str]]:
    """A row for each method, protocol and k, and why a method has none."""
    cards = {each: scorecard(folder, known, replace(asked, protocol=each)) for each in protocols}
    tables, notes = [card.table.assign(protocol=each) for each, card in cards.items()], []
    if folder.has_texts:
        card = _context_card(folder, known, asked.dictionary, asked.as_published)
        if isinstance(card, str):
            notes.append(f"The context measure is left out. {card}")
        else:
            tables.insert(0, card.table)
    table = pd.concat(tables, ignore_index=True)
    return table[["method", "protocol", *table.columns.drop(["method", "protocol"])]], notes


def truth_of(folder: StudyFolder, known: Known, protocol: str) -> Labels | pd.DataFrame:
    """The labels, or the table of planted words."""
    if known.plant is not None:
        return store.planted_vectors(folder, known.plant, protocol)[1]
    if known.labels is not None:
        return known.labels
    if path := own_labels_file(folder):
        return labels_from(folder, path)
    raise SettingError(
        "This study came with no labels. Give a file of words that are known to have changed, or "
        "a number of words to plant a change in.",
        "--labels FILE, --plant 60",
    )


def answers(folder: StudyFolder, known: Known, asked: VectorOptions) -> Answers:
    """Among the words that these options rank."""
    truth = truth_of(folder, known, asked.protocol)
    plain = replace(asked, method="anchors", k=ALL_WORDS, anchors=())
    measured = aligned.measured(folder, plain, ALL, known.plant)
    found = store.spaces(folder, asked.protocol, (), known.plant)
    return Answers.of(found, measured.panel, truth, measured.ids)


@stored("Scoring the methods", version=3, needs=[aligned.slider_steps])
def _scorecard(
    folder: StudyFolder, known: Known, asked: VectorOptions, extra_k: str | None
) -> Scorecard:
    placed = answers(folder, known, asked)
    ks = [*K_STEPS, *filter(None, [extra_k]), ALL_WORDS]
    ks.sort(key=lambda k: anchor_count(k, len(placed.common)))
    if not asked.anchors:
        aligned.at_slider_steps(folder, asked, known.plant)
    found = store.spaces(folder, asked.protocol, (), known.plant)
    measured = partial(aligned.measured, folder, plant=known.plant)
    return score_vectors(found, measured, placed, asked, ks, folder.seed)


@stored(
    "Scoring the context measure",
    version=2,
    needs=[aligned.slider_steps, change.analysed],
    lane=Lane.TRAINING,
)
def _context_card(
    folder: StudyFolder, known: Known, dictionary: store.Words, as_published: bool
) -> Scorecard | str:
    asked = VectorOptions(dictionary=dictionary, as_published=as_published)
    found, first, _ = aligned.passes(folder, asked, ALL, known.plant)
    placed = answers(folder, known, asked)
    corpus = folder.corpus if known.plant is None else store.planted(folder, known.plant).corpus
    try:
        space, least = context_space(corpus), found.threshold or measure.MIN_COUNT

        def scored(selection: Selection) -> pd.DataFrame:
            return measure.analyse(corpus, space, selection, folder.seed, least).scores

        return score_context(found, first.panel, placed, scored, folder.seed)
    except TooLittleTextError as error:
        return str(error)


@stored("Experiment 1", version=1, needs=[aligned.first_pass], lane=Lane.KEPT)
def experiment_1(
    folder: StudyFolder,
    known: Known,
    protocol: str,
    dictionary: store.Words = None,
    as_published: bool = False,
    runs: int = experiments.RUNS,
) -> experiments.Curve:
    asked = VectorOptions(protocol=protocol, dictionary=dictionary)
    found, first, _ = aligned.passes(folder, asked, ALL, known.plant)
    truth = Answers.of(found, first.panel, truth_of(folder, known, protocol)).truth
    return experiments.experiment_1(first, truth, folder.seed, as_published, runs)


def overlap(folder: StudyFolder, known: Known, asked: VectorOptions) -> experiments.Overlap:
    """Of each step's anchors with the diachronic ones, in the vectors that `known` is tested on."""
    found, first, _ = aligned.passes(folder, asked, ALL, known.plant)
    return experiments.anchor_overlap(found, first, asked)


def at_k(table: pd.DataFrame, k: str) -> pd.DataFrame:
    """The rows for this k, with those of the methods that have none."""
    return table[table["k"].isna() | (table["k"] == k)].reset_index(drop=True)
