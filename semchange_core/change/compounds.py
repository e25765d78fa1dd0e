"""Uses that are part of something longer: a hyphenated compound, or a fixed phrase."""

from functools import lru_cache

import numpy as np
import pandas as pd

from semchange_core.arrays import Bools, Floats, Ints
from semchange_core.change import flags
from semchange_core.change.uses import Uses
from semchange_core.corpus.store import Corpus
from semchange_core.corpus.terms import Term

_LONGEST = 5  # hyphens followed on each side
_MARKS = (["(", "["], ["."])  # before a use, and after it
_PHRASE_REACH = 4  # tokens
_FUNCTION_WORD = 0.004  # relative frequency; "the cloud" is no fixed phrase


def in_compound(corpus: Corpus, positions: Ints) -> Bools:
    return _joins(corpus, positions - 1) | _joins(corpus, positions + 1)


def compounds_of(term: Term, kept: Bools) -> pd.DataFrame:
    """Compound, uses and share of all the word's uses in the kept documents, commonest first."""
    corpus, positions = (
        term.corpus,
        term.positions[term.counted & np.repeat(kept, term.by_document)],
    )
    inside = positions[in_compound(corpus, positions) & (term.word_id is not None)]
    counted = pd.Series(spell_compounds(corpus, inside), dtype="str").value_counts()
    table = counted.rename_axis("compound").reset_index(name="uses")
    return table.assign(share=table["uses"] / max(len(positions), 1))


def spell_compounds(corpus: Corpus, positions: Ints) -> list[str]:
    starts, stops = positions.astype(np.int64), positions.astype(np.int64) + 1
    for _ in range(_LONGEST):
        starts -= 2 * _joins(corpus, starts - 1)
        stops += 2 * _joins(corpus, stops)
    spans = (corpus.tokens[start:stop].tolist() for start, stop in zip(starts, stops, strict=True))
    return ["-".join(corpus.words[part] for part in span[::2]) for span in spans]


def _joins(corpus: Corpus, places: Ints) -> Bools:
    """Whether each place holds a hyphen between two words, with no space around it."""
    originals = corpus.originals
    rows = np.flatnonzero(originals.is_bare_hyphen(places.clip(0, len(corpus.tokens) - 1)))
    rows = rows[(places[rows] > 0) & (places[rows] < len(corpus.tokens) - 1)]
    before, after = places[rows] - 1, places[rows] + 1
    last_byte = originals.utf8[originals.offsets[originals.sequence[before] + 1] - 1]
    joins = np.zeros(len(places), bool)
    joins[rows] = (
        (last_byte > ord(" "))
        & corpus.is_term[corpus.tokens[before]]
        & corpus.is_term[corpus.tokens[after]]
        & (corpus.document_at(before) == corpus.document_at(after))
    )
    return joins


def likeliest_phrases(
    corpus: Corpus, uses: Uses, weights: Floats, words: int, least: float
) -> tuple[list[str], Floats, Bools]:
    """For each word, the phrase whose uses' weights add up farthest from 0, and that sum's size.

    Third comes whether each use is in its word's phrase. A sum below `least` gives "" and 0.
    A phrase runs to the nearest word that is no function word, as in "chain of thought". Most of
    a word's uses can also be an abbreviation, "sect.", or an aside, "(laughter)".
    """
    middle, rows = uses.neighbours.shape[1] // 2, np.arange(len(uses))
    own_counts = corpus.counts[corpus.tokens[uses.position]]
    frequent = np.maximum(max(_FUNCTION_WORD * len(corpus.tokens), 1_000), 5 * own_counts)
    keys = np.empty((2, len(uses)), np.int64)
    offsets, marked = np.empty_like(keys), np.empty(keys.shape, bool)
    for side, columns in enumerate(
        (middle - 1 - np.arange(_PHRASE_REACH), middle + np.arange(_PHRASE_REACH))
    ):
        near = uses.neighbours[:, columns]
        telling = (uses.closeness[:, columns] > 0) & (corpus.counts[near] < frequent[:, None])
        is_mark = np.isin(near[:, 0], _mark_ids(corpus)[side])
        telling[:, 0] |= is_mark
        marked[side], nearest = is_mark, telling.argmax(axis=1)
        key = uses.word << 40 | columns[nearest] << 32 | near[rows, nearest]
        keys[side], offsets[side] = np.where(telling[rows, nearest], key, -1), nearest + 1
    distinct, firsts, which = np.unique(keys.ravel(), True, True)
    sums = np.abs(np.bincount(which, np.tile(weights, 2))) * (distinct >= 0)
    sums[marked.ravel()[firsts] & (sums < flags.PHRASE_CERTAIN)] = 0
    phrases, sizes, chosen = [""] * words, np.zeros(words), np.full(words, -2)
    large = np.flatnonzero(sums > least)
    for place in {distinct[one] >> 40: one for one in large[np.argsort(sums[large])]}.values():
        side, row = divmod(firsts[place], len(uses))
        start, reach, word = uses.position[row], offsets[side, row], uses.word[row]
        after = reach * side or marked[side, row]  # an aside has its closing bracket
        text = corpus.text(start - reach * (1 - side), start + uses.length[row] + after)
        phrases[word] = " ".join(text.lower().split())
        sizes[word], chosen[word] = sums[place], distinct[place]
    return phrases, sizes, (keys == chosen[uses.word]).any(axis=0)


@lru_cache(4)
def _mark_ids(corpus: Corpus) -> list[Ints]:
    return [np.flatnonzero(corpus.vocabulary["word"].isin(marks)) for marks in _MARKS]
