"""The dashboard's entry: navigation and the study picker."""

from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

from semchange_core.ui.shared.access import Guard

PAGES = Path(__file__).parent / "pages"
SECTIONS = {
    "Change": {"shifted_words": "Shifted words", "word": "Word", "compare": "Compare"},
    "Word vectors": {"drift": "Drift", "anchors": "Anchors"},
    "Dating": {"date_a_text": "Date a text", "classifiers": "Classifiers"},
    "Texts": {"corpus": "Corpus"},
}


def main() -> None:
    from semchange_core.ui.shared import shell, waiting

    st.set_page_config(page_icon=shell.ICON, layout="wide", initial_sidebar_state=270)
    pages = {
        section: [st.Page(PAGES / f"{name}.py", title=title) for name, title in titles.items()]
        for section, titles in SECTIONS.items()
    }
    page = st.navigation(pages, expanded=True)
    shell.frame()
    with waiting.section():
        page.run()


# Without st.App, a deep link on a fresh server would run its page without this file.
app = st.App(main, middleware=[Middleware(Guard)])
