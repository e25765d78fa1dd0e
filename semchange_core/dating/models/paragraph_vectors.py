"""Paragraph vectors (Le and Mikolov 2014) with a tag for each period, as Liebeskind used them."""

from functools import partial

import numpy as np

from semchange_core.arrays import Floats, unit_rows
from semchange_core.dating.contract import Curve, Examples, Family, Texts, Weights
from semchange_core.dating.models.training import once
from semchange_core.dating.models.word_vectors import DIMENSIONS, SETTINGS, sentences, trained


def learn(training: Examples, seed: int) -> tuple[Weights, Curve]:
    from gensim.models.doc2vec import Doc2Vec, TaggedDocument

    tagged = [
        TaggedDocument(words, [str(period)])
        for words, period in zip(*sentences(training), strict=True)
    ]
    model = Doc2Vec(dm=1, epochs=10, alpha=0.025, min_alpha=0.001, seed=seed, **SETTINGS)
    weights = trained(model, tagged, training, "Learning paragraph vectors")
    weights["tags"] = np.zeros((training.period_count, DIMENSIONS), np.float32)
    weights["tags"][list(map(int, model.dv.index_to_key))] = unit_rows(model.dv.vectors)
    return weights, []


def score(weights: Weights, texts: Texts) -> Floats:
    """The cosine of each period's tag with the text's mean word vector."""
    counts = texts.counts(weights["columns"][texts.tokens], len(weights["vectors"]))
    cosines: Floats = unit_rows(counts @ weights["vectors"]) @ weights["tags"].T
    return cosines[:, None]


PARAGRAPH_VECTORS = Family(
    "Paragraph vectors",
    "Learns a vector for each period beside the words' own, and picks the nearest.",
    partial(once, learn, score),
    score,
    slow=True,
)
