"""How well predicted periods match the true ones, with intervals over independent groups."""

import numpy as np
import pandas as pd
import scipy

from semchange_core.arrays import Floats, Ints

BINS = 10
DRAWS = 1000
MOST_GROUPS = 500  # more are resampled in random blocks, which gives the same interval


def confusion_matrix(truth: Ints, predicted: Ints, count: int) -> Ints:
    """A row for each true period and a column for each predicted one."""
    return np.bincount(truth * count + predicted, minlength=count**2).reshape(count, count)


def by_row(confusion: Ints) -> Floats:
    """Each row as shares of its total. A period that was not tested has none."""
    totals = confusion.sum(axis=1, keepdims=True)
    return np.asarray(confusion / np.where(totals > 0, totals, np.nan))


def reliability(truth: Ints, probabilities: Floats) -> pd.DataFrame:
    """For each tenth of confidence: the passages, their mean confidence and the share right."""
    confidence = probabilities.max(axis=1)
    answers = pd.DataFrame(
        {"confidence": confidence, "right": probabilities.argmax(axis=1) == truth}
    )
    return (
        answers.groupby(_bins(confidence))
        .agg(
            confidence=("confidence", "mean"),
            share_right=("right", "mean"),
            passages=("right", "size"),
        )
        .reset_index(drop=True)
    )


def scores(truth: Ints, probabilities: Floats, groups: Ints, seed: int) -> dict[str, float]:
    """`metrics` and the expected calibration error, each with `_low` and `_high` 95% bounds."""
    random = np.random.default_rng(seed)
    members = np.unique(groups, return_inverse=True)[1]
    blocks = random.permutation(members.max() + 1)[members] % MOST_GROUPS
    block_count, period_count = blocks.max() + 1, probabilities.shape[1]
    # Rubin's bootstrap weighs groups and drops none, so that no draw lacks a period.
    draws = random.exponential(size=(DRAWS, block_count))
    weights = np.vstack([np.ones(block_count), draws])  # the first row is the sample itself

    def totals(columns: Ints, width: int, values: Floats | None = None) -> Floats:
        sums = np.bincount(blocks * width + columns, values, block_count * width)
        return np.asarray(weights @ sums.reshape(block_count, width))

    predicted, confidence = probabilities.argmax(axis=1), probabilities.max(axis=1)
    right, actual = predicted == truth, totals(truth, period_count)
    found = metrics(totals(truth, period_count, right), actual, totals(predicted, period_count))
    gaps = totals(_bins(confidence), BINS, confidence - right) / actual.sum(axis=1)[:, None]
    found["ece"] = np.abs(gaps).sum(axis=1)
    result = {name: float(values[0]) for name, values in found.items()}
    for name in ("accuracy", "precision", "recall", "f1", "ece"):
        low, middle, high = np.quantile(found[name], [0.025, 0.5, 0.975])
        reach = np.array([low - middle, high - middle])
        if name == "ece":
            # Noise only ever adds to this error, and by no more than it moves the bins' gaps.
            reach[0] = -np.quantile(np.abs(gaps - gaps[0]).sum(axis=1), 0.95)
        bounds = (result[name] + _widening(block_count) * reach).clip(0, 1)
        result[f"{name}_low"], result[f"{name}_high"] = map(float, bounds)
    return result


def _widening(groups: int) -> float:
    """A bootstrap of few groups is too narrow. One group gives no interval."""
    if groups < 2:
        return np.nan
    student = scipy.special.stdtrit(groups - 1, 0.975) / scipy.special.ndtri(0.975)
    return float(student * np.sqrt((groups + 1) / (groups - 1)))


def metrics(hits: Floats, actual: Floats, predicted: Floats) -> dict[str, Floats]:
    """Macro averages. `paper_` ones leave out classes never predicted, as Liebeskind does."""

    def mean(values: Floats, counted: Floats) -> Floats:
        return np.asarray(np.mean(values, axis=-1, where=counted > 0))

    precision, recall = hits / np.maximum(predicted, 1e-12), hits / np.maximum(actual, 1e-12)
    f1 = 2 * hits / np.maximum(actual + predicted, 1e-12)
    return {
        "accuracy": hits.sum(axis=-1) / actual.sum(axis=-1),
        "precision": mean(precision, actual + predicted),
        "recall": mean(recall, actual + predicted),
        "f1": mean(f1, actual + predicted),
        "paper_precision": mean(precision, predicted),
        "paper_f1": mean(f1, predicted),
        "majority_accuracy": actual.max(axis=-1) / actual.sum(axis=-1),
    }


def _bins(confidence: Floats) -> Ints:
    return np.asarray(np.minimum(confidence * BINS, BINS - 1).astype(int))
