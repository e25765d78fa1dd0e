"""How far apart two groups' uses of one word lie in each period, and since when."""

import numpy as np
import pandas as pd

from semchange_core.arrays import Floats, Ints
from semchange_core.change.groups.contrast import same_mix
from semchange_core.change.intervals import student
from semchange_core.change.units import Units
from semchange_core.change.uses import group_sums

_CLEARLY = 2.5  # standard errors by which other periods' gaps must be smaller


def gaps(units: Units, unit: Ints, vectors: Floats) -> pd.DataFrame:
    """For each period: position (0 is no gap), its 95% band and error. NaN if it lacks a group.

    Each source is placed on an axis between the groups that is drawn without it.
    """
    own, numbered, uses = np.unique(unit, return_inverse=True, return_counts=True)
    periods, cells, weights = len(units.periods), units.cells[own], np.sqrt(uses)
    means = group_sums(vectors - vectors.mean(axis=0), numbered, len(own)) / uses[:, None]
    totals = np.bincount(cells, weights, 2 * periods)
    cell_means = group_sums(means, cells, 2 * periods, weights) / np.maximum(totals, 1)[:, None]
    shares = np.bincount(cells, same_mix(weights[None], cells[None], periods)[0], 2 * periods)
    signed = shares / shares[:periods].sum() * np.repeat([-1, 1], periods)
    # A source that is alone in its cell gives way to the other group's mean, which leaves no gap.
    rest = (totals[cells] - weights)[:, None]
    without = (cell_means[cells] * totals[cells, None] - means * weights[:, None]) / rest.clip(1)
    without = np.where(rest > 0.5, without, cell_means[(cells + periods) % (2 * periods)])
    owners = pd.factorize(units.owners[own])[0]
    changes = group_sums(without - cell_means[cells], owners, owners.max() + 1, signed[cells])
    axes = signed @ cell_means + changes[owners]
    length = np.average((axes**2).sum(axis=1), weights=weights)
    places = (means * axes).sum(axis=1) / max(length, 1e-9)

    totals[totals == 0] = np.nan
    centres = np.bincount(cells, weights * places, 2 * periods) / totals
    freedom = len(own) - len(set(cells))
    spread = weights @ (places - centres[cells]) ** 2 / freedom if freedom else np.nan
    gap = centres[periods:] - centres[:periods]
    error = np.sqrt(spread * (1 / totals[periods:] + 1 / totals[:periods]))
    margin = student(np.array(max(freedom, 1))) * error
    return pd.DataFrame(
        {"position": gap, "low": gap - margin, "high": gap + margin, "error": error}
    )


def span(course: pd.DataFrame) -> tuple[int, int] | None:
    """The first and last period with the gap, if it is clearly smaller before or after them."""
    known = course.dropna()
    if len(known) < 2:
        return None
    weights = np.maximum(known["error"].to_numpy(), 1e-9) ** -2.0
    before, sums = np.cumsum(weights)[:-1], np.cumsum(weights * known["position"].to_numpy())
    after = weights.sum() - before
    growth = ((sums[-1] - sums[:-1]) / after - sums[:-1] / before) / np.sqrt(1 / before + 1 / after)
    cut = int(np.abs(growth).argmax())
    if abs(growth[cut]) < _CLEARLY:
        return None
    periods = known.index[cut + 1 :] if growth[cut] > 0 else known.index[: cut + 1]
    return periods[0], periods[-1]
