"""A ranking on the page: its chart, its table and its further lists. A click opens a word."""

from typing import Any

import pandas as pd
import streamlit as st

from semchange_core.change import flags, wording
from semchange_core.change.contract import Ranking
from semchange_core.figures.change import ranking_figure
from semchange_core.figures.tables import LISTS, ranking_headings
from semchange_core.study.folder import StudyFolder
from semchange_core.ui.shared import show
from semchange_core.ui.shared.controls import open_word

_CHARTED, _SHOWN = 15, 500
_FORMATS = {"score": "%.2f", "low": "%.2f", "high": "%.2f", "q": "%.3f"}
_FORMATS |= {
    "rate_from": "%.0f",
    "rate_to": "%.0f",
    "context_score": "%.2f",
    "encoder_score": "%.3f",
}
_WIDTHS = {"flags": 140}
_HELP = {
    "low": "The lower end of the score's 95% interval.",
    "high": "The upper end of the score's 95% interval.",
    "shape": "A break happened at once; a gradual change is spread over the periods.",
    "q": f"{wording.Q} Here 0.001 stands for that or less.",
    "onset": "The first period of the new use.",
    "flags": flags.EXPLAINED,
}


def answer(ranking: Ranking) -> None:
    show.sentence(wording.headline(ranking))
    show.sentence(" ".join([ranking.summary, *ranking.notes]), "note")


def ranked(folder: StudyFolder, ranking: Ranking) -> None:
    tested = ranking.table["q"].notna().any()
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        search = st.text_input("Search the ranking", key="search", bind="query-params", width=260)
        if "flags" in ranking.table and st.toggle(
            "Hide flagged words", key="unflagged", bind="query-params", help=_HELP["flags"]
        ):
            ranking = ranking.unflagged()
        every = tested and st.toggle(
            "Include words that fail the test", key="all", bind="query-params", help=wording.Q
        )
    rows = ranking.table if every or search.strip() else ranking.top(None)
    rows = rows.assign(rank=range(1, len(rows) + 1))
    if search.strip():
        rows = rows[rows["word"].str.contains(folder.tokeniser.query(search), regex=False)]
        if rows.empty:
            st.info("No ranked word has these letters. The word may be too rare for a score.")
            if st.button("Look it up on the Word page"):
                open_word(search)
    elif rows.empty:
        st.info(
            f"{wording.NONE_PASSED} Switch on “Include words that fail the test” to see the "
            "highest scores, as leads only."
        )
    if rows.empty:
        return
    show.sentence("Click a row to open its word.", "note")
    _clickable(rows, "ranking", ranking_headings(rows), 390)
    if "flags" in rows:
        show.sentence(f"{wording.SCORE} {wording.Q} {wording.CAUTION}", "note")
    top = rows[:_CHARTED]
    picked = show.chart(
        ranking_figure(top, ranking.typical),
        top,
        "most-changed",
        on_select="rerun",
        selection_mode="points",
    )
    for point in picked.selection.points:
        open_word(top["word"].iloc[point["point_index"]])


def further_list(ranking: Ranking, kind: str) -> None:
    rows = ranking.listed(kind)
    show.sentence(wording.listed(kind, len(rows)), "plain")
    if len(rows):
        _clickable(rows, kind, LISTS, "auto")


def _clickable(rows: pd.DataFrame, name: str, labels: dict[str, str], height: Any) -> None:
    shown = rows[:_SHOWN][[column for column in labels if column in rows]]
    shown = shown.dropna(axis="columns", how="all")
    if "q" in shown:
        shown["q"] = shown["q"].clip(0.001)
    columns = {
        column: st.column_config.NumberColumn(
            label, format=_FORMATS[column], help=_HELP.get(column)
        )
        if column in _FORMATS
        else st.column_config.Column(label, help=_HELP.get(column), width=_WIDTHS.get(column))
        for column, label in labels.items()
    }
    picked = show.table(
        shown,
        name,
        columns,
        whole=rows,
        on_select="rerun",
        selection_mode="single-cell",
        height=height if len(shown) > 10 else "auto",
    )
    if len(rows) > _SHOWN:
        show.sentence(f"The first {_SHOWN} of {len(rows):,} are shown; the CSV has all.", "note")
    for row, _ in picked.selection.cells:
        open_word(shown["word"].iloc[row])
