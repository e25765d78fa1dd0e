"""Standard errors and critical values."""

import numpy as np

from semchange_core.arrays import Bools, Floats


def jackknife_error(partial: Floats, present: Bools) -> Floats:
    """From words × units × statistics, each with that unit left out."""
    size = np.maximum(present.sum(axis=1), 1)[:, None]
    mask = present[..., None]
    centred = (partial - ((partial * mask).sum(axis=1) / size)[:, None]) * mask
    return np.asarray(np.sqrt((centred**2).sum(axis=1) * (size - 1) / size))


def student(freedom: Floats) -> Floats:
    """Student's 97.5% quantile by its expansion in 1/ν, which spares importing SciPy's tables."""
    return np.asarray(
        1.96 + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3 + 1.59 / freedom**4
    )
