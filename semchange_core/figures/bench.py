"""Ranks and μ-rank: against k, by step and by method."""

from itertools import cycle

import pandas as pd
import plotly.graph_objects as go

from semchange_core.figures import theme
from semchange_core.figures.labels import DASHES, label_line_ends
from semchange_core.figures.theme import literal, literals, new_figure
from semchange_core.study.vectors.bench_answer import METHOD_NAMES, BenchResult, label_of
from semchange_core.vectors.bench.experiments import TRAINING_WORDS
from semchange_core.vectors.bench.mu_rank import CHANCE

_MU_RANK = "μ-rank (%, lower is better)"
_K = "k, the share of common words that are anchors"
_MOVES = {"up": theme.LATER, "down": theme.EARLIER, "not": theme.NEUTRAL}
_COLOURS = {
    "diachronic-anchors": theme.MAIN,
    "anchors": theme.CATEGORIES[1],
    "procrustes": theme.CATEGORIES[2],
    TRAINING_WORDS: theme.CATEGORIES[3],
    "continuous": theme.CATEGORIES[3],
}
_HOVER = "%{fullData.name}, %{x}: %{y:.1f}<extra></extra>"
_CHANCE_LINE = {"color": theme.NEUTRAL, "dash": "dot", "width": 1.5}


def k_figure(
    table: pd.DataFrame, title: str = "μ-rank against k", column: str = "mu_rank"
) -> go.Figure:
    """A curve for each anchor method, and a level line for each method that has no k."""
    ks = list(table["k"].dropna().unique())
    figure = new_figure(title, _K, _MU_RANK, periods=ks)
    for method, rows in table.groupby("method", sort=False):
        level = rows["k"].isna().all()
        figure.add_scatter(
            x=ks,
            y=rows[column].tolist() * (len(ks) if level else 1),
            mode="lines" if level else "lines+markers",
            line={"color": _COLOURS[method], "dash": "dash" if level else "solid"},
            name=METHOD_NAMES[method],
            hovertemplate=_HOVER,
        )
    return figure


def slider_figure(result: BenchResult, method: str, k: str) -> go.Figure:
    """The ranking's μ-rank, with the chance line, one method's interval, and a ring at this k."""
    figure = k_figure(result.table, column="overall")
    own = result.table[result.table["method"] == method]
    ks, here = own["k"].tolist(), own[own["k"] == k]
    figure.add_scatter(
        x=ks + ks[::-1],
        y=[*own["overall_low"], *own["overall_high"][::-1]],
        mode="none",
        fill="toself",
        fillcolor=theme.BAND,
        name="95% interval",
        hoverinfo="skip",
    )
    figure.add_scatter(x=ks, y=[CHANCE] * len(ks), mode="lines", line=_CHANCE_LINE, name="Chance")
    ring = {"symbol": "circle-open", "size": 18, "color": _COLOURS[method], "line_width": 3}
    figure.add_scatter(x=[k], y=here["overall"], mode="markers", marker=ring, name="Your k")
    return figure.update_layout(yaxis_rangemode="tozero", height=420)


def courses_figure(courses: pd.DataFrame, k: str) -> go.Figure:
    """Some words' ranks at every k, with a line at this one."""
    ks = list(courses["k"].unique())
    figure = new_figure("Words that rise and fall as k moves", _K, "Rank", periods=ks)
    for moves, group in courses.groupby("moves"):
        for dash, (word, rows) in zip(cycle(DASHES), group.groupby("word")):
            figure.add_scatter(
                x=rows["k"],
                y=rows["rank"],
                mode="lines",
                line={"color": _MOVES[moves], "dash": dash},
                name=literal(word),
                hovertemplate="%{fullData.name}, %{x}: number %{y:,}<extra></extra>",
            )
    here = ks.index(k)
    figure.add_shape(type="line", x0=here, x1=here, yref="paper", y0=0, y1=1, line=_CHANCE_LINE)
    ticks = [first * 10**power for power in range(6) for first in (1, 2, 5)]
    figure.update_layout(yaxis={"type": "log", "autorange": "reversed", "tickvals": ticks})
    return label_line_ends(figure)


def methods_figure(result: BenchResult) -> go.Figure:
    table = result.table
    figure = new_figure(
        "The methods on the same words, with 95% intervals",
        _MU_RANK,
        "Method",
        460,
        min_width=theme.LABELLED_WIDTH,
    )
    labels = list(map(label_of, table["method"], table["protocol"]))
    series = [
        ("In the ranking over all periods", ("overall", "overall_low", "overall_high"), theme.MAIN),
        ("From each period to the next", ("mu_rank", "low", "high"), theme.CATEGORIES[1]),
    ]
    for name, (mean, low, high), colour in series[
        : 1 if table["mu_rank"].equals(table["overall"]) else 2
    ]:
        figure.add_scatter(
            x=table[mean],
            y=labels,
            error_x={"array": table[high] - table[mean], "arrayminus": table[mean] - table[low]},
            mode="markers",
            marker={"color": colour, "size": 9},
            orientation="h",
            name=name,
            hovertemplate="%{y}: %{x:.1f}<extra></extra>",
        )
    across = {"yref": "paper", "y0": 0, "y1": 1, "showlegend": True}
    figure.add_shape(type="line", x0=CHANCE, x1=CHANCE, line=_CHANCE_LINE, name="Chance", **across)
    return figure.update_layout(
        scattermode="group", scattergap=0.5, yaxis_autorange="reversed", xaxis_rangemode="tozero"
    )


def steps_figure(steps: pd.DataFrame) -> go.Figure:
    figure = new_figure("μ-rank from each period to the next", "Step", _MU_RANK, 440)
    for method, rows in steps.groupby("method", sort=False):
        figure.add_bar(
            x=_step_labels(rows["step"]),
            y=rows["mu_rank"],
            marker_color=_COLOURS[method],
            name=METHOD_NAMES[method],
            hovertemplate=_HOVER,
        )
    along = {"xref": "paper", "x0": 0, "x1": 1, "showlegend": True}
    return figure.add_shape(
        type="line", y0=CHANCE, y1=CHANCE, line=_CHANCE_LINE, name="Chance", **along
    )


def overlap_figure(overlap: pd.DataFrame) -> go.Figure:
    title = "Each step's anchors that are also diachronic anchors"
    figure = new_figure(title, "Step", "Share of the step's anchors (%)")
    hover = "%{x}: %{y:.0f}%<extra></extra>"
    figure.add_bar(
        x=_step_labels(overlap["step"]),
        y=overlap["diachronic"],
        marker_color=theme.MAIN,
        hovertemplate=hover,
    )
    return figure.update_layout(yaxis_range=[0, 100])


def _step_labels(steps: pd.Series) -> list[str]:
    """On two lines, while there is room for them side by side."""
    return [step.replace(" → ", " →<br>" if len(steps) < 16 else " → ") for step in literals(steps)]
