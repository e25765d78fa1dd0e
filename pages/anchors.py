"""What does k do?"""

import streamlit as st

from semchange_core.change.contract import Comparison
from semchange_core.study.vectors import anchors as vectors_anchors
from semchange_core.ui.anchors import bench
from semchange_core.ui.shared import shell, show, waiting
from semchange_core.ui.shared import vector_controls as controls

KINDS = {"diachronic (the same throughout)": "diachronic-anchors", "new for each step": "anchors"}
ROWS = 500

st.title("Anchors")
folder = shell.current_study().folder
answer = st.container()
k = controls.k_slider()
with st.container(horizontal=True, gap="medium"):
    kind = st.radio(
        "Anchors",
        list(KINDS),
        key="anchor_kind",
        bind="query-params",
        horizontal=True,
        help="Diachronic anchors moved least on average, and serve for all periods. Otherwise "
        "each step from one period to the next has its own.",
    )
    protocol = controls.protocol(folder)
with st.expander("An exact k, your own anchors, a word list"):
    exact = st.text_input(
        "An exact k, in place of the slider's",
        key="exact_k",
        bind="query-params",
        placeholder="47, or 0.3%",
    ).strip()
    own = controls.typed_words(folder, "Your own anchors", "anchors", "These replace the k words.")
    barred = controls.typed_words(
        folder, "Never anchors", "not_anchors", "Others take their place."
    )
    published = st.toggle(
        "Exactly as published",
        key="as_published",
        bind="query-params",
        help="Learn the alignment from the anchors alone. By default all words count a little "
        "too, because a few anchors cannot settle every dimension.",
    )
    listed = controls.dictionary(folder)
asked = Comparison(
    KINDS[kind],
    k=exact or k,
    protocol=protocol,
    dictionary=listed,
    as_published=published,
    anchors=own,
    not_anchors=barred,
)

effect = vectors_anchors.effect(folder, asked)
with answer:
    show.sentence(effect.summary)
    headline = st.container()
    show.sentence(
        "Each period's vectors must be turned to fit the one before, so that the two can be "
        "compared. Anchors are the words that moved least, and the turn is learned on them.",
        "note",
    )
moved = st.column_config.NumberColumn("Moved", format="%.3f", help="Mean cosine distance a step.")
row = st.container(horizontal=True)
left, right = row.container(width=360), row.container(width=420)
with left:
    st.subheader("The anchors")
    columns = {"steps": "Steps anchored", "score": moved}
    show.table(effect.anchors[:ROWS], "anchors", columns, whole=effect.anchors, height=300)
with right:
    st.subheader("The most shifted words")
    columns = {"score": moved, "rank_on_all_words": "Rank on all words"}
    show.table(effect.top, "ranking", columns, whole=effect.ranking.table, height=300)
show.sentence(" ".join([effect.ranking.summary, *effect.ranking.notes]), "note")

st.header("Which k finds known change?")
with waiting.section():
    bench.show_bench(folder, asked, headline)
