"""The Word page's concordance."""

from codecs import BOM_UTF8
from contextlib import suppress
from io import BytesIO
from itertools import chain

import streamlit as st

from semchange_core.change.evidence.word import WordEvidence
from semchange_core.corpus.inspection import counted
from semchange_core.corpus.passages import Excerpt
from semchange_core.errors import TooLittleTextError
from semchange_core.figures.concordance import aligned_lines, whole_text
from semchange_core.storage.queue import NotReadyError
from semchange_core.study.tables import csv_parts
from semchange_core.ui.shared import address, lines, show
from semchange_core.ui.shared.access import read_only
from semchange_core.usage.breakdown import group_column
from semchange_core.usage.collocates import SPAN
from semchange_core.usage.concordance import ORDERS, Concordance

PAGE = 25
_MOST_FOR_VISITORS = 100_000  # the file is made in the server's memory


def concordance(found: WordEvidence) -> None:
    if (position := lines.clicked()) is not None:
        address.update(line=str(position))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        listed, labels = _chosen(found)
        pages = max(1, -(-len(listed) // PAGE))
        page = _page(pages)
    aside = f" Set aside, and so in no rate or score: {listed.set_aside:,}."
    show.sentence(f"{counted(len(listed), 'use')}.{aside * bool(listed.set_aside)}", "plain")
    part = slice(PAGE * (page - 1), PAGE * page)
    quoted, positions = listed.quoted(part), listed.positions[part]
    if "sense" in labels:
        quoted["sense"] = listed.senses(positions)
    named = quoted[[name for name in labels if name in quoted]].to_numpy()
    st.html(
        aligned_lines(quoted, positions.tolist(), [", ".join(filter(None, row)) for row in named])
    )
    show.sentence("Click a line for its whole text.", "note")

    if read_only() and len(listed) > _MOST_FOR_VISITORS:
        show.sentence(
            f"Here a CSV holds up to {_MOST_FOR_VISITORS:,} uses. Narrow the list to get one.",
            "note",
        )
    else:
        _download(listed)
    _opened(found)


def _download(listed: Concordance) -> None:
    def csv() -> bytes:
        file = BytesIO()
        file.writelines(chain([BOM_UTF8], csv_parts(listed.batches())))  # the mark is for Excel
        return file.getvalue()

    label = f"CSV of all {len(listed):,}"
    show.file(
        csv, "concordance.csv", "text/csv", label, type="tertiary", icon=":material/download:"
    )


def _chosen(found: WordEvidence) -> tuple[Concordance, list[str]]:
    """Draws the controls. Gives the lines, and the columns that each should show."""
    search = address.text_input(
        "Search the uses", "near", placeholder="Words nearby, an author or a title", width=260
    )
    close = bool(search) and address.toggle(f"Within {SPAN} words", "close")
    period = address.selectbox("Period", "in", found.cells.periods, placeholder="All", width=150)
    by, group, sense = group_column(found.question.selection), None, None
    if columns := list(dict.fromkeys(filter(None, [*found.columns, by]))):
        by = address.chosen("by", columns) or by
        linked = address.linked("by", by, lambda: address.update(group=None))
        st.selectbox("Group by", columns, None, placeholder="Nothing", width=150, **linked)
    if by:
        groups = sorted(map(str, found.split(by).groups))
        group = address.selectbox("Group", "group", groups, placeholder="All", width=170)
    senses: list[str] = []
    with suppress(NotReadyError, TooLittleTextError):  # the lines need not wait for these
        senses = found.sense_names if len(found.sense_names) > 1 else []
    if senses:
        sense = address.selectbox("Sense", "sense", senses, placeholder="All", width=170)
    others = ["sense"] * bool(senses) + ["author", "title", *columns]
    orders = {name: name.capitalize() for name in others} | ORDERS
    order = address.selectbox("Sort by", "sort", ORDERS | orders, width=150)
    listed = found.lines(search, period, by=by, group=group, sense=sense, sort=order, close=close)
    shown = [order] * (order not in ORDERS) + [by] * (by is not None and not group)
    return listed, list(map(str, shown))


def _page(pages: int) -> int:
    """Another search or order starts at its first page."""
    asked = {name: value for name, value in st.query_params.items() if name not in ("page", "line")}
    if st.session_state.get("_listed", asked) != asked:
        address.update(page=None)
    st.session_state["_listed"] = asked
    typed = (address.get("page") or "")[:9]
    page = min(max(int(typed), 1), pages) if typed.isdecimal() else 1
    return int(
        st.number_input(f"Page, of {pages:,}", 1, pages, width=150, **address.linked("page", page))
    )


def _opened(found: WordEvidence) -> None:
    if not (typed := address.get("line")):
        return
    excerpt = found.text_at(int(typed)) if typed.isdecimal() and len(typed) < 15 else None
    if excerpt:
        _whole(excerpt)
    else:
        address.refuse("No use of this term stands there.", "line")


@st.dialog("The whole text", width="large", on_dismiss=lambda: address.update(line=None))
def _whole(excerpt: Excerpt) -> None:
    st.html(whole_text(excerpt))
    if not excerpt.is_whole:
        show.sentence("This text is very long, so only the part around the line is shown.", "note")
