"""The ranking, and the evidence for one word."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from semchange_core.change.ranking import Ranking
from semchange_core.figures.theme import BAND, EARLIER, LATER, MAIN, NEUTRAL, literals, new_figure


def ranking_figure(ranking: Ranking, count: int) -> go.Figure:
    rows = ranking.shown[:count]
    intervals = "low" in rows and rows["low"].notna().any()
    figure = new_figure(
        f"The highest scores{' between ' * bool(ranking.groups)}{' and '.join(ranking.groups)}",
        "Score, with its 95% interval" if intervals else "Score",
        "Word",
        height=140 + 22 * len(rows),
    )
    bars = {}
    if intervals:
        up, down = rows["high"] - rows["score"], (rows["score"] - rows["low"]).clip(0)
        bars = {"array": up, "arrayminus": down, "width": 0, "thickness": 1.5}
    figure.add_scatter(
        x=rows["score"],
        y=literals(rows["word"]),
        mode="markers",
        marker={"color": MAIN, "size": 10},
        error_x=bars,
        customdata=[[row] for row in rows.index],
        hovertemplate="%{y}: %{x:.2f}<extra></extra>",
    )
    if ranking.typical is not None:
        _mark(figure, max(ranking.typical, 0), "typical word")
    return figure.update_layout(
        xaxis={"rangemode": "tozero"},
        yaxis={"type": "category", "range": [len(rows) - 0.5, -0.5], "dtick": 1},
    )


def course_figure(
    word: str, course: pd.DataFrame, onset: str | None, groups: tuple[str, ...] = ()
) -> go.Figure:
    periods = list(course["period"])
    title, measure = f"How “{word}” moved over time", "Old use (0) to new use (1)"
    if groups:
        title, measure = f"“{word}” in {' and '.join(groups)}", "Gap between the groups"
    figure = new_figure(title, "Period", measure, 340, periods)
    # One band for each run of periods with uses, so that a gap stays a gap.
    for _, run in course.dropna().groupby(course["position"].isna().cumsum()):
        across = literals(run["period"])
        figure.add_scatter(
            x=across + across[::-1],
            y=np.concatenate([run["high"], run["low"][::-1]]),
            mode="lines",
            fill="toself",
            fillcolor=BAND,
            line={"color": BAND, "width": 0 if len(run) > 1 else 12},
            hoverinfo="skip",
        )
    figure.add_scatter(
        x=literals(periods),
        y=course["position"],
        mode="lines+markers",
        line={"color": MAIN},
        marker={"size": 9},
        customdata=[[row] for row in course.index],
        hovertemplate="%{x}: %{y:.2f}<extra></extra>",
    )
    if onset is not None:
        _mark(figure, periods.index(onset) - 0.5, "onset")
    return figure.update_layout(showlegend=False)


def company_figure(word: str, company: pd.DataFrame, groups: tuple[str, ...] = ()) -> go.Figure:
    figure = new_figure(
        f"The company that “{word}” {'keeps in each group' if groups else 'lost and gained'}",
        "Share of its uses with this word nearby",
        "Context word",
        height=170 + 24 * len(company),
    )
    names = literals(groups) or ["Old use", "New use"]
    for column, name, colour in zip(
        ("share_old", "share_new"), names, (EARLIER, LATER), strict=True
    ):
        figure.add_bar(
            x=company[column],
            y=literals(company["word"]),
            orientation="h",
            name=name,
            marker_color=colour,
            customdata=[[row] for row in company.index],
            hovertemplate="%{y}: %{x:.0%}",
        )
    return figure.update_layout(
        xaxis={"tickformat": ".0%"}, yaxis={"type": "category", "autorange": "reversed", "dtick": 1}
    )


def _mark(figure: go.Figure, x: float, label: str) -> None:
    # add_vline does the same, many times slower.
    line = {"color": NEUTRAL, "dash": "dash", "width": 1.5}
    figure.update_layout(
        shapes=[
            {"type": "line", "x0": x, "x1": x, "y0": 0, "y1": 1, "yref": "paper", "line": line}
        ],
        annotations=[
            {
                "text": label,
                "x": x,
                "y": 1,
                "yref": "paper",
                "yanchor": "bottom",
                "showarrow": False,
            }
        ],
    )
