"""Groups of a word's uses under the sense model, whose distances are those between senses."""

import numpy as np
import pandas as pd
import scipy

from semchange_core.arrays import Bools, Floats, Ints, unit_rows
from semchange_core.change.evidence.sample import Sample
from semchange_core.change.uses import group_sums

MIN_USES, MIN_SHARE = 5, 0.1  # of a sense
# The squared distance between two groups' means, times (STEADY + how far their shares moved).
MIN_EVIDENCE, STEADY = 0.09, 0.3
_PRIOR_USES = 5


def without_forms(sample: Sample) -> Floats:
    """The vectors less what each spelling or inflection shares, which would pass for a sense."""
    uses = sample.uses
    written = map(sample.corpus.text, uses.position, uses.position + uses.length)
    forms = pd.factorize(pd.Series(written).str.lower())[0]
    sizes = np.bincount(forms)
    own = group_sums(sample.vectors - sample.vectors.mean(axis=0), forms, len(sizes))
    return unit_rows(sample.vectors - (own / (sizes[:, None] + _PRIOR_USES))[forms]).astype("f4")


def halved(vectors: Floats, smallest: float) -> Bools | None:
    """By average linkage, which sets outliers aside. They then join the nearer half."""
    if len(vectors) < 2 * smallest:
        return None
    hierarchy = scipy.cluster.hierarchy
    node = hierarchy.to_tree(hierarchy.linkage(vectors, "average", "sqeuclidean"))
    while node.count >= 2 * smallest:
        lesser, greater = sorted((node.left, node.right), key=lambda child: child.count)
        if lesser.count >= smallest:
            first, second = (vectors[child.pre_order()].mean(axis=0) for child in (lesser, greater))
            return np.asarray((vectors - (first + second) / 2) @ (first - second) > 0)
        node = greater
    return None


def are_apart(vectors: Floats, side: Bools, periods: Ints) -> bool:
    """Groups that also differ in time need not lie as far apart."""
    parts = vectors[side], vectors[~side]
    if min(map(len, parts)) < MIN_USES:
        return False
    noise = sum(part.var(axis=0, ddof=1).sum() / len(part) for part in parts)
    distance = np.square(parts[0].mean(axis=0) - parts[1].mean(axis=0)).sum() - noise
    cuts = (periods < period for period in np.unique(periods)[1:])
    moves = (abs(side[cut].mean() - side[~cut].mean()) for cut in cuts if 0.1 < cut.mean() < 0.9)
    return bool(distance * (STEADY + max(moves, default=0)) > MIN_EVIDENCE)
