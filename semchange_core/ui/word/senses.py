"""The Word page's view of a term's senses."""

from typing import Any, cast

import streamlit as st

from semchange_core.change.evidence.word import WordEvidence
from semchange_core.change.senses import wording
from semchange_core.figures.senses import shares_figure
from semchange_core.study.senses import StudySenses
from semchange_core.ui.shared import address
from semchange_core.ui.shared import show as put
from semchange_core.ui.shared.access import read_only
from semchange_core.ui.word import senses_editing as editing

_PAGE = 10


def show(evidence: WordEvidence) -> None:
    found = cast(StudySenses, evidence.by_sense)
    editing.messages()
    if not read_only() and editing.is_checking(found):
        editing.check(found)
        return
    put.sentence(found.verdict, "plain")
    if not len(found.read):
        return
    if len(found.names) > 1:
        _chart(found)
    put.sentence(found.standing, "note")
    if not read_only():
        editing.toolbar(found)
    if address.get("sense") not in (None, *found.names):
        address.update(sense=None)
    # The lines come first once a bar has opened them, so that the click is seen to do something.
    for part in (_lines, _senses) if address.get("sense") else (_senses, _lines):
        part(found)


def _chart(found: StudySenses) -> None:
    def open_lines() -> None:
        for point in st.session_state["chart-senses"]["selection"]["points"][:1]:
            period = found.periods[point["point_index"]]
            address.update(sense=found.names[point["curve_number"]], **{"in": period})

    figure = shares_figure(found.word, found.shares)
    put.chart(figure, found.shares, "senses", on_select=open_lines, selection_mode="points")
    st.caption(
        "Click a bar to read its lines. n is the number of uses read; ✓ marks a checked period.",
        help=wording.intervals(found.shares),
    )


def _senses(found: StudySenses) -> None:
    for row in found.table.itertuples():
        with st.container(border=True):
            with st.container(horizontal=True, vertical_alignment="center"):
                st.markdown(f"**{put.literal(row.sense)}**")
                if not read_only():
                    editing.of_sense(found, row.sense)
            nearby = f" Words nearby: {row.label}." * bool(row.label)
            put.sentence(f"{row.share:.0%} of the uses, about {row.uses:,}.{nearby}", "note")
            put.passages(found.passages[found.passages["sense"] == row.sense][:2])
            if row.sense in found.first_uses.index:
                put.sentence("First clear use found:", "note")
                put.passages(found.first_uses.loc[[row.sense]])
    put.download(found.passages, "sense-passages", "CSV of the most typical passages")


def _lines(found: StudySenses) -> None:
    if not (address.get("sense") or address.is_on("lines")):
        label = "Read the lines behind the shares"
        st.button(label, on_click=address.update, kwargs={"lines": True})
        return
    address.update(lines=True)
    st.subheader("The lines behind the shares")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        options: dict[str, Any] = {"placeholder": "All", "width": 230}
        sense = address.selectbox("Sense", "sense", found.names, **options)
        period = address.selectbox("Period", "in", found.periods, **options | {"width": 150})
        unclear = address.toggle("Only unclear lines", "unclear")
        positions = found.find("" if unclear else sense, period)
        pages = max(1, -(-len(positions) // _PAGE))
        start = _PAGE * (st.number_input(f"Page, of {pages:,}", 1, pages, width=130) - 1)
    put.sentence(f"Lines: {len(positions):,} of the {len(found.read):,} read, shuffled.", "note")
    shown = positions[start : start + _PAGE]
    lines = found.lines_at(shown)
    for place, (position, use) in enumerate(zip(shown, found.pool.ids(shown), strict=True)):
        text, choice = st.columns([3, 1])
        with text:
            put.passages(lines[place : place + 1])
        with choice:
            if read_only():
                put.sentence(lines["sense"][place] or "Unclear", "note")
            else:
                editing.of_line(found, position, use, lines["sense"][place])
