"""The Anchors page's ranking, and what k does to it."""

from typing import Any

import streamlit as st

from semchange_core.figures import bench as figures
from semchange_core.study.vectors.anchors import Anchoring
from semchange_core.ui.shared import address, show

_ROWS, _HEIGHT = 200, 350
_COLUMNS: dict[str, Any] = {
    "score": st.column_config.NumberColumn("Score", format="%.2f"),
    "onset": st.column_config.Column("Turns in", help="The first period after the turning point."),
    "rise": st.column_config.NumberColumn(
        "Rise", format="%+d", help="Places gained against aligning on all words."
    ),
    "partner": "Traded uses with",
}


def top_words(anchoring: Anchoring) -> None:
    rows, is_planted = anchoring.rows, anchoring.known.plant is not None
    shown = rows[:_ROWS].filter(["rank", "word", "score", "onset", "rise"])
    shown["rise"] = shown["rise"].where(shown["rise"] != 0)
    if is_planted:  # a planted change is not in the real texts, so no click leads to the Word page
        shown["planted"] = shown["word"].isin(anchoring.known_words()["word"])
    draw = show.table if is_planted else show.clicked_row
    row = draw(shown, "ranking", _COLUMNS, whole=rows, height=_HEIGHT)
    if not is_planted and row is not None:
        address.go("word", word=row["word"], method=anchoring.asked.method)


def rise_and_fall(anchoring: Anchoring) -> None:
    show.sentence(anchoring.rise_and_fall, "plain")
    show.sentence(
        "The periods' vectors must be turned into one space before they can be compared. Anchors "
        "are the words that moved least, and the turn is learned on them.",
        "note",
    )
    if not anchoring.asked.anchors:
        courses = anchoring.courses()
        show.chart(figures.courses_figure(courses, anchoring.asked.k), courses, "ranks-by-k")


def anchors(anchoring: Anchoring) -> None:
    st.subheader("The anchors")
    if not anchoring.asked.anchors:
        common = f"{anchoring.common_words:,} words that the periods have in common"
        show.sentence(f"Those that moved least, of the {common}.", "note")
    table, columns = anchoring.anchors, {"steps": "Steps anchored"}
    show.table(table[:_ROWS][["word", "steps"]], "anchors", columns, whole=table, height=_HEIGHT)


def known_words(anchoring: Anchoring) -> None:
    table = anchoring.known_words()
    st.subheader("The known changes" if anchoring.known.plant is None else "The planted words")
    show.sentence("Where they stand in this ranking.", "note")
    show.table(table[:_ROWS], "known-words", _COLUMNS, whole=table, height=_HEIGHT)
