"""The Anchors page's evaluation: μ-rank and the paper's experiments."""

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from semchange_core.figures import bench as figures
from semchange_core.study.vectors.anchors import Anchoring
from semchange_core.study.vectors.bench_answer import label_of
from semchange_core.ui.shared import address, show

_OVERLAP = "Anchor overlap"
_NUMBERS = {
    "overall": "μ-rank",
    "overall_low": "From",
    "overall_high": "To",
    "mu_rank": "Step by step",
    "spearman": "Spearman",
}


def against_k(anchoring: Anchoring, headline: DeltaGenerator, small_print: DeltaGenerator) -> None:
    """`headline` is by the slider, so that the μ-rank is seen to move with it."""
    result, asked = anchoring.against_k(), anchoring.asked
    with headline:
        show.sentence(result.summary, "plain")
    if not asked.anchors:
        show.chart(figures.slider_figure(result, asked.method, asked.k), result.table, "mu-rank")
    meaning = "μ-rank is how far down the ranking the changed words stand on average, in per cent."
    with small_print:
        show.sentence(" ".join([meaning, *result.notes]), "note")


def experiments(anchoring: Anchoring, has_known: bool) -> None:
    views = {
        "Methods side by side": _side_by_side,
        "Experiment 1": _experiment_1,
        "Experiment 2": _experiment_2,
        _OVERLAP: _overlap,
    }
    view = st.pills("Show", views, **address.linked("bench", address.chosen("bench", list(views))))
    if view and (has_known or view == _OVERLAP):
        views[view](anchoring)
    elif view:
        st.info("This needs words that are known to have changed. Choose them above.")


def _overlap(anchoring: Anchoring) -> None:
    overlap = anchoring.overlap()
    show.sentence(overlap.summary, "plain")
    _overlap_chart(overlap.table)


def _side_by_side(anchoring: Anchoring) -> None:
    result = anchoring.evaluate()
    show.sentence(result.summary)
    show.chart(figures.methods_figure(result), result.table, "methods")
    shown = result.table[["method", "protocol", "k", *_NUMBERS]].dropna(axis="columns", how="all")
    columns = {
        name: st.column_config.NumberColumn(label, format="%.2f" if name == "spearman" else "%.1f")
        for name, label in _NUMBERS.items()
    }
    named = shown.assign(method=shown["method"].map(label_of))
    show.table(named, "methods-table", columns | {"k": "k"}, whole=result.table)
    show.notes(result.notes)


def _experiment_1(anchoring: Anchoring) -> None:
    show.sentence(
        "Experiment 1 of Tsakalidis et al. (2019), their Figure 6. The changed words and a random "
        "sample of others are set aside; anchors are chosen from the rest, the training words; and "
        "only the words set aside are ranked.",
        "note",
    )
    result = anchoring.evaluate(1)
    show.sentence(result.summary)
    with st.container(horizontal=True):
        for share, rows in result.table.groupby("evaluation_share"):
            with st.container(width=400):
                figure = figures.k_figure(rows, f"{share}% of the words set aside")
                show.chart(figure, rows, f"experiment-1-{share}")
    show.notes(result.notes)


def _experiment_2(anchoring: Anchoring) -> None:
    show.sentence(
        "Experiment 2 of Tsakalidis et al. (2019), their Figure 7: all common words are ranked, "
        "step by step, at your k. The paper uses the best k of Experiment 1.",
        "note",
    )
    result = anchoring.evaluate(2)
    show.sentence(result.summary)
    show.chart(figures.steps_figure(result.table), result.table, "experiment-2")
    _overlap_chart(result.details["overlap"])
    show.notes(result.notes)


def _overlap_chart(overlap: pd.DataFrame) -> None:
    show.chart(figures.overlap_figure(overlap), overlap, "anchor-overlap")
