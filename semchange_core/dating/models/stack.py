"""The default: naive Bayes, an SVM and a regression on time, over tokens and pairs of tokens."""

from dataclasses import replace
from typing import Any

import numpy as np
import scipy

from semchange_core.arrays import Floats, Ints, offsets_of, scrambled
from semchange_core.dating.contract import (
    Examples,
    Family,
    Learned,
    Texts,
    Weights,
    columns_of,
    commonest,
)
from semchange_core.dating.models import linear
from semchange_core.dating.models.training import cross_validated
from semchange_core.errors import TooLittleTextError

MOST_WEIGHTS = 12_000_000  # features × periods, for tokens and again for pairs
MOST_BANDS = 10  # an SVM costs a pass for each class, so it sees more periods in bands
# An SVM visits its texts in random order, which slows down as they outgrow the processor's cache.
MOST_SVM_TEXTS = 100_000
SMOOTHING = 0.1
BORROWED = 0.1  # naive Bayes counts this much of each use in the periods next to it


def learn(examples: Examples, seed: int) -> Learned:
    texts, limit = examples.texts, MOST_WEIGHTS // max(examples.period_count, 12)
    uses = np.bincount(texts.tokens[texts.tokens >= 0])
    singles = commonest(uses * (uses > 1), limit)
    keys = _pair_keys(texts)
    pairs, uses = np.unique(keys[keys >= 0], return_counts=True)
    if not len(singles):
        raise TooLittleTextError("No word occurs twice in the training texts. Add more text.")
    terms = {
        "columns": columns_of(singles, len(examples.words)),
        # The last key matches nothing, and gives every search a place to land.
        "pairs": np.append(pairs[commonest(uses * (uses > 1), limit)], np.iinfo(np.int64).max),
        "single_count": np.array([len(singles)]),
    }
    counts = _counts(terms, texts)
    # A long text is better evidence than a short one, so a mistake on it costs the SVM more.
    cost = float(np.clip(texts.sizes.mean() / 200, 0.5, 8))
    learned = cross_validated(
        examples.folds,
        lambda rows: _fit(counts[rows], examples, rows, cost),
        lambda weights, rows: _members(weights, counts[rows], texts.sizes[rows]),
    )
    return replace(learned, weights=learned.weights | terms)


def score(weights: Weights, texts: Texts) -> Floats:
    return _members(weights, _counts(weights, texts), texts.sizes)


def _pair_keys(texts: Texts) -> Ints:
    """A number for each token with the next one; negative if either is unknown or absent."""
    following = np.append(texts.tokens[1:], np.int64(-1))
    following[texts.offsets[1:] - 1] = -1
    return np.asarray((texts.tokens.astype(np.int64) << 32) | following)


def _counts(terms: Weights, texts: Texts) -> Any:
    keys, first = _pair_keys(texts), int(terms["single_count"][0])
    places = np.searchsorted(terms["pairs"], keys).astype(np.int32)
    pairs = np.where(terms["pairs"][places] == keys, first + places, -1)
    columns = np.column_stack([terms["columns"][texts.tokens], pairs])
    return texts.counts(columns, first + len(terms["pairs"]))


def _fit(counts: Any, examples: Examples, rows: Ints, cost: float) -> Weights:
    periods, times, period_count = (
        examples.periods[rows],
        examples.times[rows],
        examples.period_count,
    )
    totals = linear.period_totals(_presence(counts), periods, period_count)
    known = totals.sum(axis=1) > 1
    borrowing = scipy.linalg.toeplitz(BORROWED ** np.arange(period_count)).round(4)
    bayes = np.zeros_like(totals)
    bayes[known] = linear.log_shares(totals[known] @ borrowing.astype(np.float32), SMOOTHING)
    bayes -= bayes.mean(axis=1, keepdims=True)
    # A feature counts for more where the periods differ in it (Wang and Manning's NBSVM).
    scales = linear.inverse_frequencies(counts) * np.sqrt(bayes.std(axis=1))
    features = linear.tf_idf(counts, scales)
    band_count = min(period_count, MOST_BANDS)
    bands = np.arange(period_count) * band_count // period_count
    middles = np.bincount(bands, np.arange(period_count)) / np.bincount(bands)
    spreading = [np.interp(np.arange(period_count), middles, row) for row in np.eye(band_count)]
    mean_time = times.mean()
    ridge = scipy.sparse.linalg.lsqr(
        features, (times - mean_time).astype(np.float32), damp=1, iter_lim=15
    )[0]
    labels = bands[periods]
    if len(labels) > MOST_SVM_TEXTS:
        chosen = _even_sample(labels)
        features, labels = features[chosen], labels[chosen]
    return linear.support_vectors(features, labels, band_count, cost) | {
        "bayes": bayes,
        "scales": scales,
        "bands": np.array(spreading, np.float32),
        "ridge": ridge.astype(np.float32),
        "mean_time": np.array([mean_time]),
    }


def _even_sample(labels: Ints) -> Ints:
    """The bands take turns to add a text, so only the large ones lose any."""
    order = np.lexsort((scrambled(np.arange(len(labels))), labels))
    turns = np.arange(len(labels)) - offsets_of(np.bincount(labels))[labels[order]]
    return np.sort(order[np.argsort(turns, kind="stable")[:MOST_SVM_TEXTS]])


def _presence(counts: Any) -> Any:
    return linear.with_values(counts, np.ones_like(counts.data))


def _members(weights: Weights, counts: Any, sizes: Ints) -> Floats:
    features = linear.tf_idf(counts, weights["scales"])
    bayes = _presence(counts) @ weights["bayes"] / np.sqrt(sizes)[:, None]
    machine = linear.linear_scores(weights, features)[:, 0] @ weights["bands"]
    time = features @ weights["ridge"] + weights["mean_time"]
    nearness = -((time[:, None] - np.arange(bayes.shape[1]) - 0.5) ** 2)
    return np.stack([bayes, machine, nearness], axis=1, dtype=np.float32)


STACK = Family(
    "Stack (default)",
    "Joins naive Bayes, an SVM and a regression on the year, over words, punctuation and pairs.",
    learn,
    score,
)
