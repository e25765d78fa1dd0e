"""Dating one text. Nothing here keeps the text or writes it anywhere."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from semchange_core.arrays import Floats, Ints, offsets_of
from semchange_core.corpus.passages import sources
from semchange_core.corpus.spelling import Kind
from semchange_core.corpus.store import Corpus
from semchange_core.corpus.tokeniser import Token
from semchange_core.dating import lookup
from semchange_core.dating.answer import Answer, percent
from semchange_core.dating.calibration import Estimates, trend
from semchange_core.dating.contract import UNKNOWN, Texts
from semchange_core.dating.dater import Dater
from semchange_core.dating.material import without_excluded
from semchange_core.dating.models.catalogue import MODELS
from semchange_core.dating.refusal import check_size, doubts

MOST_STRETCHES = 40
# Each word is weighed by scoring its part again without it, so only a text's opening is marked.
MARKED_TOKENS, MARKED_TOKENS_IF_SLOW = 1000, 150
YEARS_CARRY = 0.2  # of the answer's probability
_YEAR = re.compile(r"(?:1\d|20)\d\ds?")


def date_text(corpus: Corpus, dater: Dater, text: str, blank: Answer, explain: bool) -> Answer:
    """Fill in an answer that so far names its model and prior."""
    check_size(text)
    text = text.encode(errors="replace").decode()  # half a surrogate pair cannot be looked up
    tokens = corpus.tokeniser.split(text)
    spelled = lookup.word_ids(corpus, [token.word for token in tokens])
    is_word = np.array([token.kind == Kind.WORD for token in tokens], bool)
    words = [token.word for token in tokens if token.kind == Kind.WORD]
    reason, notes = doubts(corpus, words, spelled[is_word])
    if reason:
        return replace(blank, reason=reason, notes=[])

    parts = dater.in_parts(without_excluded(corpus, spelled))
    scores = dater.scores(parts)
    found = _estimate(dater, scores, blank.prior)
    period, chronology = int(found.probabilities.argmax()), dater.calibration.chronology
    first, last = int(found.first[0]), int(found.last[0])
    source = lookup.source_of(corpus, spelled)
    if source is not None:
        details = dict.fromkeys(sources(corpus, np.array([source])).iloc[0])
        known = ", ".join(filter(None, details))
        notes.append(
            f"This text is already in the corpus ({known}). The model has probably learned from "
            "it, so the answer is surer than it would be for a new text."
        )
    answer = replace(
        blank,
        period=corpus.periods[period],
        period_text=chronology.period_text(period),
        probabilities=dict(zip(corpus.periods, found.probabilities[0].tolist(), strict=True)),
        range=chronology.range_text(first, last),
        first_year=None if chronology.years is None else int(chronology.years[first, 0]),
        last_year=None if chronology.years is None else int(chronology.years[last, 1]),
        in_corpus=source is not None,
        notes=blank.notes
        + notes
        + _about_years(dater, tokens, parts, found.probabilities[0], blank.prior),
    )
    if not explain:
        return answer
    limit = MARKED_TOKENS_IF_SLOW if MODELS[dater.model].slow else MARKED_TOKENS
    opening = tokens[:limit]
    return replace(
        answer,
        words=_pulls(dater, opening, parts.tokens[:limit]),
        marked=text[: opening[-1].end],
        similar=lookup.similar_passages(corpus, spelled),
        along=_along(dater, scores, offsets_of(is_word)[parts.offsets], blank.prior),
    )


def _estimate(dater: Dater, scores: Floats, prior: str) -> Estimates:
    """For one text, from the scores of its parts, which are of one length."""
    weights = dater.period_sizes if prior == "corpus" else None
    return dater.calibration.estimates(scores.mean(axis=0, keepdims=True), len(scores), weights)


def _about_years(
    dater: Dater, tokens: list[Token], parts: Texts, probabilities: Floats, prior: str
) -> list[str]:
    is_year = np.array([bool(_YEAR.fullmatch(token.word)) for token in tokens])
    if not is_year.any():
        return []
    hidden = Texts(np.where(is_year, UNKNOWN, parts.tokens), parts.offsets)
    without = _estimate(dater, dater.scores(hidden), prior).probabilities[0]
    period, other = int(probabilities.argmax()), int(without.argmax())
    if probabilities[period] - without[period] < (YEARS_CARRY if other == period else 0.03):
        return []
    years = list(dict.fromkeys(tokens[place].word for place in np.flatnonzero(is_year)))
    return [
        f"Years written in the text ({', '.join(years[:6])}) carry this answer. Without them, the "
        f"likeliest period is {dater.calibration.chronology.period_text(other)} "
        f"({percent(without[other])})."
    ]


def _pulls(dater: Dater, tokens: list[Token], ids: Ints) -> pd.DataFrame:
    """How far the log odds of the last period against the first fall when a word is hidden."""
    parts = dater.in_parts(ids)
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


def _along(dater: Dater, scores: Floats, word_offsets: Ints, prior: str) -> pd.DataFrame:
    if len(scores) < 3:
        return pd.DataFrame()
    labels = dater.calibration.chronology.labels
    rows = [
        (word_offsets[stretch[0]] + 1, word_offsets[stretch[-1] + 1], label, probability)
        for stretch in np.array_split(np.arange(len(scores)), min(len(scores), MOST_STRETCHES))
        for label, probability in zip(
            labels, _estimate(dater, scores[stretch], prior).probabilities[0], strict=True
        )
    ]
    return pd.DataFrame(rows, columns=["first_word", "last_word", "period", "probability"])
