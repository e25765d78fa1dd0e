"""The two ways to get scores for unseen examples: a model for every fold, or one fold set aside."""

from collections.abc import Callable
from itertools import count

import numpy as np

from semchange_core.arrays import Floats, Ints
from semchange_core.dating.contract import Curve, Examples, Learned, Texts, Weights
from semchange_core.progress import report, tracked

MOST_EPOCHS = 30
LEAST_GAIN = 0.002  # of accuracy
PATIENCE = 150  # batches; an epoch of a small corpus is too short to judge by

Scorer = Callable[[Weights, Texts], Floats]


def cross_validated(
    folds: Ints, fit: Callable[[Ints], Weights], score: Callable[[Weights, Ints], Floats]
) -> Learned:
    """Score the rows of each fold with a model of the other rows, then fit all rows."""
    names = np.unique(folds)
    held, scores = [], []
    for fold in tracked(names, "Training a period classifier", len(names) + 1):
        held.append(np.flatnonzero(folds == fold))
        scores.append(score(fit(np.flatnonzero(folds != fold)), held[-1]))
    rows = np.arange(len(folds))
    return Learned(fit(rows), rows, np.concatenate(scores)[np.argsort(np.concatenate(held))])


def for_every_fold(
    learn: Callable[[Examples, int], Weights], score: Scorer, examples: Examples, seed: int
) -> Learned:
    return cross_validated(
        examples.folds,
        lambda rows: learn(examples.take(rows), seed),
        lambda weights, rows: score(weights, examples.texts.take(rows)),
    )


def once(
    learn: Callable[[Examples, int], tuple[Weights, Curve]],
    score: Scorer,
    examples: Examples,
    seed: int,
) -> Learned:
    held = np.flatnonzero(examples.folds == 0)
    weights, curve = learn(without_first_fold(examples), seed)
    return Learned(weights, held, score(weights, examples.texts.take(held)), curve)


def without_first_fold(examples: Examples) -> Examples:
    return examples.take(np.flatnonzero(examples.folds != 0))


def validation_split(examples: Examples, seed: int) -> tuple[Examples, Examples]:
    """Examples to train on, and a few that say when to stop."""
    order = np.random.default_rng(seed).permutation(len(examples.texts))
    size = min(max(len(order) // 10, 1), 2500)
    return examples.take(np.sort(order[size:])), examples.take(np.sort(order[:size]))


def until_no_better(
    validation: Examples,
    batches: int,
    epoch: Callable[[Callable[[float], None]], float],
    snapshot: Callable[[], tuple[Weights, Floats]],
) -> tuple[Weights, Curve]:
    """Run epochs while accuracy on the validation set rises, and keep the best.

    `epoch` is given a function to tell its share done, and returns its mean loss. `snapshot`
    gives a copy of the weights and their scores on the validation set.
    """
    curve: Curve = []
    best, last_gain = -1.0, 0

    def tell(share: float) -> None:
        report(f"Training: epoch {len(curve) + 1}", share, curve)

    for number in count(1):
        loss = epoch(tell)
        weights, scores = snapshot()
        accuracy = float((scores[:, 0].argmax(axis=1) == validation.periods).mean())
        curve.append({"epoch": number, "loss": loss, "accuracy": accuracy})
        if accuracy >= best + LEAST_GAIN:
            last_gain = number
        if accuracy >= best:
            best, kept = accuracy, weights
        if number == MOST_EPOCHS or (number - last_gain) * batches >= PATIENCE:
            break
    return kept, curve
