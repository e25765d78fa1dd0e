"""Whether a text is running text of the corpus's kind, by a smoothed model of word pairs.

A text gets three measures, each higher for a stranger text. What is usual for each is learned from
held-out texts of each length.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from semchange_core.arrays import Bools, Floats, Ints, concatenated_ranges, offsets_of
from semchange_core.dating.contract import UNKNOWN, Texts


class Measure(IntEnum):
    KIND = 0  # how much its words and pairs surprise the model, in the period that suits it best
    ORDER = 1  # how little the order of its words helps to predict them
    GRAMMAR = 2  # how few of its words are among the commonest, which make up half of the corpus


# For each measure, the shares of held-out text that would be doubted and declined.
DOUBTED, DECLINED = (0.05, 0.02, 0.005), (0.013, 0.008, 0.002)
# In a very even corpus those limits lie close to what is usual, where a difference means nothing.
LEAST_SURPRISE, LEAST_SHARE = 0.6, 0.25  # nats a word, and a share of what is usual
LEAST_ORDER = 0.1  # nats a word; a corpus whose pairs gain less has no word order to go by
LENGTHS = (10, 20, 50, 100, 200)  # words; a longer text is judged by the limits of the last
FEWEST_STRETCHES, MOST_STRETCHES = 100, 5000  # of each length
DISCOUNT = 0.75  # of Kneser and Ney's smoothing
UNSEEN_WORDS = 100_000  # so many words that the corpus lacks share the probability of a new word
MOST_BANDS = 4  # of periods
BORROWED_WORDS = 100_000  # a band's words are counted with so many from the whole corpus


@dataclass(frozen=True)
class PairModel:
    """Each table of words ends with an entry for UNKNOWN."""

    keys: Ints  # of the pairs, sorted; the last matches nothing
    seen: Floats  # for each pair, the probability that its own count gives the second word
    left: Floats  # for each first word, the probability that is left for any second word
    novel: Floats  # for each word, its probability after a word that it has not followed
    single: Floats  # for each word, its probability where nothing is known of the one before
    in_bands: Floats  # words × bands of periods: the log of how much likelier it is there
    common: Bools

    def measures(self, words: Texts) -> Floats:
        """Texts × measures."""
        ids, (keys, before) = words.tokens, _pairs(words)
        distinct, which = np.unique(keys, return_inverse=True)  # sorted keys are found faster
        places = np.searchsorted(self.keys, distinct)
        seen = np.where(self.keys[places] == distinct, self.seen[places], 0)[which]
        paired = seen + self.left[before] * self.novel[ids]
        paired = np.where((self.left[before] > 0) & (ids != UNKNOWN), paired, self.single[ids])

        def means(values: Floats) -> Floats:
            sums: Floats = np.diff(np.append(0, values.cumsum(dtype=float))[words.offsets])
            return sums / np.maximum(words.sizes, 1)

        suited = np.max([means(band[ids]) for band in self.in_bands.T], axis=0)
        surprise, disorder = means(-np.log(paired)), means(np.log(self.single[ids] / paired))
        kind = (surprise - suited) + (disorder - suited)
        return np.column_stack([kind, disorder, -means(self.common[ids])])


@dataclass(frozen=True)
class Familiarity:
    model: PairModel
    lengths: Ints
    limits: Floats  # lengths × (usual, doubted, declined) × measures

    def excess(self, words: Texts) -> tuple[Floats, Floats, Floats]:
        """Texts × measures, as distances from what is usual: found, doubted and declined."""
        found = self.model.measures(words)
        if not len(self.lengths):
            return 0 * found, 0 * found + 1, 0 * found + 2
        # The spread of a mean falls with the root of the length.
        roots, known = np.maximum(words.sizes, 1) ** -0.5, self.lengths[::-1] ** -0.5
        rows = self.limits[::-1].reshape(len(known), -1).T
        limits = np.array([np.interp(roots, known, row) for row in rows])
        usual, doubted, declined = limits.reshape(3, len(Measure), -1).transpose(0, 2, 1)
        found = found - usual
        found[usual[:, Measure.ORDER] > -LEAST_ORDER, Measure.ORDER] = 0
        return found, doubted - usual, declined - usual


def words_of(texts: Texts, is_word: Bools) -> Texts:
    """Without punctuation and numbers, which vary with the edition and the way of pasting."""
    return Texts(texts.tokens[is_word], offsets_of(is_word)[texts.offsets])


def learn_familiarity(
    words: Texts, periods: Ints, works: Ints, folds: Ints, vocabulary_size: int
) -> Familiarity:
    ids, (keys, _) = words.tokens, _pairs(words)
    distinct, which = np.unique(keys, return_inverse=True)
    # A stretch runs on over the paragraphs of one work, as a pasted passage does.
    runs = np.cumsum((np.diff(works, prepend=-1) != 0) | (np.diff(folds, prepend=-1) != 0))
    bands = periods * MOST_BANDS // (periods.max() + 1)
    runs, folds, bands = (np.repeat(v.astype(np.int32), words.sizes) for v in (runs, folds, bands))

    def model_of(chosen: Bools) -> PairModel:
        pair_counts = np.bincount(which[chosen], minlength=len(distinct)) * (distinct >= 0)
        chosen = chosen & (ids != UNKNOWN)
        counts = np.bincount(
            ids[chosen] * MOST_BANDS + bands[chosen], minlength=(vocabulary_size + 1) * MOST_BANDS
        )
        present = pair_counts > 0
        return _smoothed(distinct[present], pair_counts[present], counts.reshape(-1, MOST_BANDS))

    starts = {length: _stretches(runs, length) for length in LENGTHS}
    found: dict[int, list[Floats]] = {n: [] for n in LENGTHS if len(starts[n]) >= FEWEST_STRETCHES}
    for fold in np.unique(folds):
        model = model_of(folds != fold)
        for length, measures in found.items():
            held = starts[length][folds[starts[length]] == fold]
            sizes = np.full(len(held), length)
            stretches = Texts(ids[concatenated_ranges(held, sizes)], offsets_of(sizes))
            measures.append(model.measures(stretches))
    limits = np.array([_limits(np.concatenate(measures)) for measures in found.values()])
    return Familiarity(model_of(np.ones(len(ids), bool)), np.array(list(found)), limits)


def _stretches(runs: Ints, length: int) -> Ints:
    """Where stretches of this length start that lie within one run, spread over the corpus."""
    starts = np.arange(0, len(runs) - length + 1, length // 2)
    within: Ints = starts[runs[starts] == runs[starts + length - 1]]
    return within[:: 1 + len(within) // MOST_STRETCHES]


def _limits(measures: Floats) -> Floats:
    usual, doubted, declined = np.transpose(
        [
            np.quantile(values, [0.5, 1 - DOUBTED[measure], 1 - DECLINED[measure]])
            for measure, values in enumerate(measures.T)
        ]
    )
    least = np.append(LEAST_SURPRISE, LEAST_SHARE * np.abs(usual[1:]) + 1e-9)
    doubted = np.maximum(doubted, usual + least)
    return np.array([usual, doubted, np.maximum(declined, doubted + least / 2)])


def _smoothed(keys: Ints, pair_counts: Ints, band_counts: Ints) -> PairModel:
    counts, firsts, seconds = band_counts.sum(axis=1), keys >> 32, keys & 0xFFFFFFFF
    totals = np.maximum(np.bincount(firsts, pair_counts, len(counts)), 1)
    new_word = (np.count_nonzero(counts == 1) + 1) / (counts.sum() + 2)  # Good and Turing

    def shares(uses: Ints) -> Floats:
        found: Floats = (1 - new_word) * uses / max(uses.sum(), 1) + new_word / UNSEEN_WORDS
        return found.astype(np.float32)

    single, band_counts = shares(counts), band_counts[:, band_counts.any(axis=0)]
    ratios = (band_counts / single[:, None] + BORROWED_WORDS) / (
        band_counts.sum(axis=0) + BORROWED_WORDS
    )
    return PairModel(
        np.append(keys, np.iinfo(np.int64).max),
        np.append((pair_counts - DISCOUNT) / totals[firsts], 0).astype(np.float32),
        (DISCOUNT * np.bincount(firsts, minlength=len(counts)) / totals).astype(np.float32),
        shares(np.bincount(seconds, minlength=len(counts))),
        single,
        np.log(ratios).astype(np.float32),
        counts.cumsum() - counts < counts.sum() / 2,  # ids are in the order of frequency
    )


def _pairs(words: Texts) -> tuple[Ints, Ints]:
    """For each word, a number for it with the one before (negative if unknown), and that one."""
    before = np.append(np.int64(UNKNOWN), words.tokens)
    before[words.offsets] = UNKNOWN
    return (before[:-1].astype(np.int64) << 32) | words.tokens, before[:-1]
