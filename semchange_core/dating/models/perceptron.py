"""A multi-layer perceptron over the same words as the linear models."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from semchange_core.arrays import Floats
from semchange_core.dating.contract import Curve, Examples, Family, Texts, Weights
from semchange_core.dating.models.bag_of_words import tf_idf_of, vocabulary
from semchange_core.dating.models.linear import linear_scores
from semchange_core.dating.models.training import once, until_no_better, validation_split

BATCH = 200


def learn(examples: Examples, seed: int) -> tuple[Weights, Curve]:
    from sklearn.neural_network import MLPClassifier

    training, validation = validation_split(examples, seed)
    words = vocabulary(training) | {"log_prior": training.log_prior()}
    features, unseen = (tf_idf_of(words, part.texts) for part in (training, validation))
    size = min(BATCH, len(training.texts))
    network = MLPClassifier((100,), batch_size=size, learning_rate_init=0.002, random_state=seed)

    def epoch(tell: Callable[[float], None]) -> float:
        tell(0.0)
        network.partial_fit(features, training.periods, classes=np.arange(examples.period_count))
        return float(network.loss_)

    def snapshot() -> tuple[Weights, Floats]:
        names = ("hidden", "slopes", "hidden_intercepts", "intercepts")
        arrays = map(np.copy, [*network.coefs_, *network.intercepts_])
        weights = words | dict(zip(names, arrays, strict=True))
        return weights, _forward(weights, unseen)

    return until_no_better(validation, -(-len(training.texts) // size), epoch, snapshot)


def _forward(weights: Weights, features: Any) -> Floats:
    hidden = np.maximum(features @ weights["hidden"] + weights["hidden_intercepts"], 0)
    scores = linear_scores(weights, hidden)
    # With two periods there is one output: the log odds of the later.
    if scores.shape[2] == 1:
        scores = np.concatenate([np.zeros_like(scores), scores], axis=2)
    return np.asarray(scores - weights["log_prior"])


def score(weights: Weights, texts: Texts) -> Floats:
    return _forward(weights, tf_idf_of(weights, texts))


MLP = Family(
    "Multi-layer perceptron",
    "A small neural network that sees which words a text has, but not their order.",
    partial(once, learn, score),
    score,
    slow=True,
)
