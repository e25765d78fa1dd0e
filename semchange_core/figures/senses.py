"""The shares of a term's senses over time."""

from itertools import cycle

import pandas as pd
import plotly.graph_objects as go

from semchange_core.figures.theme import CATEGORIES, NEUTRAL, literal, literals, new_figure

_MANY = 0.15  # unclear uses, which are in no share
_HOVER = (
    "%{y:.0%} (%{customdata[0]:.0%} to %{customdata[1]:.0%})<br>"
    "%{customdata[2]:,} uses read, %{customdata[3]:,} unclear, %{customdata[4]:,} checked"
    "<extra></extra>"
)


def shares_figure(word: str, shares: pd.DataFrame) -> go.Figure:
    """A trace for each sense, in the order of the table."""
    periods = shares.drop_duplicates("period")
    senses = shares.groupby("sense", sort=False)
    figure = new_figure(
        f"The senses of “{word}”",
        "",
        "Share of uses, with 95% interval",
        420 + 10 * len(senses),
        list(periods["period"]),
    )
    for (sense, own), colour in zip(senses, cycle(CATEGORIES)):
        figure.add_bar(
            x=literals(own["period"]),
            y=own["share"],
            name=literal(sense),
            marker_color=colour,
            error_y={
                "array": own["high"] - own["share"],
                "arrayminus": own["share"] - own["low"],
                "color": NEUTRAL,
                "thickness": 1.5,
                "width": 2,
            },
            customdata=own[["low", "high", "n", "unclear", "checked"]],
            hovertemplate=_HOVER,
            unselected={"marker": {"opacity": 0.6}},
        )
    ticks = [
        f"{literal(row.period)}<br>n = {row.n:,}{' ✓' * bool(row.checked)}"
        + f"<br>{row.unclear:,} unclear" * (row.unclear > _MANY * row.n and not row.checked)
        for row in periods.itertuples()
    ]
    step = -(-len(ticks) // 16)
    figure.update_xaxes(autotickangles=[0, -90], tickfont_size=11)  # two lines cannot slant
    return figure.update_layout(
        showlegend=True,
        dragmode=False,
        xaxis={"tickvals": literals(periods["period"])[::step], "ticktext": ticks[::step]},
        yaxis={"tickformat": ".0%", "range": [0, 1.02]},
    )
