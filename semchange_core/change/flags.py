"""Reasons why a change of context may not be a change of meaning."""

from typing import Any

import numpy as np
import pandas as pd

from semchange_core.arrays import Bools, Floats
from semchange_core.change.uses import Uses
from semchange_core.corpus.store import Corpus

EXPLANATIONS = {
    "few sources": "one or two authors or texts give most of its uses or of its score",
    "name": "the word is used as a name, or as part of one",
    "phrase": "its score rests on one fixed phrase",
}
# A stored ranking has a column of truth values for each flag.
COLUMNS = {flag: f"flag_{flag.replace(' ', '_')}" for flag in EXPLANATIONS}
EXPLAINED = " ".join(f"{flag.capitalize()}: {why}." for flag, why in EXPLANATIONS.items())
SHIFT = 0.33  # of a word's uses, gained or lost by capitals or by one neighbour
_FUNCTION_WORD = 0.004  # relative frequency; "the cloud" is no fixed phrase


def raised(row: Any) -> list[str]:
    return [flag for flag, column in COLUMNS.items() if getattr(row, column)]


def spelled_out(scores: pd.DataFrame) -> pd.DataFrame:
    """With a column `flags` that names each row's, if the measure has flags."""
    if not set(COLUMNS.values()) <= set(scores):
        return scores
    sets = scores[list(COLUMNS.values())]
    bits = sets.to_numpy(int) @ 2 ** np.arange(len(COLUMNS))
    _, firsts, which = np.unique(bits, return_index=True, return_inverse=True)
    names = pd.array([", ".join(raised(row)) for row in sets.iloc[firsts].itertuples()], "str")
    return scores.assign(flags=names.take(which))


def capital_shares(corpus: Corpus, uses: Uses, late: Bools, words: int) -> Floats:
    """Words × 2: the share of capitalised uses on each side, openings of sentences aside."""
    inside = uses.adjacent[:, 0] >= 0
    capitals = corpus.originals.capitalised(uses.position[inside])
    cells = (uses.word * 2 + late)[inside]
    totals = np.bincount(cells, minlength=2 * words)
    return (np.bincount(cells, capitals, 2 * words) / np.maximum(totals, 1)).reshape(words, 2)


def used_as_name(shares: Floats) -> Bools:
    """Judged against the other words, since German and older English capitalise common nouns."""
    shifted, always = np.abs(shares[:, 1] - shares[:, 0]) > SHIFT, shares.min(axis=1) > 0.8
    return np.asarray(shifted & (shifted.mean() < 0.2) | always & (always.mean() < 0.25))


def fixed_phrases(corpus: Corpus, uses: Uses, late: Bools, words: list[str]) -> list[str]:
    """For each word, the phrase that took or lost a large share of its uses, or ""."""
    cells = uses.word * 2 + late
    # Each use adds its share of its side: positive if late, negative if early.
    shares = np.where(late, 1, -1) / np.bincount(cells)[cells]
    phrases = [""] * len(words)
    for side, neighbour in enumerate(uses.adjacent.T):
        counted = (neighbour >= 0) & (
            corpus.counts[neighbour] < max(_FUNCTION_WORD * len(corpus.tokens), 1_000)
        )
        pairs, groups = np.unique(
            uses.word[counted] << 32 | neighbour[counted], return_inverse=True
        )
        shifts = np.abs(np.bincount(groups, shares[counted]))
        large = np.flatnonzero(shifts > SHIFT)
        for pair in pairs[large[np.argsort(shifts[large])]].tolist():
            word, other = words[pair >> 32], corpus.words[pair & 0xFFFFFFFF]
            phrases[pair >> 32] = f"{word} {other}" if side else f"{other} {word}"
    return phrases
