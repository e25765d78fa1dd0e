"""Stylistic features after HaCohen-Kerner et al. 2010, with word lists taken from the corpus."""

from functools import partial

import numpy as np

from semchange_core.arrays import Floats, Ints
from semchange_core.corpus.spelling import Kind
from semchange_core.dating.contract import (
    Examples,
    Family,
    Learned,
    Texts,
    Weights,
    columns_of,
    commonest,
)
from semchange_core.dating.models.linear import fitted, linear_scores, spread
from semchange_core.dating.models.training import for_every_fold

FUNCTION_WORDS = 300  # with punctuation marks, which are among the most widespread tokens
_TRAITS = ("word", "letters", "mark", "end", "acronym", "clipped", "initial", "opens", "closes")


def learn(examples: Examples, seed: int) -> Learned:
    return for_every_fold(partial(_fit, _traits(examples)), score, examples, seed)


def _fit(traits: Ints, examples: Examples, seed: int) -> Weights:
    from sklearn.linear_model import LogisticRegression

    size = len(examples.words)
    texts_with = spread(examples.texts.counts(examples.texts.tokens, size))
    lists = {"columns": columns_of(commonest(texts_with, FUNCTION_WORDS), size), "traits": traits}
    features = _features(lists, examples.texts)
    means, scales = features.mean(axis=0), features.std(axis=0) + 1e-4
    regression = LogisticRegression(tol=1e-3, class_weight="balanced")
    # scikit-learn 1.10 replaces C by its inverse, alpha.
    regression.set_params(**{"alpha": 10.0} if hasattr(regression, "alpha") else {"C": 0.1})
    line = fitted(regression, (features - means) / scales, examples.periods, examples.period_count)
    slopes = line["slopes"] / scales[:, None]
    return lists | {"slopes": slopes, "intercepts": line["intercepts"] - means @ slopes}


def score(weights: Weights, texts: Texts) -> Floats:
    return linear_scores(weights, _features(weights, texts))


def _traits(examples: Examples) -> Ints:
    """A row of _TRAITS for each id, and a last one for unknown words."""
    rows = [
        (
            kind == Kind.WORD,
            min(len(word), 30) * (kind == Kind.WORD),
            kind == Kind.PUNCTUATION,
            word in ".!?׃。؟।",
            "״" in word,
            word.endswith("׳"),
            kind == Kind.WORD and len(word) <= 3,
            word in "([{",
            word in ")]}",
        )
        for word, kind in zip(examples.words, examples.kinds.tolist(), strict=True)
    ]
    return np.array([*rows, (0,) * len(_TRAITS)], np.int8)


def _features(weights: Weights, texts: Texts) -> Floats:
    trait = dict(zip(_TRAITS, weights["traits"][texts.tokens].T, strict=True))
    depth = np.cumsum(np.append(np.int64(0), trait["opens"] - trait["closes"]))
    trait["bracketed"] = depth[1:] > np.repeat(depth[texts.offsets[:-1]], texts.sizes)
    # In most scripts an abbreviation shows as a short word before a full stop.
    trait["initial"] = trait["initial"] * np.append(trait["end"][1:], np.int64(0))
    trait["initial"][texts.offsets[1:] - 1] = 0
    total = {
        name: np.add.reduceat(values, texts.offsets[:-1], dtype=np.float32)
        for name, values in trait.items()
    }
    sizes = texts.sizes.astype(np.float32)
    rates = texts.counts(weights["columns"][texts.tokens], FUNCTION_WORDS).toarray()
    shares = [total[name] for name in ("mark", "acronym", "clipped", "initial", "bracketed")]
    return np.column_stack(
        [
            np.sqrt(np.column_stack([rates, *shares]) / sizes[:, None]),
            total["letters"] / np.maximum(total["word"], 1),
            np.log(sizes / np.maximum(total["end"], 1)),
            np.log1p(total["end"]),
        ]
    )


STYLE = Family(
    "Stylistic features",
    "Sees only function words, punctuation, abbreviations, brackets and lengths.",
    learn,
    score,
)
