"""Liebeskind's conventional classifiers, which see a text as a bag of its less common words."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from semchange_core.arrays import Floats, Ints
from semchange_core.corpus.spelling import Kind
from semchange_core.dating.contract import Examples, Family, Texts, Weights, columns_of, commonest
from semchange_core.dating.models import linear
from semchange_core.dating.models.training import for_every_fold

MOST_WORDS = 20_000
MIN_COUNT = 10
MAX_SHARE = 0.05
FEWEST_WORDS = 100  # in a corpus so small that fewer meet the paper's rule, all words are used


def vocabulary(examples: Examples) -> Weights:
    """Each chosen word's column, and each column's inverse document frequency."""
    counts = examples.texts.counts(examples.texts.tokens, len(examples.words))
    uses = counts.sum(axis=0) * (examples.kinds != Kind.PUNCTUATION)
    usable = (uses >= MIN_COUNT) & (linear.spread(counts) <= MAX_SHARE * len(examples.texts))
    ids = commonest(uses * usable if usable.sum() >= FEWEST_WORDS else uses, MOST_WORDS)
    return {
        "columns": columns_of(ids, len(examples.words)),
        "scales": linear.inverse_frequencies(counts)[ids],
    }


def counts_of(weights: Weights, texts: Texts) -> Any:
    return texts.counts(weights["columns"][texts.tokens], len(weights["scales"]))


def presence_of(weights: Weights, texts: Texts) -> Any:
    return counts_of(weights, texts).sign()


def tf_idf_of(weights: Weights, texts: Texts) -> Any:
    return linear.tf_idf(counts_of(weights, texts), weights["scales"])


def bernoulli(presence: Any, periods: Ints, period_count: int) -> Weights:
    sizes = np.bincount(periods, minlength=period_count)
    chances = (linear.period_totals(presence, periods, period_count) + 1) / (sizes + 2)
    absent = np.log1p(-chances)
    return {"slopes": np.log(chances) - absent, "intercepts": absent.sum(axis=0)}


def multinomial(counts: Any, periods: Ints, period_count: int) -> Weights:
    slopes = linear.log_shares(linear.period_totals(counts, periods, period_count), 1.0)
    return {"slopes": slopes, "intercepts": np.zeros(period_count)}


def logistic(features: Any, periods: Ints, period_count: int) -> Weights:
    from sklearn.linear_model import SGDClassifier

    learner = SGDClassifier(
        "log_loss",
        penalty="l1",
        alpha=0.2 / len(periods),
        class_weight="balanced",
        max_iter=15,
        tol=None,
        random_state=0,
    )
    return linear.fitted(learner, features, periods, period_count)


def _family(
    title: str,
    description: str,
    features: Callable[[Weights, Texts], Any],
    fit: Callable[[Any, Ints, int], Weights],
) -> Family:
    def learn(examples: Examples, seed: int) -> Weights:
        words = vocabulary(examples)
        return words | fit(features(words, examples.texts), examples.periods, examples.period_count)

    def score(weights: Weights, texts: Texts) -> Floats:
        return linear.linear_scores(weights, features(weights, texts))

    return Family(title, description, partial(for_every_fold, learn, score), score)


BERNOULLI_NB = _family(
    "Bernoulli naive Bayes",
    "Weighs which words a text has and which it lacks.",
    presence_of,
    bernoulli,
)
MULTINOMIAL_NB = _family(
    "Multinomial naive Bayes",
    "Weighs how often each period uses each word.",
    counts_of,
    multinomial,
)
LOGISTIC = _family(
    "L1 logistic regression", "Gives weight to as few words as it can.", tf_idf_of, logistic
)
SVM = _family(
    "Linear SVM",
    "Finds the weights of words that best separate the periods.",
    tf_idf_of,
    lambda features, periods, count: linear.support_vectors(features, periods, count, 0.5),
)
