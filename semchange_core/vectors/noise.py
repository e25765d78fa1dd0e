"""Periods that differ by chance alone, to show how far apart training and sampling put them."""

from dataclasses import replace

import numpy as np

from semchange_core.arrays import concatenated_ranges
from semchange_core.corpus.store import Corpus

_PASSAGES_A_PERIOD, _MOST_PASSAGES = 100, 50_000


def dealt_at_random(corpus: Corpus, seed: int) -> Corpus:
    """The same text, cut into passages and dealt to periods that keep their sizes."""
    lengths = np.diff(corpus.bounds)
    # What is set aside adds nothing to a period's size.
    sizes = np.bincount(corpus.document_periods, corpus.sources.words, len(corpus.periods))
    sizes *= lengths.sum() / sizes.sum()
    longest = max(sizes[sizes > 0].min() / _PASSAGES_A_PERIOD, sizes.sum() / _MOST_PASSAGES, 50)
    pieces = np.ceil(lengths / longest).astype(int).clip(1)
    owners = np.repeat(np.arange(len(pieces)), pieces)
    within = concatenated_ranges(np.zeros_like(pieces), pieces)
    starts = corpus.bounds[owners] + within * lengths[owners] // pieces[owners]
    stops = np.append(starts[1:], len(corpus.tokens))

    order = np.random.default_rng(seed).permutation(len(starts))
    periods = np.empty(len(starts), int)
    periods[order] = np.searchsorted(sizes.cumsum(), (stops - starts)[order].cumsum() - 0.5)
    passages = corpus.documents.iloc[owners].assign(start=starts, stop=stops, period=periods)
    passages["words"] //= pieces[owners]
    return replace(corpus, documents=passages)
