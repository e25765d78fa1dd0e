"""What the linear models share: TF-IDF, and fitted models as plain arrays."""

import warnings
from typing import Any

import numpy as np

from semchange_core.arrays import Floats, Ints
from semchange_core.dating.contract import Weights


def spread(counts: Any) -> Ints:
    """In how many texts each feature occurs."""
    return np.bincount(counts.indices, minlength=counts.shape[1])


def inverse_frequencies(counts: Any) -> Floats:
    frequencies: Floats = np.log((1 + counts.shape[0]) / (1 + spread(counts))) + 1
    return frequencies.astype(np.float32)


def with_values(counts: Any, values: Floats) -> Any:
    return type(counts)((values, counts.indices, counts.indptr), shape=counts.shape)


def tf_idf(counts: Any, scales: Floats) -> Any:
    """Sublinear counts times each feature's scale, in rows of length one."""
    values = (1 + np.log(counts.data)) * scales[counts.indices]
    lengths = np.sqrt(with_values(counts, values**2).sum(axis=1))
    return with_values(counts, values / np.repeat(lengths + 1e-12, np.diff(counts.indptr)))


def fitted(estimator: Any, features: Any, periods: Ints, period_count: int) -> Weights:
    """Fit a linear classifier of scikit-learn's. A period that it never saw gets a low score."""
    from sklearn.exceptions import ConvergenceWarning

    with warnings.catch_warnings():
        # The limits on iterations bound the time, and held-out scores show what they cost.
        warnings.simplefilter("ignore", ConvergenceWarning)
        warnings.filterwarnings("ignore", "The number of unique classes")
        estimator.fit(features, periods)
    slopes, intercepts = estimator.coef_, estimator.intercept_
    if len(slopes) == 1:
        slopes, intercepts = np.vstack([-slopes, slopes]), np.append(-intercepts, intercepts)
    weights = {
        "slopes": np.zeros((features.shape[1], period_count), np.float32),
        "intercepts": np.full(period_count, intercepts.min() - 1, np.float32),
    }
    weights["slopes"][:, estimator.classes_] = slopes.T
    weights["intercepts"][estimator.classes_] = intercepts
    return weights


def support_vectors(features: Any, periods: Ints, period_count: int, cost: float) -> Weights:
    from sklearn.svm import LinearSVC

    # liblinear's own tolerance; scikit-learn's is a thousand times finer and no more accurate.
    machine = LinearSVC(C=cost, class_weight="balanced", dual=True, tol=0.1, random_state=0)
    return fitted(machine, features, periods, period_count)


def linear_scores(weights: Weights, features: Any) -> Floats:
    scores: Floats = features @ weights["slopes"] + weights["intercepts"]
    return scores[:, None]


def period_totals(features: Any, periods: Ints, period_count: int) -> Floats:
    """The sum of each feature over each period's texts."""
    return np.asarray(features.T @ np.eye(period_count, dtype=np.float32)[periods])


def log_shares(totals: Floats, smoothing: float) -> Floats:
    """Multinomial naive Bayes: the log of each feature's share of each period."""
    return np.asarray(np.log((totals + smoothing) / (totals + smoothing).sum(axis=0)))
