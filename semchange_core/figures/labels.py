"""Placing labels on a chart so that they do not cover each other."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from semchange_core.arrays import Floats

DASHES = ("solid", "dash", "dot")
_PLOT = np.array([700, 400])  # pixels, roughly
_LETTER, _LINE, _MARKER = 7.5, 15, 12
_AROUND_THE_PLOT, _WIDEST_MARGIN = 170, 150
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


def label_line_ends(figure: go.Figure) -> go.Figure:
    """In place of a legend, write each line's name to the right of its last point."""
    heights = [np.array(line.y, float) for line in figure.data]
    if figure.layout.yaxis.type == "log":
        heights = [np.log10(own) for own in heights]
    ends = np.array([own[~np.isnan(own)][-1] for own in heights])
    span = np.nanmax(np.concatenate(heights)) - np.nanmin(np.concatenate(heights))
    gap = _LINE * max(span, 1e-6) / (figure.layout.height - _AROUND_THE_PLOT)
    for line, height in zip(figure.data, spread_out(ends, gap), strict=True):
        figure.add_annotation(
            text=line.name,
            font={"color": line.line.color, "size": 13},
            x=1,
            xref="paper",
            xanchor="left",
            y=height,
            showarrow=False,
        )
    room = _LETTER * max(len(line.name) for line in figure.data) + _MARKER
    return figure.update_layout(showlegend=False, margin_r=min(room, _WIDEST_MARGIN))


def spread_out(heights: Floats, gap: float) -> Floats:
    """The nearest heights that keep their order and lie at least `gap` apart."""
    from scipy.optimize import isotonic_regression

    order, steps = np.argsort(heights, kind="stable"), gap * np.arange(len(heights))
    spread = np.empty(len(heights))
    spread[order] = isotonic_regression(heights[order] - steps).x + steps
    return spread
