"""The Word page's section on per-period vectors."""

import streamlit as st

from semchange_core.change import wording
from semchange_core.change.question import Question
from semchange_core.errors import WordError
from semchange_core.figures import vectors as figures
from semchange_core.study.study import Study
from semchange_core.study.vectors.word import WordVectors
from semchange_core.ui.shared import address, waiting
from semchange_core.ui.shared import vector_controls as controls
from semchange_core.ui.shared.show import chart, literal, sentence, table
from semchange_core.vectors.options import ANCHOR_METHODS
from semchange_core.vectors.series import side_by_side


def show(study: Study, word: str, question: Question) -> None:
    with st.container(horizontal=True, gap="medium"):
        protocol = controls.protocol(study)
        if question.method in ANCHOR_METHODS:
            with st.container(width=260):
                controls.k_slider()
    controls.note_switch()
    with waiting.section():
        try:
            vectors = study.word_vectors(word, protocol, question)
            if len(vectors.periods) > 1:
                # Without texts, the page's first sentence has given the timing.
                sentence(f"{vectors.summary} {vectors.timing * study.has_texts}")
                _through_time(vectors)
                _agreement(study, vectors)
            else:
                sentence(vectors.timing)
                _neighbours(vectors)
        except WordError as error:
            st.info(literal(error))


def _through_time(vectors: WordVectors) -> None:
    first, last = vectors.periods[0], vectors.periods[-1]
    chart(figures.shift_figure(vectors.word, vectors.shifts, first, last), vectors.shifts, "shifts")
    sentence(
        "Neighbours are the words used in the most similar company, of those that both periods "
        "have. Similarity is the cosine of two vectors: 1 is alike, 0 unrelated. With little text, "
        "neighbours also change by chance.",
        "note",
    )
    views = {
        "Similarity over time": _similarities,
        "Distance from old neighbours": _distance,
        "Similarity to itself": _self_similarity,
        "Trajectory": _trajectory,
        "Neighbours by period": _neighbours,
    }
    view = st.pills(
        "Follow it through time",
        list(views),
        default=next(iter(views)),
        required=True,
        key="series",
        bind="query-params",
    )
    with waiting.section():
        views[view](vectors)


def _similarities(vectors: WordVectors) -> None:
    added = []
    for other in controls.typed_words(
        "Add words to compare with", "compare", "Any of the bars above, or any other word."
    ):
        try:
            vectors.similarities([other])
            added.append(other)
        except WordError as error:
            st.warning(literal(error))
    series = vectors.similarities(added)
    chart(figures.similarity_figure(vectors.word, series), series, "similarity")
    sentence(
        "Blue lines are the old neighbours that it left most, orange the new that it neared most, "
        "and grey those that are both. A gap is a period that has no vector for one of the two.",
        "note",
    )


def _distance(vectors: WordVectors) -> None:
    distances = vectors.distance()
    figure = figures.distance_figure(vectors.word, distances, vectors.periods[0])
    chart(figure, distances, "distance")
    sentence(
        f"The mean distance to its {distances['neighbours'].max()} nearest words of the first "
        "period. They were picked for being near then, so the first step rises for every word; "
        "a rise that goes on is the sign of change.",
        "note",
    )


def _self_similarity(vectors: WordVectors) -> None:
    reference = str(address.selectbox("Reference period", "reference", vectors.periods))
    series = vectors.self_similarity(reference)
    chart(
        figures.self_similarity_figure(vectors.word, series, reference), series, "self-similarity"
    )
    stable = ", ".join(series.loc[series["kind"] == "stable", "word"].unique())
    sentence(
        "A word has changed more than most where its line falls below the mean. The most stable "
        f"of the commoner words are: {stable}.",
        "note",
    )


def _trajectory(vectors: WordVectors) -> None:
    anchored = address.toggle(
        f"Align on anchors (k = {vectors.options.k}), not all words", "path_anchors"
    )
    path = vectors.trajectory(vectors.options.k if anchored else None)
    figure = figures.trajectory_figure(vectors.word, path, vectors.spaces.periods)
    chart(figure, path.points, "trajectory")
    sentence(
        f"All periods share one space here, and {vectors.spaces.dimensions} dimensions are "
        f"flattened to two, which hold {path.shown:.0%} of the variance of these points. The "
        "lower that share, the less the distances in the picture can be trusted.",
        "note",
    )


def _neighbours(vectors: WordVectors) -> None:
    neighbours = vectors.neighbours()
    columns = {"neighbours": st.column_config.TextColumn("Nearest words, nearest first")}
    table(side_by_side(neighbours), "neighbours-by-period", columns, whole=neighbours)


def _agreement(study: Study, vectors: WordVectors) -> None:
    st.subheader("Do the papers' methods agree?")
    standing = vectors.agreement()
    sentence(wording.agreement(standing), "plain")
    columns = {
        "score": st.column_config.NumberColumn("Score", format="%.2f"),
        "words": "Of words ranked",
        "percentile": st.column_config.NumberColumn("Words that moved less", format="%.0f%%"),
    }
    labels = standing["method"].map(lambda name: study.methods[name].label)
    table(standing.assign(method=labels), "agreement", columns)
