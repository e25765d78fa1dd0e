"""Which words changed most?"""

from dataclasses import replace

import streamlit as st

from semchange_core.study.ranking import METHODS, rank
from semchange_core.ui.ranking import report, table
from semchange_core.ui.shared import controls, shell, vector_controls, waiting

LISTS = {"New words": "new", "Vanished words": "vanished", "Frequency only": "frequency-only"}

st.title("Shifted words")
folder = shell.current_study().folder
answer = st.container()
chosen = controls.method(folder)
with st.expander("Periods, minimum count and filters"):
    asked = replace(
        controls.scope(folder), method=chosen.method, k=chosen.k, protocol=chosen.protocol
    )
    if "dictionary" in METHODS[asked.method].options:
        published = st.toggle(
            "Exactly as published",
            key="as_published",
            bind="query-params",
            help="Align on the anchors alone. With few anchors, this is no better than chance.",
        )
        asked = replace(
            asked, dictionary=vector_controls.dictionary(folder), as_published=published
        )

if asked.method == "encoder":
    words = vector_controls.typed_words(
        folder, "Words for the encoder", "words", "With none, it reads the top 50 by Context."
    )
    asked = controls.with_encoder(folder, replace(asked, words=words or None)) or st.stop()

with waiting.section():
    ranking = rank(folder, asked)
    with answer:
        table.answer(ranking)
    changed, *others = st.tabs(
        ["Changed words", *(LISTS if ranking.lists else ())], key="list", bind="query-params"
    )
    with changed:
        if changed.open:
            table.ranked(folder, ranking)
    for tab, kind in zip(others, LISTS.values(), strict=False):
        if tab.open:
            with tab:
                table.further_list(ranking, kind)
    report.button(folder, ranking)
