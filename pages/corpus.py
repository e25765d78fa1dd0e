"""What was read, and is it fit for this?"""

import streamlit as st

from semchange_core.ui.corpus import new, overview, parts, rebuild, studies
from semchange_core.ui.shared.access import read_only

VIEWS = {
    parts.THIS: overview.this_study,
    "Add texts": new.add_texts,
    "Rebuild": rebuild.rebuild,
    "New study": new.new_study,
    "All studies": studies.all_studies,
}

st.title("Corpus")
if read_only():
    overview.this_study()
else:
    if returning := st.session_state.pop(parts.SHOW_STUDY, False):
        st.session_state["part"] = parts.THIS
    view = st.segmented_control(
        "View",
        list(VIEWS),
        default=None if returning else parts.THIS,
        required=True,
        key="part",
        bind="query-params",
        label_visibility="collapsed",
    )
    VIEWS[view or parts.THIS]()
