"""Words that appeared, took off, vanished, or changed only in how often they are used."""

import numpy as np
import pandas as pd

from semchange_core.arrays import Bools, Floats, Ints, concatenated_ranges, slices_by_size
from semchange_core.change import compounds, flags, names
from semchange_core.change.ranking import SIGNIFICANT
from semchange_core.change.units import Units
from semchange_core.change.uses import Uses, windows
from semchange_core.corpus.passages import passages_at
from semchange_core.corpus.store import Corpus
from semchange_core.parallel import in_threads

KINDS = ("new", "took-off", "vanished", "frequency-only")
MIN_EXPECTED = 20  # uses that a word would have had where it is absent
MIN_RATIO, TAKE_OFF = 3, 10
_NEGLIGIBLE = 0.05  # a score
MIN_SOURCES = 3  # units that use the word, so that it is not one writer's
_LOOKED_AT = 60  # uses of a word, for its flags
_BATCH_USES = 300_000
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

    def described(rows: slice) -> pd.DataFrame:
        return _described(corpus, units, ids[rows], cuts[rows], rising[rows])

    batches = list(slices_by_size(corpus.counts[ids], _BATCH_USES)) or [slice(0)]
    return pd.concat(in_threads(described, batches), ignore_index=True)


def _described(corpus: Corpus, units: Units, ids: Ints, cuts: Ints, rising: Bools) -> pd.DataFrame:
    places = concatenated_ranges(corpus.posting_offsets[ids], corpus.counts[ids])
    positions = corpus.postings[places].astype(np.int64)
    word, unit = np.repeat(np.arange(len(ids)), corpus.counts[ids]), units.at(positions)
    positions, word, unit = (column[unit >= 0] for column in (positions, word, unit))
    step = units.steps[unit]
    earliest = np.flatnonzero(step == np.minimum.reduceat(step, _firsts(word))[word])
    first = positions[earliest[_firsts(word[earliest])]]

    on_side = (step > cuts[word]) == rising[word]
    positions, word, unit = (column[on_side] for column in (positions, word, unit))
    starts, sizes = _firsts(word), np.bincount(word, minlength=len(ids))
    keys, uses = np.unique(word << 32 | unit, return_counts=True)
    users = keys >> 32
    sources, ordered = np.bincount(users, minlength=len(ids)), uses[np.lexsort((uses, users))]
    ends = np.cumsum(sources)
    two_heaviest = ordered[ends - 1] + np.where(sources > 1, ordered[ends - 2], 0)
    stride = -(-sizes // _LOOKED_AT)
    looked_at = (np.arange(len(word)) - starts[word]) % stride[word] == 0
    columns = {
        "sources": sources,
        "spread": np.bincount(users, np.sqrt(uses), len(ids)) / sizes,
        "first": first,
        "later": positions[starts + sizes // 2],
        flags.COLUMNS["few sources"]: two_heaviest > flags.TWO_SOURCES * sizes,
    }
    return pd.DataFrame(columns | _flags(corpus, ids, positions[looked_at], word[looked_at]))


def _firsts(ordered: Ints) -> Ints:
    return np.flatnonzero(np.diff(ordered, prepend=-1))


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
