"""Each word's best cut, its score there, and how sure both are, by a jackknife over units."""

import numpy as np

from semchange_core.arrays import Bools, Floats, Ints
from semchange_core.change.contrast import WEIGHT, Stack, at_splits, without_each_unit

_NORMAL, _ONE_SIDED = 1.96, 1.645  # for 95%
_HIGHEST = 2  # the score of opposite contexts; unrelated ones give 1


def estimate(stack: Stack, sharp: Stack, step_count: int, min_count: int) -> dict[str, Floats]:
    """Columns with a row for each word. Onsets are steps; `scored` is false with no valid cut."""
    timing = _timing(sharp, step_count, min_count)
    present = stack.sampled > 0
    early = (stack.step < timing["onset"][:, None]) & present
    split = early[..., None].astype(np.float32)
    whole, partial = at_splits(stack, split, 0), without_each_unit(stack, split).score
    score = whole.score[:, 0]

    fewest = np.minimum(early.sum(axis=1), (present & ~early).sum(axis=1))
    margin = student(np.maximum(fewest - 1, 1)) * _jackknife_error(partial, present)[:, 0]
    high = (np.maximum(score, 0) + margin) * whole.shrinkage[:, 0]
    drops = np.sort(np.where(present, score[:, None] - partial[..., 0], 0), axis=1)
    return timing | {
        "score": score,
        "low": np.where(fewest > 2, np.maximum(score - margin, 0), 0),
        "high": np.maximum(np.where(fewest > 2, np.minimum(high, _HIGHEST), _HIGHEST), score),
        "gradual": _explained(sharp, sharp.step) > _explained(sharp, early) * 1.0001,
        "few_units": (drops[:, -2:].sum(axis=1) > score / 2) & (score > 0)
        | (_share_of_two(stack.count * early) > 0.8)
        | (_share_of_two(stack.count * ~early) > 0.8),
    }


def _timing(stack: Stack, step_count: int, min_count: int) -> dict[str, Ints]:
    """The best cut, and the range of the cuts that are not clearly worse."""
    cuts = np.arange(1, step_count)
    is_early = (stack.step[:, :, None] < cuts).astype(np.float32)
    whole = at_splits(stack, is_early, 0)
    valid = at_splits(stack, is_early, min_count).valid
    words, best = np.arange(len(valid)), np.where(valid, whole.t, -np.inf).argmax(axis=1)
    present = stack.sampled > 0

    partial = without_each_unit(stack, is_early)
    partial_t = np.where(partial.valid, partial.t, whole.t[:, None])
    lead_error = _jackknife_error(partial_t[words, :, best][..., None] - partial_t, present)
    lead = whole.t[words, best][:, None] - whole.t
    # Were another cut the true one, it should lead by as much as it trails: hence the 2.
    plausible = (2 * lead <= _ONE_SIDED * lead_error + 1e-4) & whole.valid
    # A cut with under two units beyond it cannot be ruled out if its neighbour is plausible.
    first = np.where(plausible[words, whole.valid.argmax(axis=1)], 0, plausible.argmax(axis=1))
    last_valid = len(cuts) - 1 - whole.valid[:, ::-1].argmax(axis=1)
    last = np.where(plausible[words, last_valid], 0, plausible[:, ::-1].argmax(axis=1))
    first_used = np.where(present, stack.step, step_count).min(axis=1)
    last_used = np.where(present, stack.step, 0).max(axis=1)
    return {
        "scored": valid.any(axis=1),
        "onset": cuts[best],
        "onset_first": np.minimum(np.maximum(cuts[first], first_used + 1), cuts[best]),
        "onset_last": np.maximum(np.minimum(cuts[-1 - last], last_used), cuts[best]),
    }


def _jackknife_error(partial: Floats, present: Bools) -> Floats:
    size = np.maximum(present.sum(axis=1), 1)[:, None]
    mask = present[..., None]
    centred = (partial - ((partial * mask).sum(axis=1) / size)[:, None]) * mask
    return np.asarray(np.sqrt((centred**2).sum(axis=1) * (size - 1) / size))


def student(freedom: Floats) -> Floats:
    """Student's 97.5% quantile by its expansion in 1/ν, which spares importing SciPy's tables."""
    return np.asarray(
        _NORMAL + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3 + 1.59 / freedom**4
    )


def _explained(stack: Stack, predictor: Floats) -> Floats:
    """The weighted sum of squares that a straight line in the predictor accounts for."""
    weights = stack.terms[:, WEIGHT]
    mean = (weights * predictor).sum(axis=1) / np.maximum(weights.sum(axis=1), 1)
    centred = (predictor - mean[:, None]).astype(np.float32)
    slope = (centred[:, None] @ stack.weighted)[:, 0]
    return np.asarray((slope**2).sum(axis=1) / np.maximum((weights * centred**2).sum(axis=1), 1e-9))


def _share_of_two(counts: Floats) -> Floats:
    return np.asarray(
        np.sort(counts, axis=1)[:, -2:].sum(axis=1) / np.maximum(counts.sum(axis=1), 1)
    )
