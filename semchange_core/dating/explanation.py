"""What lies behind one text's answer: its words, similar passages, and its course."""

from dataclasses import replace

import numpy as np
import pandas as pd

from semchange_core.arrays import Floats, Ints
from semchange_core.corpus.tokeniser import Token
from semchange_core.dating import lookup
from semchange_core.dating.answer import Answer
from semchange_core.dating.calibration import trend
from semchange_core.dating.contract import UNKNOWN, Texts
from semchange_core.dating.dater import Dater
from semchange_core.dating.estimate import Dated, Estimator
from semchange_core.dating.models.catalogue import MODELS

MOST_STRETCHES = 40
# Each word is weighed by scoring its part again without it, so only a text's opening is marked.
MARKED_TOKENS, MARKED_TOKENS_IF_SLOW = 1000, 150
_OPENING = 100_000  # characters that hold those tokens


def explained(estimator: Estimator, text: str) -> Answer:
    (dated,) = estimator.date([text])
    if dated.scores is None:
        return dated.answer
    corpus, dater = estimator.corpus, estimator.dater
    limit = MARKED_TOKENS_IF_SLOW if MODELS[dater.model].slow else MARKED_TOKENS
    text = text[: len(text) - len(text.lstrip()) + _OPENING].encode(errors="replace").decode()
    opening = corpus.tokeniser.split(text)[:limit]
    return replace(
        dated.answer,
        words=_pulls(dater, opening, dated.text.seen[: len(opening)]),
        marked=text[: opening[-1].end],
        marked_whole=len(opening) == len(dated.text.seen),
        similar=lookup.similar_passages(corpus, dated.text.spelled),
        along=_along(estimator, dated, dated.scores),
    )


def _pulls(dater: Dater, tokens: list[Token], ids: Ints) -> pd.DataFrame:
    """How far the log odds of the last period against the first fall when a word is hidden."""
    parts = dater.in_parts(Texts.joined([ids]))[0]
    pulls = np.zeros(len(ids))
    for start, size in zip(parts.offsets, parts.sizes, strict=False):
        part = ids[start : start + size]
        distinct, which, uses = np.unique(part, return_inverse=True, return_counts=True)
        variants = np.vstack([np.where(part == distinct[:, None], UNKNOWN, part), part])
        scores = dater.scores(Texts(variants.ravel(), np.arange(len(variants) + 1) * size))
        lateness = trend(dater.calibration.joiner.logits(scores)[:, dater.calibration.possible])
        pulls[start : start + size] = ((lateness[-1] - lateness[:-1]) / uses)[which]
    table = pd.DataFrame(tokens).assign(pull=pulls)
    return table.loc[ids != UNKNOWN, ["word", "start", "end", "pull"]].reset_index(drop=True)


def _along(estimator: Estimator, dated: Dated, scores: Floats) -> pd.DataFrame:
    if len(scores) < 3:
        return pd.DataFrame()
    text = dated.text
    bounds = estimator.dater.in_parts(Texts.joined([text.seen[text.fresh]]))[0].offsets
    words_before = np.append(0, text.is_word.cumsum()[text.fresh])[bounds]
    rows = [
        (words_before[stretch[0]] + 1, words_before[stretch[-1] + 1], label, probability)
        for stretch in np.array_split(np.arange(len(scores)), min(len(scores), MOST_STRETCHES))
        for label, probability in zip(
            estimator.corpus.periods,
            estimator.estimate(scores[stretch], dated.verdict.doubt).probabilities[0],
            strict=True,
        )
    ]
    return pd.DataFrame(rows, columns=["first_word", "last_word", "period", "probability"])
