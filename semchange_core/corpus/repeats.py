"""Finding passages that repeat an earlier one, however misread and whatever text surrounds them.

Short runs of words are hashed. Where a run occurred before, the two places are compared word by
word. A match is weighed by how rare its words are, so that a stock phrase is not a copy.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view

from semchange_core.arrays import Bools, Floats, Ints, scrambled, sorted_set
from semchange_core.corpus.stretches import Stretches
from semchange_core.parallel import in_threads

RUN = 4  # words
SHORT = 32  # words; every run of such a text is looked up, and one in four of a longer one
REACH = 30  # words compared on each side of a run
GAP = 12  # fewer words than this, left between copies or at a text's end, go with the copy
# In bits. A word that agrees is worth its surprise, about 10 on average. One that differs costs
# less if it is nearly unique, as a misreading is.
RAREST, DIFFERENT, MISREAD = 13, 8, 2
WHOLE_TEXT, PASSAGE = 50, 220  # what a copy must be worth if it fills its text, and inside one
_DRIFT = 32  # words lost or added, within which matches have one original
_GLANCE, _GLANCE_AGREES = 8, 7  # words on each side, and how many of all must agree to look on
_CHUNK, _PAIRS = 1 << 18, 1 << 15


def find_repeats(tokens: Ints, bounds: Ints, is_term: Bools) -> pd.DataFrame:
    """The start and stop of each copy, a position in it (match), and that of its origin.

    `bounds` are those of the texts, in time order. Punctuation plays no part.
    """
    places = _WordPlaces(tokens, is_term)
    words, word_bounds = places.words(), places.words_before(bounds)
    compare = partial(_matches, words, *_weights(words, len(is_term)), word_bounds)
    rows = [np.zeros((0, 5), np.int64), *in_threads(compare, _earlier_runs(words, word_bounds))]
    matches = pd.DataFrame(np.concatenate(rows), columns=["start", "stop", "shift", "bits", "need"])
    copies = _copies(matches, word_bounds)
    starts, text = copies["start"].to_numpy(), copies["text"].to_numpy()
    # A copy takes the punctuation that follows it, and at a text's start also what comes before.
    return pd.DataFrame(
        {
            "start": np.where(word_bounds[text] == starts, bounds[text], places.of(starts)),
            "stop": np.minimum(places.of(copies["stop"].to_numpy()), bounds[text + 1]),
            "match": places.of(copies["match"].to_numpy()),
            "origin": places.of((copies["match"] - copies["shift"]).to_numpy().clip(0)),
        }
    )


class _WordPlaces:
    """Translates between positions and places in the sequence of words alone."""

    def __init__(self, tokens: Ints, is_term: Bools) -> None:
        self._tokens, self._is_term = tokens, is_term
        chunks = range(0, len(tokens), _CHUNK)
        others = [np.flatnonzero(~is_term.take(tokens[at : at + _CHUNK])) + at for at in chunks]
        self._others = np.concatenate([np.zeros(0, np.int64), *others])
        self._words_before = self._others - np.arange(len(self._others))

    def words(self) -> Ints:
        """With REACH ids on each side that match nothing."""
        words = np.full(len(self._tokens) - len(self._others) + 2 * REACH, -1, np.int32)
        filled, words[:REACH] = REACH, -2
        for start in range(0, len(self._tokens), _CHUNK):
            chunk = self._tokens[start : start + _CHUNK]
            chunk = chunk[self._is_term.take(chunk)]
            words[filled : filled + len(chunk)] = chunk
            filled += len(chunk)
        return words

    def words_before(self, positions: Ints) -> Ints:
        return np.asarray(positions - np.searchsorted(self._others, positions))

    def of(self, places: Ints) -> Ints:
        return np.asarray(places + np.searchsorted(self._words_before, places, "right"))


def _weights(words: Ints, vocabulary: int) -> tuple[Ints, Ints]:
    """For each id and the two that pad: its worth where it agrees, and its cost where not."""
    counts = np.zeros(vocabulary + 2)
    np.add.at(counts, words, 1.0)
    surprise = np.log2(len(words) / (counts + 1))
    worth = np.clip(surprise, 0, RAREST).round().astype(np.int8)
    cost = np.where((counts <= 3) | (surprise > 20), MISREAD, DIFFERENT).astype(np.int8)
    worth[-2:], cost[-2:] = 0, DIFFERENT
    return worth, cost


def _earlier_runs(words: Ints, bounds: Ints) -> Iterator[tuple[Ints, Ints]]:
    """Batches of places whose run occurred before, and the last place where it did."""
    size = len(words) - 2 * REACH - RUN + 1
    is_short = np.diff(bounds) < SHORT
    short = Stretches.of(bounds[:-1][is_short], bounds[1:][is_short])
    low = np.uint64(2 ** len(words).bit_length() - 1)

    def keys_from(start: int) -> Ints:
        """A run's hash in the high bits and its place in the low ones, so that one sort serves."""
        count = min(_CHUNK, size - start)
        ids = words[REACH + start :][: count + RUN].astype(np.uint64)
        hashes = np.zeros(count, np.uint64)
        for step, multiplier in enumerate(scrambled(np.arange(RUN)) | np.uint64(1)):
            hashes += ids[step : step + count] * multiplier
        chosen = np.flatnonzero((hashes < np.uint64(2**62)) | short.mask(start, start + count))
        return np.asarray(hashes[chosen] & ~low | (chosen + start).astype(np.uint64))

    keys = np.concatenate([np.zeros(0, np.uint64), *in_threads(keys_from, range(0, size, _CHUNK))])
    keys.sort()
    for start in range(0, len(keys), _PAIRS):
        batch = keys[start : start + _PAIRS + 1]
        again = np.flatnonzero((batch[1:] ^ batch[:-1]) <= low)
        yield (batch[again + 1] & low).astype(np.int64), (batch[again] & low).astype(np.int64)


def _matches(words: Ints, worth: Ints, cost: Ints, bounds: Ints, pairs: tuple[Ints, Ints]) -> Ints:
    """Rows of start, stop, distance from the earlier place, bits, and the bits of a sure copy."""
    near = sliding_window_view(words[REACH - _GLANCE :], RUN + 2 * _GLANCE)
    agreeing = (near[pairs[0]] == near[pairs[1]]).view(np.uint8)
    promising = np.einsum("ij->i", agreeing) >= _GLANCE_AGREES
    here, there = pairs[0][promising], pairs[1][promising]

    far = sliding_window_view(words, RUN + 2 * REACH)
    ours, theirs = far[here], far[there]
    # Ids rise with rarity, so the higher one is the likelier misreading.
    rarer = np.maximum(ours, theirs).astype(np.intp)
    gains = np.where(ours == theirs, worth.take(rarer), -cost.take(rarer))
    # On each side, the match ends where its worth is highest.
    left = np.cumsum(gains[:, REACH::-1], axis=1, dtype=np.int16)
    right = np.cumsum(gains[:, REACH + 1 :], axis=1, dtype=np.int16)
    bits = left.max(axis=1) + right.max(axis=1)
    rows = np.flatnonzero(bits >= WHOLE_TEXT)
    here, there = here[rows], there[rows]
    starts, stops = here - left[rows].argmax(axis=1), here + right[rows].argmax(axis=1) + 2

    text, other = (np.searchsorted(bounds, at, "right") - 1 for at in (here, there))
    inside = np.minimum(stops, bounds[text + 1]) - np.maximum(starts, bounds[text])
    share = inside / np.maximum(bounds[text + 1] - bounds[text], bounds[other + 1] - bounds[other])
    needed = np.interp(share, [0.2, 0.75], [PASSAGE, WHOLE_TEXT]).astype(np.int64)
    return np.column_stack([starts, stops, here - there, bits[rows], needed])


def _copies(matches: pd.DataFrame, bounds: Ints) -> pd.DataFrame:
    """Each copy's start, stop and text, and the start (match) and shift of its best match."""
    # Matches add up along one original, or along several if each is more than a stock phrase.
    along_one = _chained(matches, matches["shift"].to_numpy() // _DRIFT)
    good = (matches["bits"] >= PASSAGE / 2).to_numpy()
    along_any = good * _chained(matches, good.astype(np.int64))
    sure = (
        (matches["bits"] >= matches["need"]) | (along_one >= PASSAGE) | (along_any >= 2 * PASSAGE)
    )
    # Lesser matches count where they lead on from a sure one.
    joined = Stretches.of(matches["start"].to_numpy(), matches["stop"].to_numpy() + GAP)
    kept = np.unique(np.searchsorted(joined.starts, matches["start"][sure], "right") - 1)
    found = Stretches.of(joined.starts[kept], joined.stops[kept] - GAP)

    edges = sorted_set(found.edges, bounds)
    starts, stops = edges[:-1][found.holds(edges[:-1])], edges[1:][found.holds(edges[:-1])]
    text = np.searchsorted(bounds, starts, "right") - 1
    opening, closing = bounds[text], bounds[text + 1]
    copies = pd.DataFrame(
        {
            "start": np.where(starts - opening < GAP, opening, starts),
            "stop": np.where(closing - stops < GAP, closing, stops),
            "text": text,
        }
    )
    inside = matches[found.holds(matches["start"].to_numpy())].sort_values("bits", kind="stable")
    middles = (inside["start"] + inside["stop"]) // 2
    best = inside.groupby(np.searchsorted(starts, middles, "right") - 1).last()
    best = best.reindex(copies.index).ffill().bfill().astype(np.int64)
    copies = copies.assign(match=np.clip(best["start"], starts, stops - 1), shift=best["shift"])
    # A match can run a word or two into the next text by chance, or leap over a short one.
    matched = Stretches.of_rows(inside).overlap(starts, stops)
    return copies[matched >= np.minimum(2 * RUN, 0.6 * (closing - opening))]


def _chained(matches: pd.DataFrame, groups: Ints) -> Floats:
    """For each match, the worth of all in its group that adjoin it. Overlaps count once."""
    starts, stops, bits = (matches[column].to_numpy() for column in ("start", "stop", "bits"))
    apart = pd.factorize(groups)[0] * (stops.max(initial=0) + 2 * REACH)
    order = np.argsort(starts + apart)
    starts, stops = (starts + apart)[order], (stops + apart)[order]
    reached = np.maximum.accumulate(np.append(-2 * REACH, stops))[:-1]
    chain = np.cumsum(starts - reached > REACH)
    new = np.clip(stops - np.maximum(starts, reached), 0, None) / (stops - starts)
    worth = np.empty(len(order))
    worth[order] = np.bincount(chain, bits[order] * new)[chain]
    return worth
