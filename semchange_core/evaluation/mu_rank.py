"""μ-rank: how near the top of a ranking the words stand that are known to have changed."""

from collections.abc import Iterable

import numpy as np

from semchange_core.errors import WordError


def mu_rank(ranked_words: Iterable[str], changed: Iterable[str]) -> float:
    """The mean of position ÷ number of words over the changed words, in per cent.

    Positions count from 0, so lower is better and 50 is chance. Changed words that the ranking
    lacks do not count.
    """
    wanted = set(changed)
    hits = np.array([word in wanted for word in ranked_words], bool)
    if not hits.any():
        raise WordError("None of the changed words is in the ranking, so it has no μ-rank.")
    return float(100 * np.flatnonzero(hits).mean() / len(hits))
