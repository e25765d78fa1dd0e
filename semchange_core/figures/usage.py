"""Counts and places over time, with their intervals. A point's first customdata is its row."""

from collections.abc import Sequence
from itertools import cycle

import pandas as pd
import plotly.graph_objects as go

from semchange_core.figures import theme
from semchange_core.figures.theme import literal, literals, new_figure
from semchange_core.usage import wording

# These tell the lines apart in black and white too.
_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "x")
_DASHES = ("solid", "dash", "dot", "dashdot")
_TALLEST = 2.5  # times the largest value; an interval on two authors would flatten the rest


def frequency_figure(
    rows: pd.DataFrame, series: str, periods: Sequence[str], source: str
) -> go.Figure:
    """`rows` are those of `Comparison.frequency`, with a line for each value of `series`."""
    figure = _over_time(rows, "per_million", series, periods, f"Frequency{_of(rows)}", ",.3~r")
    highest = rows["per_million"].max()
    top = min(rows[["high", "per_million"]].max(axis=None), _TALLEST * highest or float("inf"))
    title = _with_intervals("Uses per million words", rows, source, rows["high"] > 1.04 * top)
    return figure.update_layout(
        yaxis={"title": {"text": title}, "range": [-0.04 * top, 1.04 * top]}
    )


def axis_figure(
    rows: pd.DataFrame, series: str, periods: Sequence[str], source: str, ends: Sequence[str]
) -> go.Figure:
    figure = _over_time(rows, "position", series, periods, f"Place{_of(rows)} on the axis", ".2f")
    farthest = rows["position"].abs().max()
    reach = 1.25 * min(rows[["low", "high", "position"]].abs().max(axis=None), _TALLEST * farthest)
    poles = [
        {
            "text": literal(f"{arrow} {end[:45]}{'…' * (len(end) > 45)}"),
            "x": 0,
            "y": y,
            "xref": "paper",
            "yref": "paper",
            "showarrow": False,
        }
        for y, (arrow, end) in enumerate(zip("↓↑", ends, strict=True))
    ]
    title = _with_intervals("SDs from the ordinary word", rows, source, _beyond(rows, reach))
    return figure.update_layout(
        yaxis={"title": {"text": title}, "range": [-reach, reach], "zerolinecolor": theme.NEUTRAL},
        annotations=poles,
    )


def keywords_figure(rows: pd.DataFrame, first: str, second: str, source: str) -> go.Figure:
    rows = rows.sort_values("log_ratio")
    figure = new_figure(
        f"Keywords of {first} against {second}", "", "Word", height=180 + 22 * len(rows)
    )
    reach = 1.5 * rows["log_ratio"].abs().max()
    for name, colour, symbol in ((first, theme.EARLIER, "circle"), (second, theme.LATER, "square")):
        own = rows[rows["key_in"] == name]
        figure.add_scatter(
            x=own["log_ratio"],
            y=literals(own["word"]),
            name=literal(name),
            mode="markers",
            marker={"color": colour, "size": 9, "symbol": symbol},
            error_x=_bars(own["log_ratio"], own["low"].clip(-reach), own["high"].clip(None, reach)),
            customdata=own[["uses", "uses_other"]].reset_index().to_numpy().tolist(),
            hovertemplate="%{y}: %{customdata[1]:,} uses against %{customdata[2]:,}<extra></extra>",
        )
    return figure.update_layout(
        xaxis={
            "title": {"text": _with_intervals("log₂ ratio", rows, source, _beyond(rows, reach))},
            "range": [-reach, reach],
            "zeroline": True,
            "zerolinecolor": theme.NEUTRAL,
        },
        yaxis={"type": "category", "categoryarray": literals(rows["word"]), "dtick": 1},
    )


def _over_time(
    rows: pd.DataFrame, value: str, series: str, periods: Sequence[str], title: str, digits: str
) -> go.Figure:
    lines = rows.rename_axis("row").reset_index().groupby(series, sort=False)
    figure = new_figure(title, "Period", "", 400 + 12 * len(lines), periods)
    styles = zip(cycle(theme.CATEGORIES), cycle(_SYMBOLS), cycle(_DASHES))
    for (name, own), (colour, symbol, dash) in zip(lines, styles, strict=False):
        own = own.set_index("period").reindex(periods)  # a period with no row stays a gap
        interval = f" (%{{customdata[3]:{digits}}} to %{{customdata[4]:{digits}}})"
        figure.add_scatter(
            x=literals(periods),
            y=own[value],
            name=literal(f"{name} (n = {own['uses'].sum():,.0f})"),
            mode="lines+markers",
            offsetgroup=str(name),
            line={"color": colour, "dash": dash},
            marker={"symbol": symbol, "size": 9},
            error_y=_bars(own[value], own["low"], own["high"]),
            customdata=own[["row", "uses", "sources", "low", "high"]].to_numpy(float).tolist(),
            hovertemplate=f"%{{x}}: %{{y:{digits}}}{interval * bool(own['low'].notna().any())}<br>"
            "%{customdata[1]:,} uses, %{customdata[2]:,} sources<extra></extra>",
        )
    return figure.update_layout(showlegend=True, scattermode="group", scattergap=0.7)


def _bars(values: pd.Series, low: pd.Series, high: pd.Series) -> dict[str, object]:
    return {"array": high - values, "arrayminus": values - low, "width": 0, "thickness": 1.2}


def _of(rows: pd.DataFrame) -> str:
    names = rows["term"].unique()
    return f" of “{names[0]}”" if len(names) == 1 else ""


def _beyond(rows: pd.DataFrame, reach: float) -> pd.Series:
    return (rows["low"] < -reach) | (rows["high"] > reach)


def _with_intervals(title: str, rows: pd.DataFrame, source: str, cut: pd.Series) -> str:
    """A saved figure has to say all this by itself."""
    if rows["low"].isna().all():
        return title
    return f"{title}<br>{wording.intervals(source)}{',<br>cut at the edge' * bool(cut.any())}"
