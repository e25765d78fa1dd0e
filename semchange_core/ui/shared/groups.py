"""The control that asks for two groups in place of earlier and later."""

import streamlit as st

from semchange_core.change.question import Question
from semchange_core.errors import SettingError
from semchange_core.study.study import Study
from semchange_core.ui.shared import address


def between() -> list[tuple[str, str]]:
    """From the address. One group alone is a choice that is still being made."""
    column, values = address.get("between"), st.query_params.get_all("groups")
    if values and not column:
        raise SettingError("It names no column.")
    return [(str(column), value) for value in values if len(values) > 1]


def control(study: Study, question: Question) -> None:
    choices, asked = dict(study.contents.filter_choices()), question.selection.between
    values = [value for _, value in asked]
    if asked:  # a link may name a column or a value that is too rare to be offered
        choices[asked[0][0]] = sorted({*choices.get(asked[0][0], ()), *values})
    column = address.chosen("between", list(choices))
    left, right = st.columns([1, 2])
    left.selectbox(
        "Compare groups, by",
        choices,
        None,
        placeholder="None: compare times",
        help="Find the words that two groups use differently at the same date.",
        disabled=study.methods[question.method].takes("protocol"),
        **address.linked("between", column, lambda: address.update(groups=None)),
    )
    if column:
        begun = [value for value in choices[column] if value == address.get("groups")]
        linked = address.linked("groups", values or begun)
        right.multiselect("The two groups", choices[column], max_selections=2, **linked)
