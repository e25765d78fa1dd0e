"""The Anchors page's evaluation: known change, μ-rank and the paper's experiments."""

from contextlib import suppress
from dataclasses import replace

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from semchange_core.errors import SemchangeError
from semchange_core.figures import bench as figures
from semchange_core.storage.queue import NotReadyError
from semchange_core.study.folder import StudyFolder
from semchange_core.study.vectors import bench, bench_answer, store
from semchange_core.study.vectors.bench import Known
from semchange_core.study.vectors.bench_answer import BenchResult
from semchange_core.ui.shared import show, waiting
from semchange_core.vectors.options import VectorOptions

_PLANTED, _UPLOADED = "Planted change", "My own labels"
_OVERLAP = "Anchor overlap"
_NUMBERS = {
    "mu_rank": "μ-rank",
    "low": "From",
    "high": "To",
    "overall": "μ-rank overall",
    "spearman": "Spearman",
}


def show_bench(folder: StudyFolder, asked: VectorOptions, headline: DeltaGenerator) -> None:
    """`headline` is by the slider, so that the μ-rank is seen to move with it."""
    show.sentence(
        "μ-rank is how far down the ranking the words known to have changed stand on average, in "
        "per cent: 0 is the top, and 50 is chance. It is taken from each period to the next.",
        "note",
    )
    known = _known(folder)
    if known:
        with headline, suppress(NotReadyError, SemchangeError):  # the section below shows those
            summary = bench_answer.against_k(folder, known, asked).summary
            show.sentence(summary, "plain")
    views = {
        "μ-rank against k": _against_k,
        "Methods side by side": _side_by_side,
        "Experiment 1": _experiment_1,
        "Experiment 2": _experiment_2,
    }
    view = st.pills(
        "Show",
        [*views, _OVERLAP],
        default=next(iter(views)),
        required=True,
        key="bench",
        bind="query-params",
    )
    with waiting.section():
        if view == _OVERLAP:
            overlap = bench.overlap(folder, Known(), replace(asked, anchors=()))
            show.sentence(overlap.summary, "plain")
            _overlap_chart(overlap.table)
        elif known:
            views[view](folder, known, asked)
        else:
            st.info("This needs words that are known to have changed. Choose them above.")


def _known(folder: StudyFolder) -> Known | None:
    own = "The demo's model-labelled list" if folder.has_texts else "The imported labels"
    has_own = bench.own_labels_file(folder) is not None
    source = st.radio(
        "Known change",
        [own] * has_own + [_PLANTED] * folder.has_texts + [_UPLOADED],
        index=0 if has_own else None,
        key="known",
        bind="query-params",
        horizontal=True,
        help="Planting makes a change in a shuffled copy of your texts and trains vectors on it, "
        "which takes about as long as the build did. It needs texts, not only vectors.",
    )
    if source == _PLANTED:
        words = st.selectbox(
            "Words to plant", [4, 10, 20, 60, 200], 3, key="plant", bind="query-params", width=200
        )
        return Known(plant=words)
    if source == _UPLOADED:
        file = st.file_uploader(
            "A changed word on each line, or a word and then change, static or a score",
            key="labels_file",
            max_upload_size=20,
        )
        return Known(bench.read_labels(folder, file.getvalue(), file.name)) if file else None
    return Known() if source else None


def _against_k(folder: StudyFolder, known: Known, asked: VectorOptions) -> None:
    result = bench_answer.against_k(folder, known, asked)
    show.sentence(result.summary)
    if not asked.anchors:
        show.chart(figures.slider_figure(result, asked.method, asked.k), result.table, "mu-rank")
    _notes(result)


def _side_by_side(folder: StudyFolder, known: Known, asked: VectorOptions) -> None:
    result = bench_answer.side_by_side(folder, known, asked, store.protocols(folder))
    show.sentence(result.summary)
    show.chart(figures.methods_figure(result), result.table, "methods")
    shown = result.table[["method", "protocol", "k", *_NUMBERS]].dropna(axis="columns", how="all")
    columns = {
        name: st.column_config.NumberColumn(label, format="%.2f" if name == "spearman" else "%.1f")
        for name, label in _NUMBERS.items()
    }
    named = shown.assign(method=shown["method"].map(bench_answer.label_of))
    show.table(named, "methods-table", columns | {"k": "k"}, whole=result.table)
    _notes(result)


def _experiment_1(folder: StudyFolder, known: Known, asked: VectorOptions) -> None:
    show.sentence(
        "Experiment 1 of Tsakalidis et al. (2019), their Figure 6. The changed words and a random "
        "sample of others are set aside; anchors are chosen from the rest, the training words; and "
        "only the words set aside are ranked.",
        "note",
    )
    result = bench_answer.experiment_1(folder, known, asked)
    show.sentence(result.summary)
    with st.container(horizontal=True):
        for share, rows in result.table.groupby("evaluation_share"):
            with st.container(width=400):
                figure = figures.k_figure(rows, f"{share}% of the words set aside")
                show.chart(figure, rows, f"experiment-1-{share}")
    _notes(result)


def _experiment_2(folder: StudyFolder, known: Known, asked: VectorOptions) -> None:
    show.sentence(
        "Experiment 2 of Tsakalidis et al. (2019), their Figure 7: all words are ranked, at your "
        "k. The paper uses the best k of Experiment 1.",
        "note",
    )
    result = bench_answer.experiment_2(folder, known, asked)
    show.sentence(result.summary)
    show.chart(figures.steps_figure(result.table), result.table, "experiment-2")
    _overlap_chart(result.details["overlap"])
    _notes(result)


def _overlap_chart(overlap: pd.DataFrame) -> None:
    show.chart(figures.overlap_figure(overlap), overlap, "anchor-overlap")


def _notes(result: BenchResult) -> None:
    for note in result.notes:
        show.sentence(note, "note")
