"""The Compare page's tabs."""

from collections.abc import Iterator
from dataclasses import replace

import pandas as pd
import streamlit as st

from semchange_core.change.ranking import SIGNIFICANT
from semchange_core.figures import usage as figures
from semchange_core.figures.concordance import collocate_lists
from semchange_core.study.compare import Comparison, read_poles
from semchange_core.ui.shared import address, lines, show
from semchange_core.usage import wording
from semchange_core.usage.collocates import MIN_USES, SPAN

_CLICK = "Click a point for its lines."
_KEYWORDS = 12  # of each side, in the chart
_DECIMALS = {"per_million": 1, "log_ratio": 2, "position": 2}


def frequency(found: Comparison) -> None:
    for rows, series, name in _charts(found, found.frequency, "frequency"):
        figure = figures.frequency_figure(
            rows, series, found.cells.periods, found.cells.source_name
        )
        _open(found, show.clicked_point(figure, rows, name))
    show.sentence(_CLICK, "note")
    _table(found, found.frequency, "frequency-table", "per_million")


def collocates(found: Comparison) -> None:
    table = found.collocates
    if (row := lines.clicked()) in table.index:
        _open(found, table.loc[row], near=table.loc[row, "word"], close="true")
    show.sentence(
        f"The words within {SPAN} of each term, with their count there and their logDice, of "
        "which 14 is the most and 1 less is half as strong. Click one for its lines.",
        "note",
    )
    for start in range(0, len(found.terms), 3):
        terms = found.terms[start : start + 3]
        for column, term in zip(st.columns(len(terms), gap="medium"), terms, strict=True):
            column.subheader(show.literal(term.name))
            none = f"<p>No word stands near it {MIN_USES} times in one period.</p>"
            column.html(collocate_lists(table[table["term"] == term.name]) or none)
    show.download(table, "collocates")
    if len(found.terms) < 2:
        return
    st.subheader("What each term has to itself")
    if found.own_collocates.empty:
        show.sentence("No word keeps to one of these terms more than chance explains.", "plain")
        return
    show.sentence(
        "Words that stand near one term more than near the others, over all the periods. A "
        f"log ratio of 1 is twice as often for each use. With q over {SIGNIFICANT} it is a lead.",
        "note",
    )
    _table(found, found.own_collocates, "own-collocates", "log_ratio")


def axis(found: Comparison) -> None:
    left, right = st.columns(2)
    with left:
        first = address.text_input("From these words", "axis_from", placeholder="good, safe")
    with right:
        second = address.text_input("To these words", "axis_to", placeholder="bad, dangerous")
    if not (first and second):
        show.sentence("Define an axis by two lists of words, with commas between them.", "plain")
        return
    found = replace(found, poles=read_poles([first, second]))
    cells = found.cells
    for rows, series, name in _charts(found, found.axis, "axis"):
        figure = figures.axis_figure(rows, series, cells.periods, cells.source_name, found.ends)
        _open(found, show.clicked_point(figure, rows, name))
    show.sentence(f"{found.axis_note} {_CLICK}", "note")
    _table(found, found.axis, "axis-table", "position")
    st.subheader("Does the axis mean what you intend?")
    for term in found.terms[:3]:
        ends = zip(st.columns(2, gap="large"), found.ends, found.axis_passages(term), strict=True)
        for column, end, passages in ends:
            with column:
                st.markdown(f"**{show.literal(term.name)}**, nearest to {show.literal(end)}")
                show.passages(passages)


def keywords(found: Comparison) -> None:
    cells = found.cells
    named = [str(group) for group in cells.groups] if found.by else []
    left, right = st.columns(2)
    with left:
        first = str(address.selectbox("Keywords of", "of", named + cells.periods))
    others = [one for one in (named if first in named else cells.periods) if one != first]
    if address.get("against") not in others:
        address.update(against=None)
    with right:
        second = address.selectbox("Against", "against", others, placeholder="The rest")
    table = found.keywords(first, second)
    weighted = " The groups are weighted to the same mix of periods." * (first in named)
    show.sentence(wording.keywords(table, cells.source_name) + weighted, "plain")
    shown = table[table["differs"]].drop(columns="differs")
    if shown.empty:
        return
    strongest = shown.groupby("key_in").head(_KEYWORDS)
    figure = figures.keywords_figure(strongest, first, second or "the rest", cells.source_name)
    if (row := show.clicked_point(figure, strongest, "keywords")) is not None:
        side = row["key_in"] if row["key_in"] in (first, second) else None
        grouped = first in named
        lines.open_lines(row["word"], not grouped and side, by=found.by, group=grouped and side)
    show.sentence(f"{_CLICK} A log ratio of 1 is twice as often.", "note")
    other = second or "the rest"
    headings = {
        **{"low": "At least (95%)", "high": "At most (95%)", "q": "q"},
        **{"uses": f"Uses, {first}", "uses_other": f"Uses, {other}"},
        **{"per_million": f"Per million, {first}", "per_million_other": f"Per million, {other}"},
    }
    show.table(
        shown.round(2).assign(q=shown["q"].round(3)), "keywords-table", headings, whole=table
    )


def _charts(
    found: Comparison, table: pd.DataFrame, name: str
) -> Iterator[tuple[pd.DataFrame, str, str]]:
    """One chart with a line for each term or, with groups, a chart for each term."""
    if not found.by:
        yield from [(table, "term", name)] * bool(len(table))
        return
    order = table["group"].map({group: place for place, group in enumerate(found.groups)}).dropna()
    shown = table.loc[order.sort_values(kind="stable").index]
    for number, term in enumerate(found.terms, 1):
        if len(rows := shown[shown["term"] == term.name]):
            yield rows, "group", f"{name}-{number}"


def _table(found: Comparison, table: pd.DataFrame, name: str, value: str) -> None:
    table = table if found.by else table.drop(columns="group", errors="ignore")
    number = st.column_config.NumberColumn
    digits = f"%.{_DECIMALS[value]}f"
    columns = {
        value: number(value.replace("_", " ").capitalize(), format=digits),
        "low": number("At least (95%)", format=digits),
        "high": number("At most (95%)", format=digits),
        "q": number("q", format="%.3f"),
        "texts": "Texts with it",
        "sources": f"{found.cells.source_name.capitalize()}s",
        "uses_other": "Near the others",
    }
    if (row := show.clicked_row(table, name, columns)) is not None:
        _open(found, row, near=row.get("word"), close="word" in row and "true")


def _open(found: Comparison, row: pd.Series | None, **values: object) -> None:
    if row is not None:
        lines.open_lines(
            row["term"], row.get("period"), by=found.by, group=row.get("group"), **values
        )
