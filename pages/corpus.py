"""What was read, and is it fit for this?"""

import streamlit as st

from semchange_core.errors import SemchangeError
from semchange_core.ui import corpus_list, corpus_new, corpus_parts, corpus_study, show
from semchange_core.ui.access import read_only

VIEWS = {
    corpus_parts.THIS: corpus_study.this_study,
    "New study": corpus_new.new_study,
    "Rebuild": corpus_study.rebuild,
    "All studies": corpus_list.all_studies,
}

st.title("Corpus")
if read_only():
    corpus_study.this_study()
else:
    if returning := st.session_state.pop(corpus_parts.SHOW_STUDY, False):
        st.session_state["part"] = corpus_parts.THIS
    view = st.segmented_control(
        "View",
        list(VIEWS),
        default=None if returning else corpus_parts.THIS,
        required=True,
        key="part",
        bind="query-params",
        label_visibility="collapsed",
    )
    try:
        VIEWS[view or corpus_parts.THIS]()
    except SemchangeError as error:
        st.error(show.literal(corpus_parts.on_page(str(error))))
