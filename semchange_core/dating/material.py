"""Which passages of a corpus a classifier learns from, and what was left out."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
import pandas as pd

from semchange_core.arrays import Bools, Ints
from semchange_core.corpus.spelling import Kind
from semchange_core.corpus.store import Corpus
from semchange_core.dating import splits, written_dates
from semchange_core.dating.contract import UNKNOWN, Texts
from semchange_core.dating.familiarity import Familiarity, learn_familiarity, words_of
from semchange_core.errors import TooLittleTextError

MOST_TOKENS = 6_500_000  # bounds the time and memory of training, whatever the corpus's size
FEWEST_IN_PERIOD = 5


@dataclass(frozen=True)
class Material:
    passages: pd.DataFrame  # as `splits.passages_of` gives them
    period_sizes: Ints  # usable passages in each period, before any sampling
    notes: list[str]

    def take(self, chosen: Bools) -> Material:
        return replace(self, passages=self.passages[chosen])


def paragraphs_of(corpus: Corpus, seed: int, most_tokens: int = MOST_TOKENS) -> Material:
    every = splits.passages_of(corpus)
    long = every[every["words"] >= splits.MIN_WORDS]
    material = usable(corpus, long, seed, most_tokens)
    if short := len(every) - len(long):
        note = f"Paragraphs of under {splits.MIN_WORDS} words were left out ({short:,})."
        return replace(material, notes=[note, *material.notes])
    return material


def usable(
    corpus: Corpus, passages: pd.DataFrame, seed: int, most_tokens: int = MOST_TOKENS
) -> Material:
    """The passages without what is set aside or in too small a period, up to a total size."""
    period_count, notes = len(corpus.periods), []
    # Copies go even where the user keeps them, or a test would hold what was learned from.
    for stretches, what in (
        (corpus.screening.copies, "repeat another"),
        (corpus.sources.aside, "are in a language that is set aside"),
    ):
        starts, stops = passages["start"].to_numpy(), passages["stop"].to_numpy()
        if (aside := 2 * stretches.overlap(starts, stops) > stops - starts).any():
            notes.append(f"Passages that {what} were left out ({aside.sum():,}).")
            passages = passages[~aside]
    sizes = np.bincount(passages["period"], minlength=period_count)
    sample = _even_sample(passages, seed, most_tokens)
    if len(sample) < len(passages):
        notes.append(
            f"The model uses a random {len(sample):,} of the {len(passages):,} passages (about "
            f"{most_tokens:,} tokens), taken as evenly from the periods as their sizes allow."
        )
    enough = np.bincount(sample["period"], minlength=period_count) >= FEWEST_IN_PERIOD
    if enough.sum() < 2:
        raise TooLittleTextError(
            f"Dating needs two periods that each have {FEWEST_IN_PERIOD} different paragraphs of "
            f"{splits.MIN_WORDS} words or more, and this corpus has {enough.sum()}. Add texts, "
            "or use wider periods."
        )
    if not enough.all():
        names = ", ".join(np.array(corpus.periods)[~enough])
        notes.append(
            f"No text can be dated to {names}, where there are under {FEWEST_IN_PERIOD} passages "
            "to learn from."
        )
    return Material(sample[enough[sample["period"]]], sizes * enough, notes)


def texts_of(corpus: Corpus, passages: pd.DataFrame) -> Texts:
    tokens, offsets = splits.tokens_of(corpus, passages)
    return Texts(as_seen(corpus, tokens, _date_roles(corpus)[tokens]), offsets)


def familiarity_of(corpus: Corpus, material: Material, split: str, seed: int) -> Familiarity:
    """What is usual for the texts that `split` holds out."""
    passages = material.passages
    tokens, offsets = splits.tokens_of(corpus, passages)
    words = words_of(Texts(tokens, offsets), corpus.kinds[tokens] == Kind.WORD)
    periods, groups = passages["period"].to_numpy(np.int64), splits.groups_of(corpus, passages)
    folds = splits.assign_folds(groups[split], periods, splits.FOLDS, seed)
    return learn_familiarity(words, periods, groups["document"], folds, len(corpus.words))


def as_seen(corpus: Corpus, ids: Ints, date_roles: Ints) -> Ints:
    """What a model sees of a text: neither its written dates nor the words that are excluded."""
    hidden = (corpus.kinds[ids] == Kind.EXCLUDED) | written_dates.in_dates(date_roles)
    return np.where(hidden, UNKNOWN, ids).astype(np.int32)


@lru_cache(maxsize=2)
def _date_roles(corpus: Corpus) -> Ints:
    return written_dates.roles_of(corpus.words)


def _even_sample(passages: pd.DataFrame, seed: int, most_tokens: int) -> pd.DataFrame:
    """Periods take turns to add a passage, so only the large ones lose any."""
    sizes = passages["stop"] - passages["start"]
    if sizes.sum() <= most_tokens:
        return passages
    shuffled = sizes.sample(frac=1, random_state=seed)
    turns = shuffled.groupby(passages["period"]).cumsum() - shuffled
    in_turn = shuffled[turns.sort_values(kind="stable").index]
    return passages.loc[in_turn.index[in_turn.cumsum() - in_turn < most_tokens].sort_values()]
