"""Figures of a dated text and of a classifier's test."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from semchange_core.dating.answer import Answer, percent
from semchange_core.dating.evaluation.classification import by_row
from semchange_core.dating.evaluation.result import Evaluation
from semchange_core.dating.models.catalogue import MODELS
from semchange_core.figures import theme
from semchange_core.figures.theme import literal, literals, new_figure, period_colours

MOST_LABELLED = 12  # periods; more leave no room for a number in each bar or cell
_SHARE = {"range": [0, 1.08], "tickformat": ".0%"}
_REFERENCE = {"color": theme.NEUTRAL, "dash": "dash", "width": 1}


def probabilities(answer: Answer) -> go.Figure:
    periods, values = list(answer.probabilities), list(answer.probabilities.values())
    labels = [f"{periods[0]} or earlier", *periods[1:-1], f"{periods[-1]} or later"]
    figure = new_figure("Probability of each period", "Period", "Probability", 380, labels)
    figure.add_bar(
        x=literals(labels),
        y=values,
        marker_color=period_colours(periods),
        text=[percent(value).replace("under ", "&lt;") for value in values],
        cliponaxis=False,
        textposition="outside" if len(periods) <= MOST_LABELLED else "none",
        hovertemplate="%{x}: %{text}<extra></extra>",
    )
    return figure.update_yaxes(range=[0, 1.15 * max(values)], tickformat=".0%")


def along(answer: Answer) -> go.Figure:
    periods, stretches = list(answer.probabilities), answer.along.drop_duplicates("first_word")
    figure = new_figure("How the estimate moves along the text", "Words from the start", "Period")
    figure.add_heatmap(
        x=[0, *stretches["last_word"]],
        y=literals(periods),
        z=answer.along["probability"].to_numpy().reshape(-1, len(periods)).T,
        hovertemplate="Near word %{x:,.0f}: %{y}, %{z:.0%}<extra></extra>",
        **_heat("Probability", float(answer.along["probability"].max())),
    )
    return figure.update_yaxes(type="category", showgrid=False).update_xaxes(showgrid=False)


def confusion(evaluation: Evaluation, shares: bool = False) -> go.Figure:
    """Colour always shows the share of the row. A click on a cell gives its place in the matrix."""
    labels, rows = literals(evaluation.periods), by_row(evaluation.confusion)
    count = len(labels)
    title = "Confusion matrix, " + ("as shares of each row" if shares else "in counts")
    height = min(260 + 30 * count, 720)
    figure = new_figure(
        title, "The model's answer", "True period", height, min_width=theme.MATRIX_WIDTH
    )
    cells = np.nan_to_num(rows) if shares else evaluation.confusion
    numbers = np.vectorize(("{:.0%}" if shares else "{:,}").format)(cells)
    figure.add_heatmap(
        z=rows,
        hoverinfo="skip",
        showscale=count > MOST_LABELLED,
        **({"text": numbers, "texttemplate": "%{text}"} if count <= MOST_LABELLED else {}),
        **_heat("Share of row", 1 if count <= MOST_LABELLED else np.nanmax(rows)),
    )
    # Heatmap cells cannot be selected, so an unseen bar covers each.
    written, dated = np.divmod(np.arange(count**2), count)
    figure.add_bar(
        x=dated,
        base=written - 0.5,
        y=np.ones(count**2),
        width=1,
        hovertext=[
            f"Written in {labels[row]}, dated to {labels[column]}: {numbers[row, column]}"
            for row, column in zip(written, dated, strict=True)
        ],
        hoverinfo="text",
        marker={"color": "rgba(0,0,0,0)", "line_width": 0},
        selected={"marker": {"color": theme.LATER, "opacity": 0.45}},
    )
    named = slice(None, None, 1 + count // 16)
    ticks = {"tickvals": list(range(count))[named], "ticktext": labels[named]}
    ticks |= {"showgrid": False, "zeroline": False, "fixedrange": True}
    figure.update_layout(barmode="overlay", hovermode="closest", showlegend=False)
    figure.update_xaxes(range=[-0.5, count - 0.5], **ticks)
    return figure.update_yaxes(range=[count - 0.5, -0.5], **ticks)


def reliability(evaluation: Evaluation) -> go.Figure:
    table = evaluation.reliability
    figure = new_figure("Reliability", "Probability that the model gave", "Share that was right")
    figure.add_scatter(x=[0, 1], y=[0, 1], mode="lines", line=_REFERENCE, name="Perfect")
    figure.add_scatter(
        x=table["confidence"],
        y=table["share_right"],
        customdata=table["passages"],
        mode="lines+markers",
        line_color=theme.MAIN,
        marker_size=5 + 15 * np.sqrt(table["passages"] / table["passages"].max()),
        name="This model (larger points hold more paragraphs)",
        hovertemplate="Said %{x:.0%}, right %{y:.0%} (%{customdata:,} passages)<extra></extra>",
    )
    return figure.update_xaxes(**_SHARE).update_yaxes(**_SHARE)


def comparison(evaluations: Sequence[Evaluation]) -> go.Figure:
    """Macro-F1 with its 95% interval: a row for each model and a colour for each split."""
    models = list(dict.fromkeys(evaluation.model for evaluation in evaluations))
    figure = new_figure(
        "Models side by side", "Macro-F1, with its 95% interval", "Model", 190 + 36 * len(models)
    )
    for place, split in enumerate(dict.fromkeys(one.split for one in evaluations)):
        tested = [one for one in evaluations if one.split == split]
        f1, low, high = np.array(
            [[one.scores[name] for name in ("f1", "f1_low", "f1_high")] for one in tested]
        ).T
        figure.add_scatter(
            x=f1,
            y=[MODELS[one.model].title for one in tested],
            error_x={"array": high - f1, "arrayminus": f1 - low},
            mode="markers",
            marker={
                "size": 10,
                "color": theme.CATEGORIES[place % len(theme.CATEGORIES)],
                "symbol": place,
            },
            name=literal(f"Held out: {split}"),
            hovertemplate="%{y}: %{x:.3f}",
        )
    figure.update_layout(showlegend=True).update_xaxes(range=[0, 1.02])
    return figure.update_yaxes(type="category", range=[len(models) - 0.5, -0.5])


def learning_curve(evaluation: Evaluation) -> go.Figure:
    curve = pd.DataFrame(evaluation.curve)
    figure = new_figure("Learning curve", "Epoch (a pass over the training text)", "Value", 320)
    for column, name in (("accuracy", "Accuracy on validation text"), ("loss", "Training loss")):
        figure.add_scatter(x=curve["epoch"], y=curve[column], mode="lines+markers", name=name)
    return figure.update_xaxes(dtick=1 + len(curve) // 15).update_yaxes(rangemode="tozero")


def _heat(title: str, most: float) -> dict[str, object]:
    bar = {"title": {"text": title, "side": "right"}, "tickformat": ".0%", "thickness": 12}
    return {"colorscale": "Blues", "zmin": 0, "zmax": most, "colorbar": bar}
