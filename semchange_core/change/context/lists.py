"""Words that appeared, took off, vanished, or changed only in how often they are used."""

import numpy as np
import pandas as pd

from semchange_core.arrays import Bools, Floats, Ints
from semchange_core.change import compounds, flags, names
from semchange_core.change.ranking import SIGNIFICANT
from semchange_core.change.units import Units
from semchange_core.change.uses import Uses, windows
from semchange_core.corpus.passages import passages_at
from semchange_core.corpus.store import Corpus

KINDS = ("new", "took-off", "vanished", "frequency-only")
MIN_EXPECTED = 20  # uses that a word would have had where it is absent
MIN_RATIO, TAKE_OFF = 3, 10
_NEGLIGIBLE = 0.05  # a score
MIN_SOURCES = 3  # units that use the word, so that it is not one writer's
_LOOKED_AT = 60  # uses of a word, for its flags
_QUOTED = 9  # tokens on each side


def frequency_lists(
    corpus: Corpus, units: Units, counts: Ints, scored: pd.DataFrame, min_count: int
) -> dict[str, pd.DataFrame]:
    """`counts` is by id and step, and `scored` is the ranking. A word is in one list at most.

    Each list has word, period (the first with a new word, the first without a vanished one, or
    that of the jump), count_from, count_to, rate_from and rate_to (a million), sources and flags.
    Those of words that arrived also have first_use, first_passage and a later passage.
    """
    sizes = np.bincount(corpus.document_periods, corpus.sources.words * units.kept)[units.periods]
    ids = np.flatnonzero(counts.sum(axis=1) >= min_count)
    words = corpus.vocabulary["word"].array.take(ids)
    before = np.cumsum(counts[ids], axis=1)[:, :-1]
    after = counts[ids].sum(axis=1, keepdims=True) - before
    size_before = np.maximum(np.cumsum(sizes)[:-1], 1)
    size_after = np.maximum(sizes.sum() - size_before, 1)
    rate_before, rate_after = before / size_before, after / size_after
    # The likelihood ratio of two rates against one picks the cut and orders the lists.
    overall = (before + after) / sizes.sum()
    surprise = sum(
        count * np.log(np.where(count > 0, rate / overall, 1))
        for count, rate in ((before, rate_before), (after, rate_after))
    )
    jumped = (np.minimum(before, after) > 0) & (surprise >= MIN_EXPECTED)
    uneven = np.maximum(rate_before, rate_after) >= MIN_RATIO * np.minimum(rate_before, rate_after)
    # Whether a word kept its company is known only where both sides of the jump could be compared.
    kept_company = _steady(words, scored)[:, None] & (np.minimum(before, after) >= min_count)
    eligible = np.stack(
        [
            (before == 0) & (rate_after * size_before >= MIN_EXPECTED),
            jumped & (rate_after >= TAKE_OFF * rate_before),
            (after == 0) & (rate_before * size_after >= MIN_EXPECTED),
            jumped & uneven & kept_company,
        ]
    )
    absent, took_off = (eligible[[0, 2]].any(axis=(0, 2)), eligible[1].any(axis=1))
    eligible[1, absent] = eligible[3, absent | took_off] = False
    rows = np.flatnonzero(eligible.any(axis=(0, 2)))
    strength = np.where(eligible, surprise, 0)[:, rows]
    kinds = strength.max(axis=2).argmax(axis=0)
    cuts = strength[kinds, np.arange(len(rows))].argmax(axis=1)
    at = (rows, cuts)
    table = pd.DataFrame(
        {
            "word": words.take(rows),
            "period": pd.array([corpus.periods[p] for p in units.periods[cuts + 1]], "str"),
            "count_from": before[at],
            "count_to": after[at],
            "rate_from": rate_before[at] * 1e6,
            "rate_to": rate_after[at] * 1e6,
        }
    ).join(_uses(corpus, units, ids[rows], cuts, rate_after[at] > rate_before[at]))
    order = np.argsort(-np.asarray(surprise)[at] * table.pop("spread"), kind="stable")
    table = table.assign(kind=kinds).iloc[order].query(f"sources >= {MIN_SOURCES}")
    lists = {}
    for number, kind in enumerate(KINDS):
        listed = table[table["kind"] == number].drop(columns="kind").reset_index(drop=True)
        first, later = listed.pop("first").to_numpy(), listed.pop("later").to_numpy()
        lists[kind] = listed.assign(**_arrival(corpus, first, later)) if number < 2 else listed
    return lists


def _steady(words: pd.api.extensions.ExtensionArray, scored: pd.DataFrame) -> Bools:
    ordinary, high = np.maximum(scored["score"].quantile([0.5, 0.75]).to_numpy(), _NEGLIGIBLE)
    steady = scored["score"] <= np.where(scored["q"] >= SIGNIFICANT, high, ordinary)
    return np.asarray(words.isin(scored["word"][steady]))


def _uses(corpus: Corpus, units: Units, ids: Ints, cuts: Ints, rising: Bools) -> pd.DataFrame:
    """What each word's uses show on the side where it is commoner.

    `spread` is the share of their weight that is left if a unit weighs the root of its uses.
    """
    rows, samples = [], [np.zeros(0, np.int64)]
    for word_id, cut, later in zip(ids, cuts, rising, strict=True):
        positions = corpus.counted_positions(word_id).astype(np.int64)
        unit = units.at(positions)
        positions, unit = positions[unit >= 0], unit[unit >= 0]
        on_side = (units.steps[unit] > cut) == later
        own, uses = positions[on_side], np.sort(np.unique(unit[on_side], return_counts=True)[1])
        first = positions[units.steps[unit].argmin()]
        few = uses[-2:].sum() > flags.TWO_SOURCES * len(own)
        rows.append((len(uses), np.sqrt(uses).sum() / len(own), first, own[len(own) // 2], few))
        samples.append(own[:: -(-len(own) // _LOOKED_AT)])
    columns = {"sources": int, "spread": float, "first": int, "later": int}
    columns[flags.COLUMNS["few sources"]] = bool
    table = pd.DataFrame(rows, columns=list(columns)).astype(columns)
    word = np.repeat(np.arange(len(ids)), list(map(len, samples[1:])))
    return table.assign(**_flags(corpus, ids, np.concatenate(samples), word))


def _flags(corpus: Corpus, ids: Ints, positions: Ints, word: Ints) -> dict[str, Floats]:
    ones, shares = np.ones_like(word), 1 / np.bincount(word)[word]
    uses = Uses(word, positions, ones, ones, ones, *windows(corpus, positions))
    phrases = compounds.likeliest_phrases(corpus, uses, shares, len(ids), flags.PHRASE_CERTAIN)[0]
    joined = compounds.in_compound(corpus, positions)
    for row in np.flatnonzero(np.bincount(word, shares * joined) > flags.PHRASE_CERTAIN):
        spelled = compounds.spell_compounds(corpus, positions[joined & (word == row)])
        phrases[row] = max(spelled, key=spelled.count)
    named = names.name_shares(corpus, positions, word, len(ids)) > names.MOSTLY
    return {
        "phrase": pd.array(phrases, "str"),
        flags.COLUMNS["name"]: named & names.can_be_name([corpus.words[one] for one in ids]),
        flags.COLUMNS["phrase"]: np.array(list(map(bool, phrases)), bool),
    }


def _arrival(corpus: Corpus, first: Ints, later: Ints) -> dict[str, pd.Series]:
    early, late = (passages_at(corpus, positions, _QUOTED) for positions in (first, later))

    def quoted(rows: pd.DataFrame) -> pd.Series:
        return (rows["before"] + rows["match"] + rows["after"]).str.replace(r"\s+", " ", regex=True)

    return {
        "first_use": early["date"].where(early["date"] != "", early["period"]),
        "first_passage": quoted(early),
        "passage": quoted(late),
    }


def with_variants(
    lists: dict[str, pd.DataFrame], variants: pd.DataFrame
) -> dict[str, pd.DataFrame]:
    """Flag the words that come or go only as a spelling."""
    spellings = pd.concat([variants["word"], variants["variant"]])
    column = flags.COLUMNS["spelling"]
    return {
        kind: rows.assign(**{column: rows["word"].isin(spellings)}) for kind, rows in lists.items()
    }
