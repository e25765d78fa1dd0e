"""What does k do?"""

from functools import partial

import streamlit as st

from semchange_core.study.vectors import anchors
from semchange_core.study.word import vector_options
from semchange_core.ui.anchors import bench
from semchange_core.ui.shared import address, asking, shell, show, waiting
from semchange_core.ui.shared import vector_controls as controls
from semchange_core.ui.shared.controls import note_whole_study, use_method

KINDS = {"diachronic-anchors": "diachronic (the same throughout)", "anchors": "new for each step"}
ROWS = 500

st.title("Anchors")
study = shell.current_study()
folder, question = study.folder, asking.question(study)
note_whole_study(question)
question = controls.with_anchors(study, question)
asked, anchored = vector_options(question), partial(controls.switch_to_anchors, study)
answer = st.container()
controls.k_slider(anchored)
with st.container(horizontal=True, gap="medium"):
    st.radio(
        "Anchors",
        list(KINDS),
        format_func=KINDS.__getitem__,
        horizontal=True,
        help="Diachronic anchors moved least on average, and serve for all periods. Otherwise "
        "each step from one period to the next has its own.",
        **address.linked(
            "method", asked.method, lambda: use_method(study, st.session_state["method"])
        ),
    )
    controls.protocol(study, switching=True)
with st.expander("An exact k, your own anchors, a word list"):

    def exact_k() -> None:
        address.update(k=st.session_state["exact_k"].strip())
        anchored()

    st.session_state["exact_k"] = ""
    st.text_input("An exact k", key="exact_k", on_change=exact_k, placeholder="47, or 0.3%")
    controls.typed_words("Your own anchors", "anchors", "These replace the k words.", anchored)
    controls.typed_words("Never anchors", "not_anchors", "Others take their place.", anchored)
    controls.as_published(anchored)
    controls.dictionary(study, question)

effect = anchors.effect(folder, asked)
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
