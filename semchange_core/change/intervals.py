"""Standard errors and critical values."""

import numpy as np
import scipy

from semchange_core.arrays import Bools, Floats


def jackknife_error(partial: Floats, present: Bools) -> Floats:
    """From words × units × statistics, each with that unit left out."""
    size = np.maximum(present.sum(axis=1), 1)[:, None]
    mask = present[..., None]
    centred = (partial - ((partial * mask).sum(axis=1) / size)[:, None]) * mask
    return np.asarray(np.sqrt((centred**2).sum(axis=1) * (size - 1) / size))


def student(freedom: Floats) -> Floats:
    """Student's 97.5% quantile."""
    return np.asarray(scipy.special.stdtrit(freedom, 0.975))
