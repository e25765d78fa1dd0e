"""A sense's share of one period's uses, with its 95% interval. Arrays are uses × senses."""

import numpy as np

from semchange_core.arrays import Bools, Floats, Ints
from semchange_core.change.intervals import student
from semchange_core.change.senses.assigning import by_chance
from semchange_core.change.uses import group_sums

Estimate = tuple[Floats, Floats, Floats]  # share, low and high


def modelled(assigned: Bools, typical: Bools, sources: Ints) -> Estimate:
    """The share of the clear uses. The interval lets the unclear ones fall either way.

    It reaches 0 for a lesser sense that has hardly more typical uses than chance would give.
    """
    unclear = ~assigned.any(axis=1, keepdims=True)
    counts = assigned.sum(axis=0)
    share = counts / (counts.sum() or np.nan)
    low, high = _over_sources(assigned, sources)[0], _over_sources(assigned | unclear, sources)[1]
    doubtful = (typical.sum(axis=0) < by_chance(len(typical))) & (counts < counts.max())
    return share, np.where(doubtful, 0, low), high


def corrected(predicted: Bools, guessed: Bools, labelled: Bools, uses: int) -> Estimate:
    """Prediction-powered inference (Angelopoulos et al. 2023), for the share of all `uses`.

    `predicted` is for a random sample of them. `labelled` is for a random part of that sample, and
    `guessed` is what the model said of that part without its labels.
    """
    read, checked = max(len(predicted), len(labelled)), len(labelled)
    missed, added = (labelled & ~guessed).sum(axis=0), (guessed & ~labelled).sum(axis=0)
    share = predicted.mean(axis=0) + (missed - added) / checked
    # One more error of each kind (Bonett and Price), or a few right guesses would prove the model.
    errors = (missed + added + 2) / (checked + 2) - ((missed - added) / (checked + 2)) ** 2
    smoothed = (share.clip(0, 1) * read + 2) / (read + 4)
    variance = errors / (checked + 2) * (1 - checked / read)
    variance += smoothed * (1 - smoothed) / read * max(1 - read / uses, 0)
    margin = student(np.array(checked)) * np.sqrt(variance) + (checked < uses) / (2 * uses)
    # No share can be less than its labelled uses alone make it.
    least = labelled.sum(axis=0) / uses
    most = least + 1 - checked / uses
    low, high = ((share + side * margin).clip(least, most) for side in (-1, 1))
    share = share.clip(least, most)
    share /= share.sum()
    return share, np.minimum(low, share), np.maximum(high, share)


def _over_sources(marked: Bools, sources: Ints) -> tuple[Floats, Floats]:
    """Wilson's interval, for as many independent uses as the spread between sources is worth."""
    _, which, sizes = np.unique(sources, return_inverse=True, return_counts=True)
    share, count = marked.mean(axis=0), len(sizes)
    residuals = group_sums(marked - share, which, count) / len(marked)
    variance = (residuals**2).sum(axis=0) * count / max(count - 1, 1)
    worth = np.where(variance > 1e-12, share * (1 - share) / variance.clip(1e-12), len(marked))
    spread = student(np.array(max(count - 1, 1))) ** 2 / np.minimum(worth, len(marked))
    margin = np.sqrt(spread * share * (1 - share) + spread**2 / 4)
    low, high = ((share + spread / 2 + side * margin) / (1 + spread) for side in (-1, 1))
    return np.where(share > 0, low, 0), np.where(share < 1, high, 1)
