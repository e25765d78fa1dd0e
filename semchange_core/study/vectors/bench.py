"""Which method and which k find the change that is known: labelled, or planted."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pandas as pd

from semchange_core.change.context import measure
from semchange_core.change.context.space import context_space
from semchange_core.change.planted import Planted, plant_change
from semchange_core.corpus.selection import Selection
from semchange_core.errors import InputError, SettingError, TooLittleTextError
from semchange_core.storage.queue import Lane
from semchange_core.storage.stored import Stored, stored
from semchange_core.study import change, home
from semchange_core.study.folder import StudyFolder
from semchange_core.study.vectors import store
from semchange_core.vectors.alignment.anchors import K_STEPS, FirstPass, anchor_count
from semchange_core.vectors.bench import experiments
from semchange_core.vectors.bench.answers import Answers
from semchange_core.vectors.bench.labels import Labels, parse_labels
from semchange_core.vectors.bench.scorecard import Scorecard, score_context, score_vectors
from semchange_core.vectors.importing import LABELS_FILE
from semchange_core.vectors.options import VectorOptions
from semchange_core.vectors.spaces import Spaces
from semchange_core.vectors.training import threshold_of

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
    path = Path(given).expanduser()
    try:
        return read_labels(folder, path.read_bytes(), path.name)
    except OSError as error:
        raise InputError(f"{given} cannot be read ({error.strerror}). Check the path.") from None


def scorecard(folder: StudyFolder, known: Known, asked: VectorOptions) -> Scorecard:
    """The papers' methods under one protocol, at the slider's steps and at the k asked for."""
    extra = None if asked.k in K_STEPS else asked.k
    return _scorecard(folder, known, replace(asked, method="anchors", k=VectorOptions.k), extra)


def side_by_side(
    folder: StudyFolder, known: Known, asked: VectorOptions, protocols: Sequence[str]
) -> tuple[pd.DataFrame, list[str]]:
    """A row for each method, protocol and k, and why a method has none."""
    cards = {each: scorecard(folder, known, replace(asked, protocol=each)) for each in protocols}
    tables, notes = [card.table.assign(protocol=each) for each, card in cards.items()], []
    if folder.has_texts:
        card = _context_card(folder, known, asked.dictionary)
        if isinstance(card, str):
            notes.append(f"The context measure is left out. {card}")
        else:
            tables.insert(0, card.table)
    table = pd.concat(tables, ignore_index=True)
    return table[["method", "protocol", *table.columns.drop(["method", "protocol"])]], notes


def _planted(folder: StudyFolder, words: int) -> Planted:
    # Twice the vectors' threshold, so that uneven periods leave the planted words their vectors.
    least = 2 * threshold_of(folder.corpus, folder.settings.vectors)
    return plant_change(folder.corpus, words, folder.seed, min_count=least)


@stored("Planting change", version=1, needs=[store.trained], lane=Lane.KEPT)
def _planted_vectors(folder: StudyFolder, words: int, protocol: str) -> tuple[Spaces, pd.DataFrame]:
    planted = _planted(folder, words)
    return store.train_in(folder, planted.corpus, protocol, ("planted", words)), planted.table


def _inputs(
    folder: StudyFolder, known: Known, protocol: str, dictionary: store.Words
) -> tuple[Spaces, FirstPass, Answers]:
    if known.plant is not None:
        found, truth = _planted_vectors(folder, known.plant, protocol)
        first = store.aligned(found, None, dictionary)
        return found, first, Answers.of(found, first.panel, truth)
    labels = known.labels
    if labels is None:
        if not (path := own_labels_file(folder)):
            raise SettingError(
                "This study came with no labels. Give a file of words that are known to have "
                "changed, or a number of words to plant a change in.",
                "--labels FILE, --plant 60",
            )
        labels = labels_from(folder, path)
    found, first = store.spaces(folder, protocol), store.first_pass(folder, protocol, dictionary)
    return found, first, Answers.of(found, first.panel, labels)


_NEEDS: list[Stored[Any, ..., Any]] = [store.at_slider_steps, _planted_vectors]


@stored("Scoring the methods", version=2, needs=_NEEDS)
def _scorecard(
    folder: StudyFolder, known: Known, asked: VectorOptions, extra_k: str | None
) -> Scorecard:
    found, first, answers = _inputs(folder, known, asked.protocol, asked.dictionary)
    ks = [*K_STEPS, *filter(None, [extra_k])]
    ks.sort(key=lambda k: anchor_count(k, len(first.panel.ids)))
    return score_vectors(found, first, answers, asked, ks, folder.seed)


@stored(
    "Scoring the context measure", version=1, needs=[*_NEEDS, change.analysed], lane=Lane.TRAINING
)
def _context_card(folder: StudyFolder, known: Known, dictionary: store.Words) -> Scorecard | str:
    found, first, answers = _inputs(folder, known, "independent", dictionary)
    corpus = folder.corpus if known.plant is None else _planted(folder, known.plant).corpus
    try:
        space, least = context_space(corpus), found.threshold or measure.MIN_COUNT

        def scored(selection: Selection) -> pd.DataFrame:
            return measure.analyse(corpus, space, selection, folder.seed, least).scores

        return score_context(found, first.panel, answers, scored, folder.seed)
    except TooLittleTextError as error:
        return str(error)


@stored("Experiment 1", version=1, needs=_NEEDS, lane=Lane.KEPT)
def experiment_1(
    folder: StudyFolder,
    known: Known,
    protocol: str,
    dictionary: store.Words = None,
    as_published: bool = False,
    runs: int = experiments.RUNS,
) -> experiments.Curve:
    _, first, answers = _inputs(folder, known, protocol, dictionary)
    return experiments.experiment_1(first, answers.truth, folder.seed, as_published, runs)


def experiment_2(folder: StudyFolder, known: Known, asked: VectorOptions) -> pd.DataFrame:
    """Method, k, step and mu_rank, for the paper's three models at one k."""
    steps = scorecard(folder, known, asked).steps
    return at_k(steps[steps["method"] != "continuous"], asked.k)


def overlap(folder: StudyFolder, known: Known, asked: VectorOptions) -> experiments.Overlap:
    """Of each step's anchors with the diachronic ones, in the vectors that `known` is tested on."""
    if known.plant is None:
        found, first, _ = store.passes(folder, asked)
    else:
        found = _planted_vectors(folder, known.plant, asked.protocol)[0]
        first = store.aligned(found, None, asked.dictionary)
    return experiments.anchor_overlap(found, first, asked)


def at_k(table: pd.DataFrame, k: str) -> pd.DataFrame:
    """The rows for this k, with those of the methods that have none."""
    return table[table["k"].isna() | (table["k"] == k)].reset_index(drop=True)
