"""μ-rank: against k, by step and by method."""

import pandas as pd
import plotly.graph_objects as go

from semchange_core.figures.theme import BAND, CATEGORIES, MAIN, NEUTRAL, literals, new_figure
from semchange_core.study.vectors.bench_answer import METHOD_NAMES, BenchResult, label_of
from semchange_core.vectors.bench.experiments import TRAINING_WORDS
from semchange_core.vectors.bench.mu_rank import CHANCE

_MU_RANK = "μ-rank (%, lower is better)"
_COLOURS = {
    "diachronic-anchors": MAIN,
    "anchors": CATEGORIES[1],
    "procrustes": CATEGORIES[2],
    TRAINING_WORDS: CATEGORIES[3],
    "continuous": CATEGORIES[3],
}
_HOVER = "%{fullData.name}, %{x}: %{y:.1f}<extra></extra>"
_CHANCE_LINE = {"color": NEUTRAL, "dash": "dot", "width": 1.5}


def k_figure(table: pd.DataFrame, title: str = "μ-rank against k") -> go.Figure:
    """A curve for each anchor method, and a level line for each method that has no k."""
    ks = list(table["k"].dropna().unique())
    figure = new_figure(title, "k, the share of words that are anchors", _MU_RANK, periods=ks)
    for method, rows in table.groupby("method", sort=False):
        level = rows["k"].isna().all()
        figure.add_scatter(
            x=ks,
            y=rows["mu_rank"].tolist() * (len(ks) if level else 1),
            mode="lines" if level else "lines+markers",
            line={"color": _COLOURS[method], "dash": "dash" if level else "solid"},
            name=METHOD_NAMES[method],
            hovertemplate=_HOVER,
        )
    return figure


def slider_figure(result: BenchResult, method: str, k: str) -> go.Figure:
    """`k_figure` with the chance line, one method's interval, and a ring at the chosen k."""
    figure, own = k_figure(result.table), result.table[result.table["method"] == method]
    ks, here = own["k"].tolist(), own[own["k"] == k]
    figure.add_scatter(
        x=ks + ks[::-1],
        y=[*own["low"], *own["high"][::-1]],
        mode="none",
        fill="toself",
        fillcolor=BAND,
        name=f"95% interval ({METHOD_NAMES[method].lower()})",
        hoverinfo="skip",
    )
    figure.add_scatter(x=ks, y=[CHANCE] * len(ks), mode="lines", line=_CHANCE_LINE, name="Chance")
    ring = {"symbol": "circle-open", "size": 18, "color": _COLOURS[method], "line_width": 3}
    return figure.add_scatter(x=[k], y=here["mu_rank"], mode="markers", marker=ring, name="Your k")


def methods_figure(result: BenchResult) -> go.Figure:
    table = result.table
    figure = new_figure(
        "The methods on the same words, with 95% intervals", _MU_RANK, "Method", 460
    )
    labels = list(map(label_of, table["method"], table["protocol"]))
    series = [
        ("From each period to the next", ("mu_rank", "low", "high"), MAIN),
        (
            "In the ranking over all periods",
            ("overall", "overall_low", "overall_high"),
            CATEGORIES[1],
        ),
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
        marker_color=MAIN,
        hovertemplate=hover,
    )
    return figure.update_layout(yaxis_range=[0, 100])


def _step_labels(steps: pd.Series) -> list[str]:
    """On two lines, while there is room for them side by side."""
    return [step.replace(" → ", " →<br>" if len(steps) < 16 else " → ") for step in literals(steps)]
