"""The Word page's views of a word's uses."""

import pandas as pd
import streamlit as st

from semchange_core.change.evidence.word import WordEvidence
from semchange_core.figures import change as figures
from semchange_core.figures.usage import frequency_figure
from semchange_core.ui.shared import lines, show
from semchange_core.usage.breakdown import group_column
from semchange_core.usage.frequency import frequency as count


def old_and_new(found: WordEvidence) -> None:
    if found.row and len(found.periods) > 2:
        figure = figures.course_figure(found.word, found.course, found.onset, found.groups)
        _open(found, show.clicked_point(figure, found.course, "course"))
        show.sentence(found.course_note, "note")
    groups = found.passages_by_use().items()
    for column, (heading, rows) in zip(
        st.columns(len(groups) or 1, gap="large"), groups, strict=False
    ):
        with column:
            st.subheader(show.literal(heading))
            show.passages(rows)
    show.download(found.passages, "passages")
    show.sentence("These are the most typical passages. All uses has the rest.", "note")


def company(found: WordEvidence) -> None:
    if found.company.empty:
        st.info("This word has too few uses to say which company it lost or gained.")
        return
    figure = figures.company_figure(found.word, found.company, found.groups)
    _open(found, show.clicked_point(figure, found.company, "company"))
    sides = "the groups'" if found.groups else "the old and the new"
    show.sentence(f"The words that do most to set {sides} uses apart.", "note")


def frequency(found: WordEvidence) -> None:
    by = group_column(found.question.selection)
    cells = found.split(by)
    table = count(found.term, cells).assign(term=found.word)
    figure = frequency_figure(table, "group" if by else "term", cells.periods, cells.source_name)
    _open(found, show.clicked_point(figure, table, "frequency"))
    show.sentence(
        "A word can grow commoner or rarer without changing its meaning. Click a point for its "
        "lines.",
        "note",
    )


def _open(found: WordEvidence, row: pd.Series | None) -> None:
    if row is not None:
        by, group = group_column(found.question.selection), row.get("group")
        lines.open_lines(found.word, row.get("period"), near=row.get("word"), by=by, group=group)
