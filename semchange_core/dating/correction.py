"""Ranges and probabilities for another kind of text, from a few of that kind whose dates are known.

The model's answers are moved by its typical error on those, and widened until they hold. They are
never narrowed or drawn in: thirty texts of one year must not make every answer that year.
"""

from __future__ import annotations

from dataclasses import dataclass
from math import ceil

import numpy as np
import scipy

from semchange_core.arrays import Floats
from semchange_core.dating.calibration import LONG_COVERAGE, Calibration, Estimates
from semchange_core.dating.chronology import Chronology

FEWEST_KNOWN = 10
_POINTS = (np.arange(10) + 0.5) / 10  # a period's probability lies evenly on these


@dataclass(frozen=True)
class Correction:
    """Times are counted in periods, as the chronology's are."""

    shift: float
    margin: float  # added to each end of a range
    blur: float  # the standard deviation of the error that the model did not expect

    def applied(
        self, found: Estimates, calibration: Calibration, prior: Floats | None = None
    ) -> Estimates:
        chronology, periods = calibration.chronology, np.arange(len(calibration.possible))
        edges = np.array([-np.inf, *periods[1:], np.inf])
        moved = periods[:, None] + _POINTS + self.shift
        below = scipy.special.expit((edges - moved[..., None]) * 1.7 / self.blur).mean(axis=1)
        shares = (found.probabilities @ np.diff(below) + 1e-6) * calibration.possible
        first, last = _ends(found, chronology) + self.shift
        return Estimates(
            shares / shares.sum(axis=1, keepdims=True),
            chronology.step_holding(first - self.margin),
            chronology.step_holding(last + self.margin),
            found.centres + self.shift,
            np.hypot(found.spreads, self.blur),
        ).under(prior, chronology)


def needed(count: int) -> int:
    """How many of so few texts a range must hold, to hold nine in ten of further ones."""
    return min(ceil(LONG_COVERAGE * (count + 1) - 1e-9), count)


def correction_for(found: Estimates, times: Floats, chronology: Chronology) -> Correction:
    """Conformal prediction from the model's own ranges (Romano, Patterson and Candès 2019)."""
    errors = times - found.centres
    shift = float(np.median(errors))
    first, last = _ends(found, chronology) + shift
    misses = np.sort(np.maximum(first - times, times - last))
    unexpected = np.mean((errors - shift) ** 2 - found.spreads**2)
    margin = max(float(misses[needed(len(times)) - 1]), 0.0) + 1e-6
    return Correction(shift, margin, max(float(unexpected), 0.01, margin**2 / 4) ** 0.5)


def _ends(found: Estimates, chronology: Chronology) -> Floats:
    """The middles of each range's first and last steps."""
    return np.array([chronology.times[found.first], chronology.times[found.last]])
