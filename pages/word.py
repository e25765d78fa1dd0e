"""How and when did this word change?"""

from dataclasses import replace

import streamlit as st

from semchange_core.study import word as words
from semchange_core.ui.shared import controls, shell, show, waiting
from semchange_core.ui.word import evidence
from semchange_core.ui.word import vectors as word_vectors

VIEWS = {
    "Old and new use": evidence.old_and_new,
    "Company": evidence.company,
    "Senses": evidence.senses,
    "Frequency": evidence.frequency,
    "All uses": evidence.concordance,
}

st.title("Word")
study = shell.current_study()
folder = study.folder
st.page_link("pages/shifted_words.py", label="Back to the ranking", icon=":material/arrow_back:")
top = st.container(horizontal=True, vertical_alignment="bottom", gap="medium")
typed = top.text_input("Word to look at", key="word", bind="query-params", width=170).strip()
if not typed:
    show.sentence("Type a word, or click one in the ranking on the Shifted words page.")
    st.stop()

if not folder.has_texts:
    moved = study.word_vectors(typed)
    with top:
        evidence.note(folder, moved.word)
    show.sentence(moved.timing)
    word_vectors.show(study, typed)
    evidence.agreement(folder, typed)
    show.sentence(
        "Passages, senses and the test need texts, and this study has only vectors.", "note"
    )
    st.stop()

answer = st.container()
with st.expander("Periods, filters and a second opinion"):
    asked = controls.scope(folder)
    found = words.evidence(folder, typed, asked)
    if found.row and st.toggle("Ask the encoder, a pretrained language model", key="ask_encoder"):
        asked = controls.with_encoder(folder, replace(asked, words=(found.word,))) or asked
        with waiting.section():
            found = words.evidence(folder, typed, asked)
with top:
    evidence.note(folder, found.word)
with answer:
    show.sentence(found.verdict)
    show.sentence(found.analysis.ranking.summary, "note")
    if found.caution:
        st.warning(show.literal(found.caution))

*tabs, neighbours = st.tabs([*VIEWS, "Neighbours"], key="view", bind="query-params")
for tab, view in zip(tabs, VIEWS.values(), strict=True):
    if tab.open:
        with tab, waiting.section():
            view(found)
if neighbours.open:
    with neighbours, waiting.section():
        word_vectors.show(study, typed)
        st.subheader("Do the papers' methods agree?")
        evidence.agreement(folder, typed)
