"""Placing the labels of a scatter plot so that they do not cover each other."""

from collections.abc import Sequence

import numpy as np

from semchange_core.arrays import Floats

_PLOT = np.array([700, 400])  # pixels, roughly
_LETTER, _LINE, _MARKER = 7.5, 15, 12
_SIDES = {
    "top center": (0, 1),
    "bottom center": (0, -1),
    "middle right": (1, 0),
    "middle left": (-1, 0),
    "top right": (1, 1),
    "top left": (-1, 1),
    "bottom right": (1, -1),
    "bottom left": (-1, -1),
}


def free_sides(points: Floats, labels: Sequence[str], order: Sequence[int]) -> list[str | None]:
    """For each label, taken in this order, a side of its point with room for it, or None."""
    pixels = points / max((np.ptp(points, axis=0) / _PLOT).max(), 1e-9)
    centres, sizes = list(pixels), [np.full(2, _MARKER / 2)] * len(pixels)
    sides: list[str | None] = [None] * len(labels)
    for place in order:
        size = np.array([_LETTER * len(labels[place]), _LINE])
        for side, direction in _SIDES.items():
            centre = pixels[place] + (size + _MARKER) * direction / 2
            if (abs(centre - centres) >= (size + sizes) / 2).any(axis=1).all():
                centres.append(centre)
                sizes.append(size)
                sides[place] = side
                break
    return sides
