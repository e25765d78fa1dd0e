"""How far apart the periods lie."""

from collections.abc import Sequence

import pandas as pd
import plotly.graph_objects as go

from semchange_core.figures.theme import (
    HEAT,
    NEUTRAL,
    literal,
    literals,
    new_figure,
    period_colours,
)

_GROUPS = 8  # the largest are drawn
_NUMBERED = 8  # up to this many periods, cells show their numbers


def heatmap_figure(errors: pd.DataFrame, words: str, low: float, high: float) -> go.Figure:
    """One threshold's rows of the SSE table. Heatmaps that are compared share `low` and `high`."""
    periods = list(pd.unique(pd.concat([errors["earlier"], errors["later"]])))
    half = errors.pivot(index="earlier", columns="later", values="sse").reindex(
        periods, columns=periods
    )
    least, count = errors["min_count"].iloc[0], errors["words"].iloc[0]
    title = f"{count:,} {words}" + ("" if pd.isna(least) else f" with {least:,}+ uses a period")
    figure = new_figure(
        title, "Period", "Period", 420 if len(periods) < 20 else 700, periods
    ).add_heatmap(
        x=literals(periods),
        y=literals(periods),
        z=half.fillna(half.T).to_numpy(),
        zmin=low,
        zmax=high,
        colorscale=HEAT,
        colorbar={"title": {"text": "Error"}, "thickness": 12},
        texttemplate="%{z:.2f}" if len(periods) <= _NUMBERED else "",
        hovertemplate="%{y} and %{x}: %{z:.3f}<extra></extra>",
        hoverongaps=False,
    )
    down = {"type": "category", "autorange": "reversed", "showgrid": False}
    return figure.update_layout(yaxis=down, xaxis_showgrid=False)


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
        line={"color": NEUTRAL, "dash": "dash", "width": 3},
        name="Common words, which are compared",
    )
    return figure.update_traces(hovertemplate="%{x}: %{y:,} words<extra></extra>")


def groups_figure(curves: pd.DataFrame, periods: Sequence[str]) -> go.Figure:
    figure = new_figure(
        "The largest groups of words that step together",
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
