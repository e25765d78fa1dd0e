"""The controls of a question. They show it, and a change goes to the address."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import streamlit as st

from semchange_core.change.context.measure import MIN_COUNT
from semchange_core.change.question import Question
from semchange_core.corpus.selection import ALL
from semchange_core.study.study import Study
from semchange_core.ui.shared import address, show

# Options whose controls are not in view under every method.
_OF_SOME_METHODS = ("dictionary", "as_published", "anchors", "not_anchors", "model")


def method(study: Study) -> None:
    address.selectbox(
        "Method",
        "method",
        {name: method.label for name, method in study.methods.items()},
        help="Context, the recommended method, compares the words around each use and tests the "
        "result against chance. Procrustes, Anchors, Diachronic anchors and Continuous are the "
        "published methods, which compare word vectors trained for each period. Meaning has a "
        "language model read every word's uses; it is slower, and agrees best with people.",
        width=210,
        then=lambda: use_method(study, st.session_state["method"]),
    )


def use_method(study: Study, name: str) -> None:
    """What the method has no use for leaves the address."""
    idle = [option for option in _OF_SOME_METHODS if not study.methods[name].takes(option)]
    address.update(method=name, list=None, **dict.fromkeys(idle))


def selection(study: Study, question: Question, scored: bool = True) -> None:
    """Periods, the filter and, for a page that scores words, the minimum count."""
    periods = list(study.periods)
    left, middle, right = st.columns(3)
    if len(periods) > 2:
        explained = "Choose periods to compare just two of them."
        with left:
            address.selectbox(
                "From", "from", periods[:-1], placeholder="All periods", help=explained
            )
        with middle:
            address.selectbox("To", "to", periods[1:], placeholder="All periods")
    if not study.has_texts:
        return
    _filter(study, question)
    if not scored:
        return
    groups(study, question)
    (right if len(periods) > 2 else left).number_input(
        "Minimum count",
        1,
        value=None,
        placeholder=f"Automatic ({MIN_COUNT} for Context)",
        help="The uses that a word needs both earlier and later to get a score.",
        **address.linked("min_count", question.options.min_count),
    )


def _filter(study: Study, question: Question) -> None:
    labels = {"column": "Only texts whose", "value": "is one of"}
    _column_and_values(study, question.selection.where, labels, placeholder="Any text")


def groups(study: Study, question: Question) -> None:
    _column_and_values(
        study,
        question.selection.between,
        {"between": "Compare groups, by", "groups": "The two groups"},
        most=2,
        placeholder="None: compare times",
        help="Find the words that two groups use differently at the same date.",
        disabled=study.methods[question.method].takes("protocol"),
    )


def _column_and_values(
    study: Study,
    asked: Sequence[tuple[str, str]],
    labels: dict[str, str],
    most: int | None = None,
    **options: Any,
) -> None:
    """`labels` has the two controls by their names in the address."""
    (of_column, column_label), (of_values, values_label) = labels.items()
    choices, values = dict(study.contents.filter_choices()), [value for _, value in asked]
    if asked:  # a link may name a column or a value that is too rare to be offered
        choices[asked[0][0]] = sorted({*choices.get(asked[0][0], ()), *values})
    left, right = st.columns([1, 2])
    with left:
        emptied = partial(address.update, **{of_values: None})
        column = address.selectbox(column_label, of_column, list(choices), then=emptied, **options)
    if column:
        begun = [value for value in choices[column] if value == address.get(of_values)]
        linked = address.linked(of_values, values or begun)
        right.multiselect(values_label, choices[column], max_selections=most, **linked)


def note_whole_study(question: Question) -> None:
    """For a page that takes no selection."""
    if question.selection != ALL:
        chosen = question.selection.description
        st.info(show.literal(f"This page is on all texts, not only those{chosen}."))


def open_word(word: str) -> None:
    address.go("word", word=word)
