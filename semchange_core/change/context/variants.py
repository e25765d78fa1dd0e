"""Spellings of one word, such as thun and tun.

Two words are variants if they differ by a letter or two, keep like company, and avoid each other:
a writer uses both "ship" and "ships", but "colour" or "color". The same difference of letters must
also mark other such pairs.
"""

from typing import Any

import numpy as np
import pandas as pd
import regex
import scipy
from numpy.typing import NDArray

from semchange_core.arrays import Floats, Ints, concatenated_ranges, scrambled, unit_rows
from semchange_core.corpus.spelling import Kind
from semchange_core.corpus.store import Corpus

MIN_USES, MAX_WORDS = 10, 30_000
MIN_LIKENESS = 0.55  # the cosine of their vectors
MAX_MIXING = 0.35  # how often one source has both, against what chance would give
MIN_PAIRS, MIN_SHARE = 4, 0.4  # of the like words with that difference, those that avoid each other
_SHORTEST, _LONGEST = 3, 30
_SOURCE_TOKENS, _BLOCKS = 5_000, 100
_DIMENSIONS = 25  # the later ones are mostly noise for a rare word
_PLAIN = regex.compile(r"[\p{L}\p{M}']+")
_SAMPLED = 500  # uses of a word


def find_variants(corpus: Corpus, space: Floats) -> pd.DataFrame:
    """Word (the later spelling), variant, uses, variant_uses and difference; commonest first."""
    ids = np.flatnonzero((corpus.kinds == Kind.WORD) & (corpus.counts >= MIN_USES))[:MAX_WORDS]
    ids = ids[ids < len(space) - 1]
    # Abbreviations and numerals differ by a letter all the time.
    ids = ids[np.array([bool(_PLAIN.fullmatch(corpus.words[one])) for one in ids], bool)]
    words = np.array(corpus.vocabulary["word"].array.take(ids), object)
    pairs, vectors = _near_in_spelling(words), unit_rows(space[ids, :_DIMENSIONS])
    pairs = pairs[np.einsum("pd,pd->p", *(vectors[side] for side in pairs.T)) > MIN_LIKENESS]
    used, places = np.unique(pairs, return_inverse=True)
    by_source, times = _by_source(corpus, ids[used])
    places = places.reshape(pairs.shape)
    avoiding = _mixing(by_source[places[:, 0]], by_source[places[:, 1]]) < MAX_MIXING
    found = [_difference(*pair) for pair in words[pairs]]
    # From here on, each pair is in the order in which its difference names them.
    order = np.array([order for _, order in found], np.int64).reshape(-1, 2)
    pairs, places = (np.take_along_axis(one, order, axis=1) for one in (pairs, places))
    differences = pd.Series([name for name, _ in found], dtype="str")
    rules = pd.Series(avoiding).groupby(differences)
    lateness = pd.Series((times[places[:, 0]] - times[places[:, 1]]) * avoiding)
    first_is_later = (lateness + lateness.groupby(differences).transform("mean")).to_numpy() >= 0
    pairs = np.where(first_is_later[:, None], pairs, pairs[:, ::-1])
    table = pd.DataFrame(words[pairs], columns=["word", "variant"], dtype="str")
    table[["uses", "variant_uses"]] = corpus.counts[ids[pairs]]
    table = table.assign(difference=differences, support=rules.transform("sum"))
    table = table[avoiding & (rules.transform("mean") >= MIN_SHARE)]
    # The commonest difference wins: thür is tür, and so it is not tor.
    table = table.sort_values("support", ascending=False, kind="stable").drop_duplicates("variant")
    table = table[table.groupby("difference")["word"].transform("size") >= MIN_PAIRS]
    table = table.sort_values("variant_uses", ascending=False, kind="stable", ignore_index=True)
    return table.drop(columns="support")


def _near_in_spelling(words: NDArray[Any]) -> Ints:
    """Pairs of indices where a letter or none in one word stands for up to two in the other."""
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
    joined = one.merge(pd.concat([with_gap(0), one, with_gap(2)]), on="key")
    pairs = np.sort(joined[["word_x", "word_y"]].to_numpy(), axis=1)
    keys = np.unique(pairs[pairs[:, 0] < pairs[:, 1]] @ [len(words), 1])
    return np.column_stack(np.divmod(keys, len(words)))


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


def _by_source(corpus: Corpus, ids: Ints) -> tuple[Any, Floats]:
    """Sampled uses by word and source, scaled up to all; and how late each word is on average."""
    owners = corpus.sources.owners * len(corpus.periods) + corpus.document_periods
    sources = pd.factorize(owners)[0]
    if (sources.max() + 1) * _SOURCE_TOKENS > len(corpus.tokens):
        # Short texts seldom have a word twice, so texts of like date are taken together.
        sources = corpus.bounds[:-1] * _BLOCKS // len(corpus.tokens)
    counts = corpus.counts[ids]
    sizes = np.minimum(counts, _SAMPLED)
    word = np.repeat(np.arange(len(ids)), sizes)
    places = concatenated_ranges(np.zeros_like(sizes), sizes) * counts[word] // sizes[word]
    rows = corpus.document_at(corpus.postings[corpus.posting_offsets[ids][word] + places])
    shape = (len(ids), sources.max() + 1)
    table = scipy.sparse.csr_array(((counts / sizes)[word], (word, sources[rows])), shape)
    return table, np.bincount(word, rows, len(ids)) / sizes


def _mixing(first: Any, second: Any) -> Floats:
    """The chance that two uses in one source differ, over that for any two uses. 1 if unknown."""
    others = first + second
    others.data = np.where(others.data > 1, 1 / np.maximum(others.data - 1, 1), 0)
    ones, twos = first.sum(axis=1), second.sum(axis=1)
    repeated = (first + second) * (others > 0)
    expected = ones * twos / (ones + twos) ** 2 * repeated.sum(axis=1)
    return np.asarray(((first * second * others).sum(axis=1) + 1) / (expected + 1))
