"""Testing a period classifier on text that it has not seen."""

import time

import numpy as np
import pandas as pd

from semchange_core.arrays import Bools, Floats, Ints
from semchange_core.corpus.store import Corpus
from semchange_core.dating import splits
from semchange_core.dating.calibration import Estimates, calibrated
from semchange_core.dating.chronology import chronology_of
from semchange_core.dating.contract import Curve
from semchange_core.dating.dater import FOLDS, Dater, train
from semchange_core.dating.evaluation import classification
from semchange_core.dating.evaluation.result import Evaluation
from semchange_core.dating.material import MOST_TOKENS, Material, texts_of, usable
from semchange_core.errors import SettingError

TRAIN = "train"


def with_groups_held_out(
    corpus: Corpus, material: Material, model: str, split: str, seed: int
) -> tuple[Dater, Evaluation]:
    """A model of all the material, and its score on each fold of groups in turn."""
    started = time.process_time()
    dater, examples, learned = train(corpus, material, model, split, seed)
    seconds = time.process_time() - started
    rows, notes = learned.rows, list(material.notes)
    times, groups, folds = examples.times[rows], examples.groups[rows], examples.folds[rows]
    if len(rows) < len(examples.texts):
        notes.append(
            f"This model is slow, so it was trained once and tested on {len(rows):,} paragraphs, "
            f"from {len(np.unique(groups)):,} of the {len(np.unique(examples.groups)):,} {split}s."
        )
        units = groups if len(np.unique(groups)) >= FOLDS else np.arange(len(rows))
        folds = splits.assign_folds(units, examples.periods[rows], FOLDS, seed)
    chronology, possible = dater.calibration.chronology, dater.calibration.possible
    found = Estimates(np.zeros((len(rows), len(possible))), *np.zeros((2, len(rows)), int))
    for fold in np.unique(folds):
        # Neither is a fold's calibration learned from that fold.
        held = folds == fold
        rest = ~held if not held.all() else held
        calibration = calibrated(
            learned.scores[rest], times[rest], groups[rest], chronology, possible
        )
        part = calibration.estimates(learned.scores[held])
        for name, values in vars(part).items():
            getattr(found, name)[held] = values
    tested = material.passages.iloc[rows]
    about = (model, split, seconds, learned.curve, notes)
    return dater, _evaluation(corpus, tested, groups, found, seed, *about)


def on_random_paragraphs(corpus: Corpus, material: Material, model: str, seed: int) -> Evaluation:
    """Liebeskind's split: a tenth of each period's paragraphs are the test set."""
    passages = material.passages
    periods = passages["period"].to_numpy()
    held = splits.assign_folds(np.arange(len(periods)), periods, 10, seed) == 0
    tests = {"paragraph": passages[held]}
    return _on_test_sets(corpus, material.take(~held), tests, model, "paragraph", seed)[0]


def by_column(
    corpus: Corpus, column: str, model: str, seed: int, most_tokens: int = MOST_TOKENS
) -> list[Evaluation]:
    """Rows marked train train, and each other value is a test set. Rows stay whole."""
    values = corpus.column(column).fillna("").str.strip()
    trains: Bools = (values.str.casefold() == TRAIN).to_numpy(bool)
    names = sorted(set(values[~trains]) - {""})
    if not trains.any() or not names:
        raise SettingError(
            f"To split by the column “{column}”, some rows need the value “{TRAIN}” and some "
            f"another value. It holds: {', '.join(values.value_counts().index[:10])}."
        )
    rows = splits.passages_of(corpus, whole=True)
    material = usable(corpus, rows[trains], seed, most_tokens)
    notes = list(material.notes)
    if unmarked := int((values == "").sum()):
        notes.append(f"Rows with no value in “{column}” were left out ({unmarked:,}).")
    tested = ~trains & (values != "").to_numpy(bool)
    copies = corpus.documents["repeat_of"].to_numpy()
    families = np.where(copies < 0, np.arange(len(copies)), copies)
    if leaked := int(np.isin(families[tested], families[trains]).sum()):
        notes.append(f"Test rows that repeat a training row flatter the score ({leaked:,}).")
    # Calibration holds out what the user's split does: authors, if the test sets' are new.
    groups = splits.groups_of(corpus, rows)
    authors = groups.get("author", groups["document"])
    known_authors = np.isin(authors[tested], authors[trains]).mean() > 0.5
    obstacles = splits.obstacles(corpus, material.passages)
    split = next(split for split in splits.SPLITS[int(known_authors) :] if not obstacles[split])
    tests = {name: rows[(values == name).to_numpy(bool)] for name in names}
    material = Material(material.passages, material.period_sizes, notes)
    return _on_test_sets(corpus, material, tests, model, split, seed)


def _on_test_sets(
    corpus: Corpus,
    material: Material,
    tests: dict[str, pd.DataFrame],
    model: str,
    split: str,
    seed: int,
) -> list[Evaluation]:
    started = time.process_time()
    dater, _, learned = train(corpus, material, model, split, seed)
    seconds = time.process_time() - started
    evaluations = []
    for name, passages in tests.items():
        found = dater.calibration.estimates(dater.scores(texts_of(corpus, passages)))
        groups = splits.groups_of(corpus, passages)[split]
        about = (model, name, seconds, learned.curve, material.notes)
        evaluations.append(_evaluation(corpus, passages, groups, found, seed, *about))
    return evaluations


def _evaluation(
    corpus: Corpus,
    passages: pd.DataFrame,
    groups: Ints,
    found: Estimates,
    seed: int,
    model: str,
    split: str,
    seconds: float,
    curve: Curve,
    notes: list[str],
) -> Evaluation:
    truth = passages["period"].to_numpy(np.int64)
    predicted: Floats = found.probabilities.argmax(axis=1)
    chronology, times = chronology_of(corpus)
    steps = chronology.steps_at(times[passages["document"]])
    scores = classification.scores(truth, found.probabilities, groups, seed) | {
        "range_coverage": float(np.mean((found.first <= steps) & (steps <= found.last))),
        "passages": len(truth),
        "groups": len(np.unique(groups)),
        "training_seconds": round(seconds, 1),
    }
    answers = passages[["start", "stop", "document", "period"]].reset_index(drop=True)
    return Evaluation(
        model,
        split,
        corpus.periods,
        scores,
        classification.confusion_matrix(truth, predicted, len(corpus.periods)),
        classification.reliability(truth, found.probabilities),
        answers.assign(predicted=predicted, confidence=found.probabilities.max(axis=1)),
        curve,
        notes,
    )
