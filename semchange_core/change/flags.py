"""Reasons why a change of context, or of frequency, may not be a change of meaning."""

from typing import Any

import numpy as np
import pandas as pd

from semchange_core.arrays import Bools, Floats
from semchange_core.change import names
from semchange_core.corpus.store import Corpus

EXPLANATIONS = {
    "few sources": "one or two authors or texts give most of its uses or of its score",
    "name": "the word is written as a name, or as part of one",
    "phrase": "one fixed phrase, compound or abbreviation makes most of the difference",
    "spelling": "another spelling of the word takes its place in other texts",
}
# A stored table has a column of truth values for each flag that it can raise.
COLUMNS = {flag: f"flag_{flag.replace(' ', '_')}" for flag in EXPLANATIONS}
EXPLAINED = " ".join(f"{flag.capitalize()}: {why}." for flag, why in EXPLANATIONS.items())
NOTABLE = 0.1  # a lower score is not worth explaining
TWO_SOURCES = 0.8  # of a side's uses
# Shares of a word's uses that a phrase gained or lost: enough to be looked into, and to be sure.
PHRASE_SUSPECTED, PHRASE_CERTAIN = 0.12, 0.6
PHRASE_LEAVES = 0.5  # of the difference, at most, when its uses are left out
_NAME_SHIFT = 0.33


def raised(row: Any) -> list[str]:
    return [flag for flag, column in COLUMNS.items() if getattr(row, column, False)]


def spelled_out(table: pd.DataFrame) -> pd.DataFrame:
    """With a column `flags` that names each row's, if the table has flags."""
    sets = table[[column for column in COLUMNS.values() if column in table]]
    if sets.columns.empty:
        return table
    bits = sets.to_numpy(int) @ 2 ** np.arange(sets.shape[1])
    _, firsts, which = np.unique(bits, return_index=True, return_inverse=True)
    named = pd.array([", ".join(raised(row)) for row in sets.iloc[firsts].itertuples()], "str")
    return table.assign(flags=named.take(which))


def used_as_name(corpus: Corpus, shares: Floats, scores: Floats) -> Bools:
    """From words × sides of `names.name_shares`.

    Judged against the other words, since whole periods may be in capitals or capitalise nouns.
    """
    shifted = np.abs(shares[:, 1] - shares[:, 0]) > _NAME_SHIFT
    if names.name_cues(corpus) is not None:  # a noun too goes without an article now and then
        shifted &= shares.max(axis=1) > names.MOSTLY
    always = shares.min(axis=1) > names.MOSTLY
    many = max(0.2 * len(shares), 1)
    shifted &= (shifted.sum() <= many) & (scores > NOTABLE)
    return np.asarray(shifted | always & (always.sum() <= 1.5 * many))
