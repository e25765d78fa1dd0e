"""Is it noise? A permutation test over units, with one null for all words."""

import numpy as np
import scipy

from semchange_core.arrays import Floats, Ints
from semchange_core.change.contrast import Stack, at_splits

PERMUTATIONS = 200
PERMUTATIONS_ALONE = 1_000  # for one term, which has no other words to pool its null with
MARGIN = 1.5  # on p: sampling and centring know the true periods, so permuting is not quite exact
MAX_CUTS = 7  # more periods are tested at evenly spaced cuts; the onset still uses every cut


def shuffled_steps(
    steps: Ints, owners: Ints, strata: Ints, seed: int, count: int = PERMUTATIONS
) -> Ints:
    """Units × (1 + permutations): the true steps first. All words share these.

    Time is a circle here, and each author is turned to a random place on it. So one writer's
    units stay as far apart as they were, and never count as several writers who agree. Units
    trade steps only within their stratum.
    """
    random, sizes = np.random.default_rng(seed), np.bincount(steps)
    places = (np.cumsum(sizes) - sizes / 2)[steps] / len(steps)
    table = np.tile(steps.astype(np.int16), (count + 1, 1))
    in_order = steps[np.lexsort((steps, strata))]
    for shuffled in table[1:]:
        turned = (places + random.random(owners.max() + 1)[owners]) % 1
        shuffled[np.argsort(strata + turned)] = in_order
    return np.ascontiguousarray(table.T)


def permuted_statistics(stack: Stack, shuffles: Ints, step_count: int, min_count: int) -> Floats:
    """Words × (1 + permutations): the largest standardised t over the cuts, or NaN."""
    parts = min(step_count, MAX_CUTS + 1)
    cuts = (np.arange(1, parts) * step_count / parts).round().astype(np.int16)
    is_early = np.empty((*stack.unit.shape, len(cuts), shuffles.shape[1]), np.float32)
    np.less(shuffles[stack.unit][:, :, None], cuts[:, None], out=is_early, casting="unsafe")
    found = at_splits(stack, is_early.reshape(*stack.unit.shape, -1))
    shape = (len(stack.unit), len(cuts), -1)
    valid = found.enough(min_count).reshape(shape)
    draws = np.maximum(valid.sum(axis=2, keepdims=True, dtype=np.float32), 1)
    t = found.t.reshape(shape) * valid
    centred = (t - t.sum(axis=2, keepdims=True) / draws) * valid
    deviation = np.sqrt(np.einsum("wcp,wcp->wc", centred, centred)[..., None] / draws)
    standard = np.where(valid, centred / np.maximum(deviation, 1e-9), np.nan)
    return np.asarray(np.fmax.reduce(standard, axis=1))


def p_values(statistics: Floats) -> Floats:
    """Read from the pooled permutations of all the words given."""
    null = np.sort(statistics[:, 1:][~np.isnan(statistics[:, 1:])])
    observed = np.nan_to_num(statistics[:, 0], nan=-np.inf)
    # The slack counts a permutation that repeats the true split, whatever the rounding.
    p = (1 + len(null) - np.searchsorted(null, observed - 1e-3)) / (1 + len(null))
    return np.asarray(np.minimum(MARGIN * p, 1))


def q_values(p: Floats) -> Floats:
    """Benjamini–Hochberg. Without a test, p and q are NaN."""
    untested = not len(p) or np.isnan(p).any()
    return p if untested else np.asarray(scipy.stats.false_discovery_control(p))
