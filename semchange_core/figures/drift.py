"""How far apart the periods lie."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from plotly.colors import sample_colorscale

from semchange_core.figures import theme
from semchange_core.figures.theme import literal, literals, new_figure, period_colours

_GROUPS = 8  # the largest are drawn
_NUMBERED = 8  # up to this many periods, cells show their numbers
_DARK = 0.18  # the luminance below which white contrasts more than black


def heatmap_figure(errors: pd.DataFrame, words: str, low: float, high: float) -> go.Figure:
    """One threshold's rows of the SSE table. Heatmaps that are compared share `low` and `high`."""
    least, count = errors["min_count"].iloc[0], errors["words"].iloc[0]
    title = f"{count:,} {words}" + ("" if pd.isna(least) else f" with {least:,}+ uses a period")
    texts = errors["sse"].map(_short)
    if "noise" in errors:
        texts += "<br>(" + errors["noise"].map(_short) + ")"
    return _heatmap(errors.assign(value=errors["sse"], text=texts), title, low, high)


def beyond_noise_figure(errors: pd.DataFrame) -> go.Figure:
    beyond = errors["beyond_noise"]
    cells = errors.assign(value=beyond, text=beyond.map(_short))
    # The scale's top is never low, or mere chance would be drawn in its brightest colour.
    return _heatmap(cells, "The error beyond noise", 0, max(beyond.max(), 0.3))


def _heatmap(pairs: pd.DataFrame, title: str, low: float, high: float) -> go.Figure:
    periods = list(pd.unique(pd.concat([pairs["earlier"], pairs["later"]])))
    high = max(high, low + 0.01)
    mirrored = pairs.rename(columns={"earlier": "later", "later": "earlier"})
    cells = pd.concat([pairs, mirrored]).dropna(subset="value")
    values, texts = (
        cells.pivot(index="earlier", columns="later", values=name).reindex(periods, columns=periods)
        for name in ("value", "text")
    )
    figure = new_figure(
        title, "Period", "", 440 if len(periods) < 20 else 700, periods, theme.MATRIX_WIDTH
    )
    figure.add_heatmap(
        x=literals(periods),
        y=literals(periods),
        z=values.to_numpy(),
        zmin=low,
        zmax=high,
        colorscale=theme.HEAT,
        colorbar={"title": {"text": "Error"}, "thickness": 12},
        showscale=len(periods) > _NUMBERED,
        text=texts.fillna("").to_numpy(),
        hovertemplate="%{y} and %{x}: %{text}<extra></extra>",
        hoverongaps=False,
    )
    if len(periods) <= _NUMBERED:
        shades = ((cells["value"] - low) / (high - low)).clip(0, 1)
        figure.add_scatter(
            x=literals(cells["later"]),
            y=literals(cells["earlier"]),
            mode="text",
            text=cells["text"],
            textfont={"color": _legible_on(shades.tolist()), "size": 12},
            hoverinfo="skip",
        )
    edges = [-0.5, len(periods) - 0.5]
    return figure.update_layout(
        xaxis={"range": edges, "showgrid": False},
        yaxis={"type": "category", "range": edges[::-1], "showgrid": False},
        showlegend=False,
    )


def _legible_on(shades: list[float]) -> list[str]:
    """Black or white, for these places on the colour scale."""
    colours = np.array(sample_colorscale(theme.HEAT, shades, colortype="tuple"))
    luminances = colours**2.2 @ [0.2126, 0.7152, 0.0722]
    return ["white" if luminance < _DARK else "black" for luminance in luminances]


def _short(error: float) -> str:
    return f"{error:.2f}".removeprefix("0")


def vocabulary_figure(sizes: pd.DataFrame) -> go.Figure:
    periods = sizes["period"].tolist()
    figure = new_figure("Vocabulary of each period", "Period", "Words", periods=periods)
    figure.add_bar(
        x=literals(periods),
        y=sizes["words"],
        marker_color=period_colours(periods),
        name="Words with a vector",
    )
    figure.add_scatter(
        x=literals(periods),
        y=sizes["common"],
        mode="lines",
        line={"color": theme.NEUTRAL, "dash": "dash", "width": 3},
        name="Common words, on which periods are aligned",
    )
    return figure.update_traces(hovertemplate="%{x}: %{y:,} words<extra></extra>")


def groups_figure(curves: pd.DataFrame, periods: Sequence[str]) -> go.Figure:
    figure = new_figure(
        "The largest groups of words that turn together",
        "Period",
        "Similarity to earlier selves",
        520,
        periods,
    )
    colours = dict(zip(periods, period_colours(periods), strict=False))
    largest = curves.drop_duplicates("group").nlargest(_GROUPS, "words")["group"]
    drawn = curves[curves["group"].isin(largest)]
    for (group, words), rows in drawn.groupby(["group", "words"], sort=False):
        figure.add_scatter(
            x=literals(rows["period"]),
            y=rows["similarity"],
            mode="lines+markers",
            line_color=colours[group],
            name=literal(f"From {group} ({words:,} word{'s' * (words != 1)})"),
            hovertemplate="%{fullData.name}, in %{x}: %{y:.2f}<extra></extra>",
        )
    return figure.update_layout(showlegend=True)
