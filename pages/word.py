"""How and when did this word change?"""

from functools import partial

import streamlit as st

from semchange_core.change import wording
from semchange_core.ui.shared import (
    address,
    asking,
    controls,
    encoder,
    lines,
    shell,
    show,
    terms,
    waiting,
)
from semchange_core.ui.word import concordance, evidence, note, senses, standing, vectors
from semchange_core.usage.wording import SYNTAX

VIEWS = {
    "Old and new use": evidence.old_and_new,
    "Company": evidence.company,
    "Senses": senses.show,
    "Frequency": evidence.frequency,
    lines.VIEW: concordance.concordance,
}


def retype(typed: str) -> None:
    address.update(word=typed, sense=None, line=None)


st.title("Word")
study = shell.current_study()
question = asking.question(study)
st.page_link(
    address.page_file("shifted_words"), label="Back to the ranking", icon=":material/arrow_back:"
)
top = st.container(horizontal=True, vertical_alignment="bottom", gap="medium")
explained = show.literal(SYNTAX) if study.has_texts else None
with top:
    typed = address.text_input(
        "Word to look at",
        "word",
        lambda: retype(st.session_state["word"]),
        help=explained,
        width=280,
    )
if not typed:
    show.sentence("Type a word, or click one in the ranking on the Shifted words page.")
    show.sentence(SYNTAX * study.has_texts, "note")
    st.stop()

answer = st.container()
with st.expander("Method, periods and filters"):
    controls.method(study)
    controls.selection(study, question)
if not encoder.may_run(study, question.about(study.spelled(typed))):
    st.stop()

if not study.has_texts:
    moved = study.word_vectors(typed, question=question)
    with top:
        note.show(study, moved.word)
    with answer:
        show.sentence(moved.timing)
        with waiting.section():
            show.sentence(wording.standing(study.rank(question), moved.word), "note")
    vectors.show(study, typed, question)
    show.sentence(
        "Passages, senses and the test need texts, and this study has only vectors.", "note"
    )
    st.stop()

found = study.word(typed, question)
with top:
    terms.forms(study, found.term, found.cells.kept, retype, "word")
    note.show(study, found.word)
    if st.button("Compare", help="With other terms, between groups, or on an axis."):
        address.go("compare", term=found.word)
with answer:
    with st.container(), waiting.section():
        show.sentence(found.verdict)
        if found.caution:
            st.warning(show.literal(found.caution))
    show.sentence(found.matched, "note")

views = {name: partial(view, found) for name, view in VIEWS.items()}
if found.groups:
    views = {"Each group's use": views.pop("Old and new use")} | views
elif found.term.is_word:
    neighbours = {"Neighbours": partial(vectors.show, study, found.word, question)}
    by_vectors = study.methods[question.method].takes("protocol")
    views = neighbours | views if by_vectors else views | neighbours
view = address.chosen("view", [*VIEWS, *views, "Neighbours"])
view, tab = address.open_tab("view", list(views), view)
with tab, waiting.section():
    views[view]()

# Last, since all else is there without the ranking.
with answer, waiting.section():
    standing.show(study, found)
