"""Known answers on any corpus: shuffle the dates so that nothing changes, then plant a change."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from semchange_core.arrays import Ints, concatenated_ranges
from semchange_core.corpus.spelling import Kind
from semchange_core.corpus.store import Corpus
from semchange_core.errors import SettingError, TooLittleTextError, unknown_choice

_DATE_COLUMNS = ["period", "first_year", "last_year", "month", "day", "named_period"]
_DOCUMENTS_A_PERIOD = 5  # with fewer, shuffling whole documents would only rename the periods
_BLOCKS_A_PERIOD = 50
_COMMONEST_SHARE = 0.03  # swapping these would change every other word's company too


@dataclass(frozen=True)
class Planted:
    corpus: Corpus
    table: pd.DataFrame  # word, partner (whose uses it took), onset (the first changed period)


def shuffle_dates(corpus: Corpus, seed: int, by: str = "document") -> Corpus:
    """Deal the dates out again. By author, one author's texts of a period move together."""
    if by not in ("document", "author"):
        raise unknown_choice("unit to shuffle", by, ("document", "author"))
    documents = corpus.documents
    units = np.arange(len(documents))
    if by == "author":
        authors = corpus.sources.authors
        known = len(units) + authors * len(corpus.periods) + corpus.document_periods
        units = np.where(authors >= 0, known, units)
    _, firsts, unit_of = np.unique(units, return_index=True, return_inverse=True)
    donors = np.random.default_rng(seed).permutation(firsts)[unit_of]
    dates = {
        name: documents[name].array.take(donors) for name in _DATE_COLUMNS if name in documents
    }
    return replace(corpus, documents=documents.assign(**dates))


def plant_change(
    corpus: Corpus,
    n_words: int,
    seed: int,
    share: float = 0.5,
    onset: int | None = None,
    min_count: int = 10,
    by: str = "document",
) -> Planted:
    """Shuffle the dates, then make pairs of words of like frequency trade a share of their uses.

    `n_words` counts both words of a pair. Each has `min_count` uses in every period, and keeps
    its count in each. Without an `onset`, each pair draws its own.
    """
    periods = len(corpus.periods)
    if n_words < 2:
        raise SettingError(f"Words are planted in pairs, so plant 2 or more, not {n_words}.")
    if not 0 < share <= 1:
        raise SettingError(f"The share of uses to swap must be above 0 and at most 1, not {share}.")
    if onset is not None and not 0 < onset < periods:
        raise SettingError(f"The onset must be a period from 1 to {periods - 1}, not {onset}.")
    shuffled = shuffle_dates(_in_blocks(corpus), seed, by)
    return trade_uses(shuffled, n_words, seed, share, onset, min_count)


def trade_uses(
    corpus: Corpus, n_words: int, seed: int, share: float, onset: int | None, min_count: int
) -> Planted:
    """The planting itself, with the dates as they are."""
    random, periods = np.random.default_rng([seed, 1]), len(corpus.periods)
    tokens, rows = np.array(corpus.tokens), []
    for group in _groups(corpus, n_words, min_count, random):
        first = onset or int(random.integers(1, periods))
        uses = [corpus.positions(word).astype(np.int64) for word in group]
        dates = [corpus.document_periods[corpus.document_at(places)] for places in uses]
        takers = np.roll(group, 1)
        for period in range(first, periods):
            within = [places[when == period] for places, when in zip(uses, dates, strict=True)]
            swapped = round(share * min(map(len, within)))
            for taker, places in zip(takers, within, strict=True):
                tokens[random.choice(places, swapped, replace=False)] = taker
        rows += [
            (corpus.words[taker], corpus.words[giver], first)
            for taker, giver in zip(takers, group, strict=True)
        ]
    table = pd.DataFrame(rows, columns=["word", "partner", "onset"])
    return Planted(corpus.with_tokens(tokens), table)


def _groups(
    corpus: Corpus, n_words: int, min_count: int, random: np.random.Generator
) -> list[Ints]:
    """Pairs of ids that are neighbours in frequency. An odd word out joins the last pair."""
    counts = corpus.period_counts(min_count)
    usable = (counts.min(axis=1) >= min_count) & (corpus.kinds[: len(counts)] == Kind.WORD)
    ids = np.flatnonzero(usable)
    ids = ids[int(_COMMONEST_SHARE * len(ids)) :]
    if 2 * n_words > len(ids):
        raise TooLittleTextError(
            f"Only {len(ids):,} words have {min_count} uses in every period, and at least half of "
            f"them must stay unchanged, so {n_words:,} cannot be planted. Plant at most "
            f"{len(ids) // 2:,}, or build with wider periods."
        )
    starts = 2 * np.sort(random.choice(len(ids) // 2 - 1, n_words // 2, replace=False))
    groups = [ids[start : start + 2] for start in starts]
    groups[-1] = ids[starts[-1] : starts[-1] + 2 + n_words % 2]
    return groups


def _in_blocks(corpus: Corpus) -> Corpus:
    """Cut the documents of a corpus that has only a few long ones."""
    periods = len(corpus.periods)
    if len(corpus.documents) >= _DOCUMENTS_A_PERIOD * periods:
        return corpus
    size = max(1, len(corpus.tokens) // (_BLOCKS_A_PERIOD * periods))
    pieces = np.maximum(1, np.diff(corpus.bounds) // size)
    owners = np.repeat(np.arange(len(pieces)), pieces)
    starts = corpus.bounds[owners] + size * concatenated_ranges(np.zeros_like(pieces), pieces)
    blocks = corpus.documents.iloc[owners].assign(
        start=starts, stop=np.append(starts[1:], len(corpus.tokens))
    )
    blocks["words"] //= pieces[owners]
    return replace(corpus, documents=blocks)
