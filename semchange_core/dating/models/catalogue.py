"""The table of period classifiers. A new one is a new file and a line here."""

from semchange_core.dating.contract import Family
from semchange_core.dating.models import (
    bag_of_words,
    neural,
    paragraph_vectors,
    perceptron,
    stack,
    style,
)
from semchange_core.errors import unknown_choice

DEFAULT = "stack"
MODELS: dict[str, Family] = {
    "stack": stack.STACK,
    "bernoulli-nb": bag_of_words.BERNOULLI_NB,
    "multinomial-nb": bag_of_words.MULTINOMIAL_NB,
    "logistic": bag_of_words.LOGISTIC,
    "svm": bag_of_words.SVM,
    "mlp": perceptron.MLP,
    "style": style.STYLE,
    "paragraph-vectors": paragraph_vectors.PARAGRAPH_VECTORS,
    "cnn": neural.CNN,
    "rnn": neural.RNN,
    "lstm": neural.LSTM,
    "gru": neural.GRU,
    "rcnn": neural.RCNN,
}


def model_name(typed: str | None) -> str:
    name = DEFAULT if typed is None else typed.strip().lower()
    if name not in MODELS:
        raise unknown_choice("model", typed, MODELS)
    return name
