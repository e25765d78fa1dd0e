"""The parts of the Classifiers page."""

from collections.abc import Iterable
from typing import Any

import streamlit as st

from semchange_core.dating.evaluation.result import Evaluation, score_table
from semchange_core.dating.models.catalogue import DEFAULT, MODELS
from semchange_core.figures import dating as figures
from semchange_core.study.dating import Dating
from semchange_core.ui.dating import answer
from semchange_core.ui.shared import address, show, waiting
from semchange_core.ui.shared.access import read_only

_SCORES = {
    "accuracy": ("Accuracy", "The share of paragraphs given their true period."),
    "precision": ("Precision", "How often an answer is right, averaged over the periods."),
    "recall": ("Recall", "How much of a period is found, averaged over the periods."),
    "f1": ("Macro-F1", "Precision and recall in one number. Every period counts the same."),
    "ece": ("Calibration error", "The mean gap between a stated probability and the share right."),
}


def choose_model(label: str, name: str, models: Iterable[str], **options: Any) -> str:
    titles = {model: MODELS[model].title for model in models}
    return str(address.selectbox(label, name, titles, width=240, **options))


def result_or_offer(
    dating: Dating, model: str, split: str, button: str = "Train this model"
) -> Evaluation | None:
    """The model's score if it is stored or under way; otherwise a button that starts the work."""
    ready, job = dating.job_for(model, split)
    if not (ready or job.running or model == DEFAULT):
        title = MODELS[model].title
        if read_only():
            st.info(f"{title} has no stored score, and a read-only dashboard trains nothing.")
            return None
        offer = st.empty()
        with offer.container():
            if job.failure:
                st.warning(show.literal(job.failure))
            takes = "minutes to an hour" if MODELS[model].slow else "seconds to a few minutes"
            show.sentence(
                f"{title} has not been trained with this test yet. That takes {takes}, in the "
                "background, and you can leave the page meanwhile.",
                "plain",
            )
            if not st.button(button, type="primary"):
                return None
        offer.empty()
        job.forget()
    return dating.evaluate(model, split)[0]


def mistakes(dating: Dating, result: Evaluation, split: str) -> None:
    st.subheader("Which periods get confused")
    with st.container(horizontal=True, gap="medium"):
        views = {"counts": "Counts", "shares": "Shares of each row"}
        shares = address.radio("Show", "cells", views) == "shares"
        trained = [one.model for one in dating.stored_scores(split)]
        others = [name for name in (*trained, "svm", *MODELS) if name != result.model]
        if address.get("beside") == result.model:
            address.update(beside=None)
        other = choose_model("Compare with", "beside", others)
    left, right = st.columns(2, gap="medium")
    with left:
        _matrix(dating, result, shares)
    with right, waiting.section():
        if beside := result_or_offer(dating, other, split, "Train it for the comparison"):
            _matrix(dating, beside, shares)


def _matrix(dating: Dating, result: Evaluation, shares: bool) -> None:
    st.markdown(f"**{MODELS[result.model].title}**")
    show.sentence(result.test_size, "note")
    name = f"{result.model}-{result.split}"
    event = show.chart(
        figures.confusion(result, shares),
        result.confusion_table(shares),
        f"confusion-{name}",
        on_select="rerun",
        selection_mode="points",
    )
    points = event.selection.points
    cell = divmod(points[0]["point_index"], len(result.periods)) if points else None
    if cell and cell[0] < len(result.periods):
        written, dated = (result.periods[period] for period in cell)
        heading = f"Written in {written} and dated to {dated}: the most confident answers"
    else:
        cell, heading = None, "The most confident mistakes. Click a cell above for its passages."
    show.sentence(heading, "plain")
    with st.container(height=320):
        found = dating.passages(result, cell)
        answer.passages(
            found, f"passages-{name}", "dated to {row.predicted} ({row.confidence:.0%})"
        )


def calibration(result: Evaluation) -> None:
    st.subheader("Can its probabilities be believed?")
    show.sentence(
        f"A stated probability is off by {result.scores['ece']:.1%} on average (the calibration "
        f"error), and the 90% ranges held the true date {result.scores['range_coverage']:.0%} of "
        "the time. Points below the dashed line mean that the model is too sure of itself.",
        "plain",
    )
    show.chart(figures.reliability(result), result.reliability, "reliability")


def side_by_side(results: list[Evaluation]) -> None:
    st.subheader("All trained models")
    whole = score_table(results)
    show.chart(figures.comparison(results), whole, "model-comparison")
    table = whole[["split", "paper_f1", "majority_accuracy", "passages", "training_seconds"]].copy()
    table.insert(0, "model", [MODELS[result.model].title for result in results])
    for place, name in enumerate(_SCORES, 2):
        bounds = whole[[name, f"{name}_low", f"{name}_high"]].to_numpy()
        table.insert(place, name, ["{:.3f} ({:.2f}–{:.2f})".format(*row) for row in bounds])
    number = st.column_config.NumberColumn
    columns = {
        name: st.column_config.TextColumn(label, help=text)
        for name, (label, text) in _SCORES.items()
    } | {
        "split": "Held out",
        "paper_f1": number("F1, paper's rule", format="%.3f"),
        "majority_accuracy": number("Largest period's share", format="%.3f"),
        "passages": number("Paragraphs tested", format="localized"),
        "training_seconds": number("Training (seconds)", format="%.0f"),
    }
    show.table(table, "model-scores", columns, whole=whole)
    show.sentence(
        "Macro-F1 runs from 0 to 1 and counts every period the same. Brackets hold 95% intervals "
        "over the held-out authors, documents or paragraphs. The rule of Liebeskind's paper leaves "
        "out periods that a model never names, which flatters it. The largest period's share is "
        "the accuracy of always naming that period.",
        "note",
    )
