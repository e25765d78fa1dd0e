"""The dashboard's entry: navigation and the study picker."""

from pathlib import Path

import streamlit as st

PAGES = Path(__file__).parent / "pages"
TITLES = {
    "shifted_words": "Shifted words",
    "word": "Word",
    "drift": "Drift",
    "anchors": "Anchors",
    "date_a_text": "Date a text",
    "classifiers": "Classifiers",
    "corpus": "Corpus",
}


def main() -> None:
    from semchange_core.ui.shared import shell, waiting

    st.set_page_config(page_icon=":material/history_edu:", layout="wide", initial_sidebar_state=270)
    page = st.navigation([st.Page(PAGES / f"{name}.py", title=TITLES[name]) for name in TITLES])
    shell.frame()
    with waiting.section():
        page.run()


# Without st.App, a deep link on a fresh server would run its page without this file.
app = st.App(main)
