"""When each word changed: its best cut, the range of likely ones, and whether it was sudden."""

import numpy as np

from semchange_core.arrays import Floats, Ints
from semchange_core.change.contrast import WEIGHT, Stack, at_splits, without_each_unit
from semchange_core.change.intervals import jackknife_error

_ONE_SIDED = 1.645  # for 95%


def find_onsets(stack: Stack, step_count: int, min_count: int) -> dict[str, Ints]:
    """Columns with a row for each word. Onsets are steps; `scored` is false with no valid cut."""
    cuts = np.arange(1, step_count)
    is_early = (stack.step[:, :, None] < cuts).astype(np.float32)
    whole = at_splits(stack, np.arange(step_count)[:, None] < cuts, stack.step)
    valid = whole.enough(min_count)
    words, best = np.arange(len(valid)), np.where(valid, whole.t, -np.inf).argmax(axis=1)
    present = stack.sampled > 0

    partial = without_each_unit(stack, is_early)
    partial_t = np.where(partial.valid, partial.t, whole.t[:, None])
    lead_error = jackknife_error(partial_t[words, :, best][..., None] - partial_t, present)
    lead = whole.t[words, best][:, None] - whole.t
    # Were another cut the true one, it should lead by as much as it trails: hence the 2.
    plausible = (2 * lead <= _ONE_SIDED * lead_error + 1e-4) & whole.valid
    # A cut with under two units beyond it cannot be ruled out if its neighbour is plausible.
    first = np.where(plausible[words, whole.valid.argmax(axis=1)], 0, plausible.argmax(axis=1))
    last_valid = len(cuts) - 1 - whole.valid[:, ::-1].argmax(axis=1)
    last = np.where(plausible[words, last_valid], 0, plausible[:, ::-1].argmax(axis=1))
    first_used = np.where(present, stack.step, step_count).min(axis=1)
    last_used = np.where(present, stack.step, 0).max(axis=1)
    # Cuts on either side of a period without uses are the same cut.
    onset = np.where(present & (stack.step >= cuts[best, None]), stack.step, step_count - 1).min(1)
    return {
        "scored": valid.any(axis=1),
        "fewest_uses": whole.fewest_uses[words, best],
        "onset": onset,
        "onset_first": np.minimum(np.maximum(cuts[first], first_used + 1), cuts[best]),
        "onset_last": np.maximum(np.minimum(cuts[-1 - last], last_used), onset),
        "gradual": _explained(stack, stack.step)
        > _explained(stack, is_early[words, :, best]) * 1.0001,
    }


def _explained(stack: Stack, predictor: Floats) -> Floats:
    """The weighted sum of squares that a straight line in the predictor accounts for."""
    weights = stack.terms[:, WEIGHT]
    mean = (weights * predictor).sum(axis=1) / np.maximum(weights.sum(axis=1), 1)
    centred = (predictor - mean[:, None]).astype(np.float32)
    slope = (centred[:, None] @ stack.weighted)[:, 0]
    return np.asarray((slope**2).sum(axis=1) / np.maximum((weights * centred**2).sum(axis=1), 1e-9))
