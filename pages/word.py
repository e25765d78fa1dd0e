"""How and when did this word change?"""

import streamlit as st

from semchange_core.change import wording
from semchange_core.ui.shared import address, asking, controls, encoder, shell, show, waiting
from semchange_core.ui.word import evidence, note, vectors

VIEWS = {
    "Old and new use": evidence.old_and_new,
    "Company": evidence.company,
    "Senses": evidence.senses,
    "Frequency": evidence.frequency,
    "All uses": evidence.concordance,
}

st.title("Word")
study = shell.current_study()
question = asking.question(study)
st.page_link(
    address.page_file("shifted_words"), label="Back to the ranking", icon=":material/arrow_back:"
)
top = st.container(horizontal=True, vertical_alignment="bottom", gap="medium")
with top:
    typed = address.text_input("Word to look at", "word", width=170)
if not typed:
    show.sentence("Type a word, or click one in the ranking on the Shifted words page.")
    st.stop()

answer = st.container()
with st.expander("Method, periods and filters"):
    controls.method(study, question)
    controls.selection(study, question)
if not encoder.may_run(study, question.about(study.spelled(typed))):
    st.stop()

found = study.word(typed, question) if study.has_texts else None
word = found.word if found else study.word_vectors(typed, question=question).word
with top:
    note.show(study, word)
with answer:
    show.sentence(found.verdict if found else study.word_vectors(typed, question=question).timing)
    with waiting.section():
        show.sentence(wording.standing(study.rank(question.about(word)), word), "note")
    if found and found.caution:
        st.warning(show.literal(found.caution))

if not found:
    vectors.show(study, typed, question)
    show.sentence(
        "Passages, senses and the test need texts, and this study has only vectors.", "note"
    )
    st.stop()

*tabs, neighbours = st.tabs([*VIEWS, "Neighbours"], key="view", bind="query-params")
for tab, view in zip(tabs, VIEWS.values(), strict=True):
    if tab.open:
        with tab, waiting.section():
            view(found)
if neighbours.open:
    with neighbours, waiting.section():
        vectors.show(study, typed, question)
