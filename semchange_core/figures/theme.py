"""What all figures share: colours, titles, and users' text shown as it is."""

import html
from collections.abc import Sequence
from textwrap import wrap

import numpy as np
import plotly.graph_objects as go
from plotly.colors import sample_colorscale

# Okabe and Ito's palette for colour-blind readers, less the two that vanish on white or black.
CATEGORIES = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00")
MAIN = "#2B86C5"
EARLIER, LATER = "#2B86C5", "#D9730D"
NEUTRAL = "#8A8A8A"
BAND = "rgba(43, 134, 197, 0.22)"
HEAT = "Viridis"
MATRIX_WIDTH, LABELLED_WIDTH = 440, 720  # pixels, for a number in each cell and for many labels
_AXIS_LETTERS = 32  # on a line of an axis's title, which is what a phone has room for


def period_colours(periods: Sequence[str]) -> list[str]:
    """One colour for each of a study's periods; always pass all of them."""
    return list(sample_colorscale("Viridis", np.linspace(0.22, 0.9, max(len(periods), 2)).tolist()))


def literal(text: object) -> str:
    """Plotly reads tags in every label, and typesets what stands between dollar signs."""
    return html.escape(str(text), quote=False).replace("$", "&#36;")


def literals(texts: Sequence[object]) -> list[str]:
    return [literal(text) for text in texts]


def new_figure(
    title: str,
    x: str,
    y: str,
    height: int = 380,
    periods: Sequence[str] | None = None,
    min_width: int | None = None,
) -> go.Figure:
    """An empty figure with its titles. With `periods`, x is those, as given by `literals`.

    A page that is narrower than `min_width` scrolls the figure sideways.
    """
    across: dict[str, object] = (
        {"type": "category", "categoryarray": literals(periods)} if periods else {}
    )
    # At Plotly's own 30 degrees, the last label runs off the edge and is dropped.
    across |= {"automargin": True, "autotickangles": [0, -45, -90]}
    return go.Figure(
        layout={
            "template": "none",
            # A saved picture lacks the page's web font, and labels laid out for that would collide.
            "font": {"family": "Arial, Helvetica, sans-serif"},
            "title": {"text": literal(title), "x": 0, "xref": "container", "font": {"size": 15}},
            "xaxis": {"title": _axis_title(x), **across},
            "yaxis": {"title": _axis_title(y), "automargin": True},
            "height": height,
            "colorway": CATEGORIES,
            "margin": {"l": 10, "r": 10, "t": 60, "b": 10},
            "legend": {"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom"},
            "meta": {"min_width": min_width},
        }
    )


def _axis_title(text: str) -> dict[str, object]:
    return {"text": "<br>".join(literals(wrap(text, _AXIS_LETTERS))), "font": {"size": 13}}
