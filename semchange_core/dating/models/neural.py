"""Convolutional and recurrent networks over frozen skip-gram vectors."""

from functools import partial

import numpy as np

from semchange_core.arrays import Floats
from semchange_core.dating.contract import Curve, Examples, Family, Texts, Weights
from semchange_core.dating.models.training import (
    once,
    until_no_better,
    validation_split,
    without_first_fold,
)
from semchange_core.dating.models.word_vectors import skip_gram
from semchange_core.installed import require_torch


def shared_vectors(examples: Examples, seed: int) -> Weights:
    """The word vectors of every network that is given these examples."""
    return skip_gram(validation_split(without_first_fold(examples), seed)[0], seed)


def learn(name: str, batch_size: int, examples: Examples, seed: int) -> tuple[Weights, Curve]:
    require_torch("This classifier")
    from semchange_core.dating.models import networks

    training, validation = validation_split(examples, seed)
    vectors = examples.word_vectors() if examples.word_vectors else skip_gram(training, seed)
    fixed = {**vectors, "period_count": np.array([examples.period_count])}
    windows, unseen = (networks.Windows(part.texts, fixed) for part in (training, validation))
    with networks.repeatable(seed):
        trainer = networks.Trainer(name, training.log_prior(windows.owners), batch_size, seed)
        return until_no_better(
            validation,
            len(windows.batches(batch_size)),
            partial(trainer.epoch, windows, training.periods),
            lambda: (
                fixed | networks.arrays_of(trainer.average),
                networks.scores_of(trainer.average, unseen),
            ),
        )


def score(name: str, weights: Weights, texts: Texts) -> Floats:
    require_torch("This classifier")
    from semchange_core.dating.models import networks

    with networks.repeatable(0):
        return networks.scores_of(
            networks.restored(name, weights), networks.Windows(texts, weights)
        )


def _family(name: str, batch_size: int, title: str, description: str) -> Family:
    scorer = partial(score, name)
    learner = partial(once, partial(learn, name, batch_size), scorer)
    return Family(title, description, learner, scorer, slow=True, needs_torch=True)


CNN = _family("cnn", 32, "CNN", "A network that looks for telling runs of three to five words.")
RNN = _family("rnn", 64, "Plain RNN", "A network that reads word by word, with a short memory.")
LSTM = _family("lstm", 64, "LSTM", "A network that reads word by word, with a long memory.")
GRU = _family("gru", 64, "GRU", "A simpler LSTM; the best model in Liebeskind's study.")
RCNN = _family(
    "rcnn",
    64,
    "Recurrent CNN",
    "A network that reads in both directions and keeps the most telling places.",
)
