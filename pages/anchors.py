"""What does k do?"""

from functools import partial

import streamlit as st

from semchange_core.ui.anchors import bench, known, ranking
from semchange_core.ui.shared import address, asking, shell, show, waiting
from semchange_core.ui.shared import vector_controls as controls
from semchange_core.ui.shared.controls import note_whole_study, use_method

KINDS = {"diachronic-anchors": "diachronic (the same throughout)", "anchors": "new for each step"}

st.title("Anchors")
study = shell.current_study()
question = asking.question(study)
note_whole_study(question)
if question.options.min_count:
    st.info("This page ranks all words, whatever the minimum count.")
question = controls.with_anchors(study, question)
anchoring = study.anchoring(question)
anchored = partial(controls.switch_to_anchors, study)

answer, slider, pictures, small_print = (st.container() for _ in range(4))
with st.container(horizontal=True, gap="medium"):
    changes = known.choose(study, anchoring.has_own_labels)
    anchoring = anchoring.scored_on(changes)
    if len(study.periods) > 2 and not anchoring.asked.anchors:
        st.radio(
            "Anchors",
            list(KINDS),
            format_func=KINDS.__getitem__,
            horizontal=True,
            help="Diachronic anchors moved least on average, and serve for all periods. Otherwise "
            "each step from one period to the next has its own.",
            **address.linked(
                "method", question.method, lambda: use_method(study, st.session_state["method"])
            ),
        )
    controls.protocol(study, switching=True)
with slider:
    controls.k_slider(anchored, anchoring.k_steps)
with st.expander("An exact k, your own anchors, a word list"):

    def exact_k() -> None:
        address.update(k=st.session_state["exact_k"].strip(), anchors=None)
        anchored()

    st.session_state["exact_k"] = ""
    st.text_input("An exact k", key="exact_k", on_change=exact_k, placeholder="47, or 0.3%")
    controls.typed_words("Your own anchors", "anchors", "These replace the k words.", anchored)
    controls.typed_words("Never anchors", "not_anchors", "Others take their place.", anchored)
    controls.as_published(anchored)
    controls.dictionary(study, question)

is_ranked = False
with answer, waiting.section():
    show.sentence(anchoring.summary)
    is_ranked = True
if not is_ranked:
    st.stop()
with small_print:
    show.sentence(anchoring.ranking.description, "note")
left, right = pictures.columns(2)
with left, waiting.section():
    ranking.top_words(anchoring)
with right, waiting.section():
    if changes:
        bench.against_k(anchoring, answer, small_print)
    else:
        st.info("To see which k finds real change, choose words that are known to have changed.")

st.header("What k moves")
with waiting.section():
    ranking.rise_and_fall(anchoring)
left, right = st.columns([2, 3])
with left:
    ranking.anchors(anchoring)
if changes:
    with right, waiting.section():
        ranking.known_words(anchoring)

st.header("The methods compared, and the paper's experiments")
with waiting.section():
    bench.experiments(anchoring, changes is not None)
