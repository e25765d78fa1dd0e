"""Testing a period classifier on text that it has not seen."""

import time
from collections.abc import Callable

import numpy as np
import pandas as pd

from semchange_core.corpus.store import Corpus
from semchange_core.dating import splits
from semchange_core.dating.calibration import Estimates, calibrated
from semchange_core.dating.chronology import chronology_of
from semchange_core.dating.contract import Examples, Learned, Weights
from semchange_core.dating.dater import Dater, train
from semchange_core.dating.evaluation import classification
from semchange_core.dating.evaluation.plans import Plan
from semchange_core.dating.evaluation.result import Evaluation
from semchange_core.dating.material import texts_of


def run(
    corpus: Corpus,
    plan: Plan,
    model: str,
    seed: int,
    word_vectors: Callable[[], Weights] | None = None,
) -> tuple[Dater, list[Evaluation]]:
    """The trained model, and its score on each test set or, with none, on each fold in turn."""
    started = time.process_time()
    material, split = plan.material, plan.split
    dater, examples, learned = train(corpus, material, model, split, seed, word_vectors)
    seconds, notes = time.process_time() - started, list(material.notes)
    answers = {
        name: (passages, dater.calibration.estimates(dater.scores(texts_of(corpus, passages))))
        for name, passages in plan.tests.items()
    }
    if not answers:
        rows, groups = learned.rows, examples.groups
        answers[split] = material.passages.iloc[rows], _held_out(dater, examples, learned, seed)
        if len(rows) < len(groups):
            notes.append(
                f"This model is slow, so it was trained once and tested on {len(rows):,} "
                f"paragraphs, from {len(np.unique(groups[rows])):,} of the "
                f"{len(np.unique(groups)):,} {split}s."
            )
    chronology, times = chronology_of(corpus)

    def evaluation(name: str, passages: pd.DataFrame, found: Estimates) -> Evaluation:
        truth, chances = passages["period"].to_numpy(np.int64), found.probabilities
        predicted, groups = chances.argmax(axis=1), splits.groups_of(corpus, passages)[split]
        steps = chronology.steps_at(times[passages["document"]])
        scores = classification.scores(truth, chances, groups, seed) | {
            "range_coverage": float(np.mean((found.first <= steps) & (steps <= found.last))),
            "passages": len(truth),
            "groups": len(np.unique(groups)),
            "training_seconds": round(seconds, 1),
        }
        tested = passages[["start", "stop", "document", "period"]].reset_index(drop=True)
        return Evaluation(
            model,
            name,
            corpus.periods,
            scores,
            classification.confusion_matrix(truth, predicted, len(corpus.periods)),
            classification.reliability(truth, chances),
            tested.assign(predicted=predicted, confidence=chances.max(axis=1)),
            learned.curve,
            notes,
        )

    return dater, [evaluation(name, *answer) for name, answer in answers.items()]


def _held_out(dater: Dater, examples: Examples, learned: Learned, seed: int) -> Estimates:
    """Neither is a fold's calibration learned from that fold."""
    rows, scores = learned.rows, learned.scores
    times, groups, folds = examples.times[rows], examples.groups[rows], examples.folds[rows]
    if len(rows) < len(examples.texts):
        units = groups if len(np.unique(groups)) >= splits.FOLDS else np.arange(len(rows))
        folds = splits.assign_folds(units, examples.periods[rows], splits.FOLDS, seed)
    chronology, possible = dater.calibration.chronology, dater.calibration.possible
    parts = []
    for fold in np.unique(folds):
        held = folds == fold
        rest = ~held if not held.all() else held
        calibration = calibrated(scores[rest], times[rest], groups[rest], chronology, possible)
        parts.append(calibration.estimates(scores[held]))
    return Estimates.joined(parts).take(np.argsort(np.argsort(folds, kind="stable")))
