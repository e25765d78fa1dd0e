"""How much text there is, and when."""

from collections.abc import Sequence

import pandas as pd
import plotly.graph_objects as go

from semchange_core.corpus.inspection import Timeline
from semchange_core.figures.theme import NEUTRAL, literal, literals, new_figure, period_colours


def timeline_figure(
    timeline: Timeline, periods: Sequence[str], edges: Sequence[int] = ()
) -> go.Figure:
    width, bars = timeline.width, timeline.bars
    unit = "a month" if width < 1 else "a year" if width == 1 else f"per {width} years"
    across = "Year (negative is BC)" if bars["year"].min() < 0 else "Year"
    figure = new_figure("Text over time, coloured by period", across, f"Words {unit}")
    for period, colour in zip(periods, period_colours(periods), strict=False):
        own = bars[bars["period"] == period]
        figure.add_bar(
            x=own["year"],
            y=own["words"],
            offset=0,
            width=0.9 * width,
            name=literal(period),
            marker_color=colour,
            customdata=own["year"] // 1,
            hovertemplate="%{customdata}: %{y:,} words",
        )
    line = {"color": NEUTRAL, "dash": "dot", "width": 1}
    marks = {"type": "line", "yref": "paper", "y0": 0, "y1": 1, "line": line}
    return figure.update_layout(
        barmode="stack",
        legend_traceorder="normal",
        shapes=[{"x0": edge, "x1": edge, **marks} for edge in edges],
        xaxis={
            "tickformat": "d",
            "dtick": 1 if bars["year"].max() - bars["year"].min() < 11 else None,
        },
    )


def period_figure(sizes: pd.DataFrame) -> go.Figure:
    periods = sizes["period"].tolist()
    return new_figure("Text in each period", "Period", "Words", periods=periods).add_bar(
        x=literals(periods),
        y=sizes["words"],
        marker_color=period_colours(periods),
        hovertemplate="%{x}: %{y:,} words<extra></extra>",
    )
