"""One word's vectors through time."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
import plotly.graph_objects as go

from semchange_core.figures import theme
from semchange_core.figures.labels import DASHES, free_sides, label_line_ends
from semchange_core.figures.theme import literal, literals, new_figure, period_colours
from semchange_core.vectors.series import Trajectory

_SIDE_COLOURS = {"old": theme.EARLIER, "new": theme.LATER, "both": theme.NEUTRAL}
_LABELLED_STOPS, _LINES_A_SIDE = 8, 2


def shift_figure(word: str, shifts: pd.DataFrame, first: str, last: str) -> go.Figure:
    figure = new_figure(
        f"Shifts of “{word}”",
        "Change in cosine similarity",
        "Neighbour",
    )
    names = {"old": f"Nearest in {first}", "both": "Nearest in both", "new": f"Nearest in {last}"}
    for side, rows in shifts.groupby("side", sort=False):
        figure.add_bar(
            x=rows["shift"],
            y=literals(rows["neighbour"]),
            orientation="h",
            name=literal(names[side]),
            marker_color=_SIDE_COLOURS[side],
            customdata=rows[["first", "last"]],
            hovertemplate="%{y}: from %{customdata[0]:.2f} to %{customdata[1]:.2f}<extra></extra>",
        )
    order = literals(shifts.sort_values("shift")["neighbour"])
    return figure.update_layout(yaxis={"type": "category", "categoryarray": order}, showlegend=True)


def similarity_figure(word: str, series: pd.DataFrame) -> go.Figure:
    """The neighbours that the word left and neared most, and every added word."""
    figure = _over_time(f"Similarity of “{word}” to other words", "Cosine similarity", series, 420)
    lines = series.groupby("word", sort=False)
    shifts, kinds = lines["similarity"].last() - lines["similarity"].first(), lines["kind"].first()
    left = shifts[kinds.isin(["old", "both"])].nsmallest(_LINES_A_SIDE).index
    neared = shifts[kinds.isin(["new", "both"])].drop(left, errors="ignore").nlargest(_LINES_A_SIDE)
    for place, other in enumerate([*left, *neared.index]):
        line = {
            "width": 2,
            "color": _SIDE_COLOURS[kinds[other]],
            "dash": DASHES[place % _LINES_A_SIDE],
        }
        _add_line(figure, lines.get_group(other), "similarity", other, line)
    for place, other in enumerate(kinds.index[kinds == "added"]):
        # The first two categories are the colours of the old and the new neighbours.
        line = {
            "color": theme.CATEGORIES[2 + place % 3],
            "dash": DASHES[place // 3 % 3],
            "width": 3,
        }
        _add_line(figure, lines.get_group(other), "similarity", other, line)
    return label_line_ends(figure)


def distance_figure(word: str, distances: pd.DataFrame, first: str) -> go.Figure:
    title = f"Distance of “{word}” from its neighbours of {first}"
    figure = _over_time(title, "Mean cosine distance", distances)
    _add_line(figure, distances, "distance", "Each period", {"color": theme.NEUTRAL, "dash": "dot"})
    average = {"color": theme.MAIN, "width": 3}
    _add_line(figure, distances, "moving_average", "Average of three periods", average)
    return figure


def self_similarity_figure(word: str, series: pd.DataFrame, reference: str) -> go.Figure:
    title = f"Similarity of “{word}” to itself in {reference}"
    figure = _over_time(title, "Cosine similarity", series)
    kinds = dict(list(series.groupby("kind")))
    for place, (stable, rows) in enumerate(series[series["kind"] == "stable"].groupby("word")):
        figure.add_scatter(
            x=literals(rows["period"]),
            y=rows["similarity"],
            mode="lines",
            line={"color": theme.CATEGORIES[2], "width": 1},
            opacity=0.5,
            name="The most stable words",
            legendgroup="stable",
            showlegend=not place,
            meta=literal(stable),
            hovertemplate="%{meta}: %{y:.2f}<extra></extra>",
        )
    mean = {"color": theme.NEUTRAL, "dash": "dash"}
    _add_line(figure, kinds["mean"], "similarity", "Mean of all words", mean)
    _add_line(figure, kinds["word"], "similarity", word, {"color": theme.LATER, "width": 3})
    return figure


def trajectory_figure(word: str, path: Trajectory, periods: Sequence[str]) -> go.Figure:
    figure = new_figure(
        f"The path of “{word}” ({path.shown:.0%} of the variance is shown)",
        "First principal component",
        "Second principal component",
        height=600,
        min_width=theme.LABELLED_WIDTH,
    )
    colours = dict(zip(periods, period_colours(periods), strict=False))
    points = _labelled(path.points)
    for is_neighbour, rows in points.groupby("is_neighbour"):
        figure.add_scatter(
            x=rows["x"],
            y=rows["y"],
            mode="markers+text" if is_neighbour else "lines+markers+text",
            text=literals(rows["label"]),
            textposition=rows["side"].tolist(),
            textfont={"weight": "normal" if is_neighbour else "bold"},
            line={"color": theme.NEUTRAL, "width": 1.5},
            marker={
                "color": [colours[period] for period in rows["period"]],
                "symbol": "diamond" if is_neighbour else "circle",
                "size": 8 if is_neighbour else 12,
            },
            name="A neighbour, coloured by its period" if is_neighbour else literal(word),
            hovertext=literals(rows["word"] + " in " + rows["period"]),
            hoverinfo="text",
            cliponaxis=False,
        )
    plain = {"zeroline": False, "showgrid": False}
    return figure.update_layout(xaxis=plain, yaxis={"scaleanchor": "x", **plain})


def _labelled(points: pd.DataFrame) -> pd.DataFrame:
    """The ends of the path are labelled first, then the neighbours, then the other periods."""
    labels = points["word"].where(points["is_neighbour"], points["period"])
    stops = int((~points["is_neighbour"]).sum())
    between = range(1, stops - 1, -(-stops // _LABELLED_STOPS))
    order = [0, *range(stops - 1, len(points)), *between]
    sides = pd.Series(free_sides(points[["x", "y"]].to_numpy(), labels.tolist(), order))
    return points.assign(label=labels.where(sides.notna(), ""), side=sides.fillna("top center"))


def _over_time(title: str, y: str, rows: pd.DataFrame, height: int = 380) -> go.Figure:
    return new_figure(title, "Period", y, height, list(rows["period"].unique()))


def _add_line(
    figure: go.Figure,
    rows: pd.DataFrame,
    column: str,
    name: str,
    line: dict[str, Any],
) -> None:
    figure.add_scatter(
        x=literals(rows["period"]),
        y=rows[column],
        mode="lines+markers",
        name=literal(name),
        line=line,
        marker_size=7 if len(rows) < 30 else 4,
        hovertemplate="%{fullData.name}, %{x}: %{y:.2f}<extra></extra>",
    )
