"""Each word's best cut, its score there, and how sure both are, by a jackknife over units."""

import numpy as np

from semchange_core.arrays import Floats
from semchange_core.change.contrast import WEIGHT, Stack, at_splits, without_each_unit

LEVEL = 0.95
_NORMAL = 1.96


def estimate(stack: Stack, step_count: int, min_count: int) -> dict[str, Floats]:
    """Columns with a row for each word. Onsets are steps; `scored` is false with no valid cut."""
    cuts = np.arange(1, step_count)
    is_early = (stack.step[:, :, None] < cuts).astype(np.float32)
    whole = at_splits(stack, is_early, min_count)
    t = np.where(whole.valid, whole.t, -np.inf)
    words, best = np.arange(len(t)), t.argmax(axis=1)
    score = whole.score[words, best]

    present = stack.sampled > 0
    early = (is_early[words, :, best] > 0) & present
    fewest = np.minimum(early.sum(axis=1), (present & ~early).sum(axis=1))
    critical = _student(np.maximum(fewest - 1, 1))
    partial = without_each_unit(stack, is_early)
    partial_scores = partial.score[words, :, best]
    margin = critical * _jackknife_error(partial_scores[..., None], present)[:, 0]

    # The onset's range holds every cut that is not clearly worse than the best.
    partial_t = np.where(partial.valid, partial.t, whole.t[:, None])
    lead_error = _jackknife_error(partial_t[words, :, best][..., None] - partial_t, present)
    plausible = whole.t[words, best][:, None] - whole.t <= _NORMAL * lead_error + 1e-4
    plausible &= whole.valid
    # A cut with too few uses beyond it cannot be ruled out if its neighbour is plausible.
    first = np.where(plausible[words, whole.valid.argmax(axis=1)], 0, plausible.argmax(axis=1))
    last_valid = len(cuts) - 1 - whole.valid[:, ::-1].argmax(axis=1)
    last = np.where(plausible[words, last_valid], 0, plausible[:, ::-1].argmax(axis=1))
    used = np.where(present, stack.step, step_count), np.where(present, stack.step, 0)

    drops = np.sort(np.where(present, score[:, None] - partial_scores, 0), axis=1)
    return {
        "scored": whole.valid.any(axis=1),
        "score": score,
        "low": np.where(fewest > 2, np.clip(score - margin, 0, 1), 0),
        "high": np.where(fewest > 2, np.clip(np.maximum(score, 0) + margin, 0, 1), 1),
        "onset": cuts[best],
        "onset_first": np.minimum(np.maximum(cuts[first], used[0].min(axis=1) + 1), cuts[best]),
        "onset_last": np.maximum(np.minimum(cuts[-1 - last], used[1].max(axis=1)), cuts[best]),
        "gradual": _explained(stack, stack.step) > _explained(stack, early) * 1.0001,
        "few_units": (drops[:, -2:].sum(axis=1) > score / 2) & (score > 0)
        | (_share_of_two(stack.count * early) > 0.8)
        | (_share_of_two(stack.count * ~early) > 0.8),
    }


def _jackknife_error(partial: Floats, present: Floats) -> Floats:
    size = np.maximum(present.sum(axis=1), 1)[:, None]
    mask = present[..., None]
    centred = (partial - ((partial * mask).sum(axis=1) / size)[:, None]) * mask
    return np.asarray(np.sqrt((centred**2).sum(axis=1) * (size - 1) / size))


def _student(freedom: Floats) -> Floats:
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
