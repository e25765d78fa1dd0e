"""Which words changed most?"""

import streamlit as st

from semchange_core.change.wording import LISTS, headline, title
from semchange_core.study.home import DEMO
from semchange_core.ui.ranking import findings, report, table
from semchange_core.ui.shared import (
    address,
    asking,
    controls,
    encoder,
    shell,
    show,
    vector_controls,
    waiting,
)
from semchange_core.ui.shared.access import read_only

top = st.container(horizontal=True, vertical_alignment="bottom")
top.title("Shifted words")
study = shell.current_study()
question = asking.question(study)
if study.contents.source == DEMO and not read_only():
    own = {"part": "New study"}
    label = "This is the demo. Use your own texts"
    st.page_link(
        address.page_file("corpus"), label=label, icon=":material/upload:", query_params=own
    )
answer = st.container()
with st.container(horizontal=True, gap="medium"):
    controls.method(study)
    with st.container(width=260):
        vector_controls.k_slider(lambda: vector_controls.switch_to_anchors(study, "k"))
    vector_controls.protocol(study, switching=True)
vector_controls.note_switch()
with st.expander("Periods, filters and groups"):
    controls.selection(study, question)
    if study.methods[question.method].takes("dictionary"):
        vector_controls.as_published()
        vector_controls.dictionary(study, question)
if not encoder.may_run(study, question):
    st.stop()

with waiting.section():
    ranking = study.rank(question)
    kind = address.chosen("list", {kind: LISTS[kind] for kind in ranking.lists})
    if kind != question.rows.kind:
        ranking = study.rank(question.showing(kind=kind))
    if not kind and ranking.top(1).empty:
        ranking = study.rank(question.showing(include_failing=True))  # as leads
    with answer:
        show.sentence(headline(ranking))
    labels = {title(ranking): None} | {LISTS[kind]: kind for kind in ranking.lists}
    _, tab = address.open_tab(
        "list",
        list(labels),
        LISTS[kind] if kind else None,
        then=lambda: address.update(list=labels[st.session_state["list"]]),
    )
    with tab:
        if kind:
            table.further_list(ranking, kind)
        else:
            findings.show_findings(study, ranking)
            table.against_company(ranking)
            table.ranked(ranking)
    with top:
        report.button(study, ranking)
