"""gensim's vectors for the classifiers, learned from their training texts alone."""

from itertools import pairwise
from typing import Any

import numpy as np

from semchange_core.corpus.stretches import pieces
from semchange_core.dating.contract import Examples, Weights, columns_of
from semchange_core.dating.splits import LONGEST, PIECE
from semchange_core.errors import TooLittleTextError
from semchange_core.progress import report

DIMENSIONS = 300
# One worker, because more would make the result depend on their timing.
SETTINGS = {
    "vector_size": DIMENSIONS,
    "window": 5,
    "min_count": 2,
    "max_final_vocab": 60_000,
    "workers": 1,
}


def sentences(examples: Examples) -> tuple[list[list[str]], list[int]]:
    """The texts as gensim wants them, with ids for words, and the period of each."""
    names = np.array([*map(str, range(len(examples.words))), None], object)
    bounds, rows = pieces(examples.texts.offsets, LONGEST, PIECE)
    named = names[examples.texts.tokens]
    cut = [list(filter(None, named[start:stop])) for start, stop in pairwise(bounds)]
    return cut, examples.periods[rows].tolist()


def trained(model: Any, texts: list[Any], examples: Examples, label: str) -> Weights:
    """Train a gensim model. Return its word vectors and the row of each word id."""
    from gensim.models.callbacks import CallbackAny2Vec

    class Reporter(CallbackAny2Vec):  # type: ignore[misc]
        done = 0

        def on_epoch_begin(self, model: Any) -> None:
            report(label, self.done / model.epochs)
            self.done += 1

    model.build_vocab(texts)
    if not len(model.wv):
        raise TooLittleTextError("No word occurs twice in the training texts. Add more text.")
    model.train(texts, total_examples=len(texts), epochs=model.epochs, callbacks=[Reporter()])
    ids = np.array(model.wv.index_to_key, np.int64)
    return {"columns": columns_of(ids, len(examples.words)), "vectors": model.wv.vectors}


def skip_gram(examples: Examples, seed: int) -> Weights:
    """Standardised vectors, and a last row of zeros for unknown words and padding."""
    from gensim.models import Word2Vec

    model = Word2Vec(sg=1, epochs=5, seed=seed, **SETTINGS)
    weights = trained(model, sentences(examples)[0], examples, "Learning word vectors")
    centred = weights["vectors"] - weights["vectors"].mean(axis=0)
    scaled = centred / (2 * centred.std() or 1)
    return weights | {"vectors": np.vstack([scaled, np.zeros(DIMENSIONS)]).astype(np.float32)}
