"""Spellings of one word, such as thun and tun.

Two words are variants if they differ by a letter or two, keep like company, and avoid each other:
a writer uses both "ship" and "ships", but "colour" or "color". Unlike words can do all that by
chance, so either the evidence is very strong, or the same letters mark other such pairs, in which
the same spelling is the later one.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
import regex
import scipy
from numpy.typing import NDArray

from semchange_core.arrays import (
    Bools,
    Floats,
    Ints,
    concatenated_ranges,
    scrambled,
    sorted_set,
    unit_rows,
)
from semchange_core.change import names
from semchange_core.corpus.spelling import Kind
from semchange_core.corpus.store import Corpus
from semchange_core.parallel import in_threads

MIN_USES, MAX_WORDS = 10, 30_000
# The cosine of two words' vectors. A pair needs the less, the more else speaks for it.
LITTLE_ALIKE, ALIKE, VERY_ALIKE = 0.35, 0.55, 0.7
# How often one source has both, against what chance would give.
AVOIDING, SHUNNING = 0.35, 0.05
LATER = 0.1  # of the corpus's length, between the two spellings' mean places
MIN_PAIRS, MIN_SHARE = 4, 0.4  # of the like words with a difference, those that bear it out
_TELLING = 2  # meetings in one source that chance would give; with fewer, their lack says nothing
_SHORTEST_ALONE = 4  # letters of a pair that no other bears out
_SHORTEST, _LONGEST = 3, 30
_SOURCE_TOKENS, _BLOCKS = 5_000, 100
_DIMENSIONS = 25  # the later ones are mostly noise for a rare word
_PLAIN = regex.compile(r"[\p{L}\p{M}']+")
_ACCENTS = "[\u0300-\u036f]"
_COLUMNS = ["word", "variant", "uses", "variant_uses", "difference"]
_SAMPLED = 500  # uses of a word
_MOST_NEAR = 40  # words that fill one gap; more are a pattern of the language
_MOST_PAIRS = 30_000
_PARTS = 16  # in which pairs are looked for and compared, which bounds memory


def find_variants(corpus: Corpus, space: Floats) -> pd.DataFrame:
    """Word (the later spelling), variant, uses, variant_uses and difference; commonest first."""
    pairs = _like_pairs(corpus, space)
    # Names and numerals keep like company and avoid each other, so they bear nothing out.
    pairs["telling"] = (pairs["likeness"] > ALIKE) & (pairs["meetings"] > _TELLING) & ~pairs["name"]
    ruled = _by_rule(pairs)
    alone = _sure_alone(pairs).assign(support=0)
    alone = alone[~alone["word"].isin(ruled["word"]) & ~alone["variant"].isin(ruled["word"])]
    # The commonest difference wins: thür is tür, and so it is not tor.
    table = pd.concat([ruled, alone]).sort_values("support", ascending=False, kind="stable")
    table = table.drop_duplicates("variant")[_COLUMNS]
    return table.sort_values("variant_uses", ascending=False, kind="stable", ignore_index=True)


def _by_rule(pairs: pd.DataFrame) -> pd.DataFrame:
    """The pairs of each difference that enough of them bear out, with that number as support."""

    def by_difference(values: pd.Series, summary: str = "sum") -> pd.Series:
        return values.groupby(pairs["difference"]).transform(summary)

    avoiding, likeness = pairs["mixing"] < AVOIDING, pairs["likeness"]
    usual = np.sign(by_difference(np.sign(pairs["lateness"]) * (pairs["telling"] & avoiding)))
    in_step = pairs["lateness"] * usual > LATER / 2
    bearing = pairs["telling"] & avoiding & in_step
    support = by_difference(bearing)
    is_rule = (support >= MIN_PAIRS) & (support >= MIN_SHARE * by_difference(pairs["telling"]))
    is_rule &= by_difference(likeness.where(bearing), "max") > VERY_ALIKE
    follows = avoiding & ((likeness > ALIKE) | in_step)
    follows |= (likeness > VERY_ALIKE) & in_step & ~pairs["name"]
    return _later_first(pairs.assign(lateness=usual, support=support)[is_rule & follows])


def _sure_alone(pairs: pd.DataFrame) -> pd.DataFrame:
    """The pairs that need no others: they hardly ever meet, or differ only by an accent."""
    pairs = pairs[pairs["telling"] & (pairs["likeness"] > VERY_ALIKE)]
    one, other = (
        pairs[side].str.normalize("NFD").str.replace(_ACCENTS, "", regex=True)
        for side in ("word", "variant")
    )
    sure = pairs["mixing"] < np.where(one == other, AVOIDING, SHUNNING)
    sure &= (pairs["lateness"].abs() > LATER) & (one.str[0] == other.str[0])
    sure &= np.minimum(one.str.len(), other.str.len()) >= _SHORTEST_ALONE
    return _later_first(pairs[sure])


def _later_first(pairs: pd.DataFrame) -> pd.DataFrame:
    swapped = {"word": "variant", "variant": "word", "uses": "variant_uses", "variant_uses": "uses"}
    early = pairs["lateness"] < 0
    return pd.concat([pairs[~early], pairs[early].rename(columns=swapped)])


def _like_pairs(corpus: Corpus, space: Floats) -> pd.DataFrame:
    """Words near in spelling and company, in the order in which their difference names them."""
    ids = np.flatnonzero((corpus.kinds == Kind.WORD) & (corpus.counts >= MIN_USES))[:MAX_WORDS]
    ids = ids[ids < len(space) - 1]
    # Abbreviations differ by a letter all the time.
    ids = ids[np.array([bool(_PLAIN.fullmatch(corpus.words[one])) for one in ids], bool)]
    words = np.array(corpus.vocabulary["word"].array.take(ids), object)
    vectors = unit_rows(space[ids, :_DIMENSIONS])

    def likeness_of(keys: Ints) -> Floats:
        return np.asarray(np.einsum("pd,pd->p", *vectors[np.array(np.divmod(keys, len(ids)))]))

    keys = sorted_set(*(near[likeness_of(near) > LITTLE_ALIKE] for near in _near(words)))
    keys = np.sort(keys[np.argsort(-likeness_of(keys), kind="stable")[:_MOST_PAIRS]])
    pairs, likeness = np.column_stack(np.divmod(keys, len(ids))), likeness_of(keys)
    found = [_difference(*pair) for pair in words[pairs]]
    order = np.array([order for _, order in found], np.int64).reshape(-1, 2)
    pairs = np.take_along_axis(pairs, order, axis=1)
    used, places = np.unique(pairs, return_inverse=True)
    first, second = places.reshape(pairs.shape).T
    by_source, times, named = _sampled(corpus, ids[used])
    parts = np.array_split(np.arange(len(pairs)), _PARTS)
    met, meetings = np.hstack([_meetings(by_source[first[p]], by_source[second[p]]) for p in parts])
    table = pd.DataFrame(words[pairs], columns=["word", "variant"], dtype="str")
    table[["uses", "variant_uses"]] = corpus.counts[ids[pairs]]
    return table.assign(
        difference=pd.array([name for name, _ in found], "str"),
        likeness=likeness,
        meetings=meetings,
        mixing=(met + 1) / (meetings + 1),
        lateness=times[first] - times[second],
        name=named[first] | named[second],
    )


def _near(words: NDArray[Any]) -> Iterator[Ints]:
    """Pairs where a letter or none in one word stands for up to two in the other, in parts.

    A pair is the lower index times the number of words, plus the higher.
    """
    lengths = np.fromiter(map(len, words), np.int64, len(words))
    letters = words.astype(f"U{_LONGEST}").view(np.uint32).reshape(-1, _LONGEST).astype(np.int64)
    places = np.arange(_LONGEST)
    mixed = scrambled(letters << 8 | places) * (letters > 0)
    heads = np.cumsum(mixed, axis=1) - mixed
    mixed = scrambled(letters << 8 | (lengths[:, None] - places).clip(0), 1) * (letters > 0)
    tails = np.cumsum(mixed[:, ::-1], axis=1)[:, ::-1]

    def with_gap(size: int) -> pd.DataFrame:
        """A hash of each word with this many letters cut out, for every place."""
        usable = (lengths >= _SHORTEST) & (lengths < _LONGEST)
        word, place = np.nonzero(usable[:, None] & (places + size <= lengths[:, None]))
        return pd.DataFrame({"key": heads[word, place] + tails[word, place + size], "word": word})

    one = with_gap(1)
    others = pd.concat([with_gap(0), one, with_gap(2)])
    for part in range(_PARTS):
        left, right = (table[table["key"] % _PARTS == part] for table in (one, others))
        right = right[right.groupby("key")["word"].transform("size") <= _MOST_NEAR]
        first, second = left.merge(right, on="key")[["word_x", "word_y"]].to_numpy().T
        pairs = np.minimum(first, second) * len(words) + np.maximum(first, second)
        yield pairs[first != second]


def _difference(*pair: str) -> tuple[str, list[int]]:
    """Such as "t/th", and the pair's order in it. A missing letter comes with the one before."""
    start = _shared_start(*pair)
    end = _shared_start(*(word[start:][::-1] for word in pair))
    start -= start > 0 and start + end == min(map(len, pair))
    letters = [word[start : len(word) - end] for word in pair]
    name = "/".join(sorted(letters)) + " at the end" * (not end)
    return name, [0, 1] if letters[0] < letters[1] else [1, 0]


def _shared_start(first: str, second: str) -> int:
    places = range(min(len(first), len(second)))
    return next((place for place in places if first[place] != second[place]), len(places))


def _sampled(corpus: Corpus, ids: Ints) -> tuple[Any, Floats, Bools]:
    """Uses by word and source; each word's mean place in the corpus; and whether it is a name."""
    owners = corpus.sources.owners * len(corpus.periods) + corpus.document_periods
    sources = pd.factorize(owners)[0]
    if (sources.max() + 1) * _SOURCE_TOKENS > len(corpus.tokens):
        # Short texts seldom have a word twice, so texts of like date are taken together.
        sources = corpus.bounds[:-1] * _BLOCKS // len(corpus.tokens)

    def of_part(ids: Ints) -> tuple[Any, Floats, Floats]:
        counts = corpus.counts[ids]
        sizes = np.minimum(counts, _SAMPLED)
        word = np.repeat(np.arange(len(ids)), sizes)
        places = concatenated_ranges(np.zeros_like(sizes), sizes) * counts[word] // sizes[word]
        positions = corpus.postings[corpus.posting_offsets[ids][word] + places].astype(np.int64)
        cells, shape = (word, sources[corpus.document_at(positions)]), (len(ids), sources.max() + 1)
        return (
            scipy.sparse.csr_array(((counts / sizes)[word], cells), shape),
            np.bincount(word, positions, len(ids)) / sizes / len(corpus.tokens),
            names.name_shares(corpus, positions, word, len(ids)),
        )

    tables, times, shares = zip(*in_threads(of_part, np.array_split(ids, _PARTS)), strict=True)
    return (
        scipy.sparse.vstack(tables, "csr"),
        np.concatenate(times),
        np.concatenate(shares) > names.MOSTLY,
    )


def _meetings(first: Any, second: Any) -> tuple[Floats, Floats]:
    """How often two uses in one source are one of each word, and how often they would by chance."""
    others = first + second
    others.data = np.where(others.data > 1, 1 / np.maximum(others.data - 1, 1), 0)
    ones, twos = first.sum(axis=1), second.sum(axis=1)
    repeated = (first + second) * (others > 0)
    expected = ones * twos / (ones + twos) ** 2 * repeated.sum(axis=1)
    return (first * second * others).sum(axis=1), expected
