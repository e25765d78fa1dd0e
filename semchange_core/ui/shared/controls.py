"""The controls of a question. They show it, and a change goes to the address."""

import streamlit as st

from semchange_core.change.context.measure import MIN_COUNT
from semchange_core.change.question import Question
from semchange_core.corpus.selection import ALL
from semchange_core.study.study import Study
from semchange_core.ui.shared import address, groups, show

# Options whose controls are not in view under every method.
_OF_SOME_METHODS = ("dictionary", "as_published", "anchors", "not_anchors", "model")


def method(study: Study, question: Question) -> None:
    st.selectbox(
        "Method",
        study.methods,
        format_func=lambda name: study.methods[name].label,
        help="Context, the recommended method, compares the words around each use and tests the "
        "result against chance. Procrustes, Anchors, Diachronic anchors and Continuous are the "
        "published methods, which compare word vectors trained for each period. Meaning has a "
        "language model read every word's uses; it is slower, and agrees best with people.",
        width=210,
        **address.linked(
            "method", question.method, lambda: use_method(study, st.session_state["method"])
        ),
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
    groups.control(study, question)
    (right if len(periods) > 2 else left).number_input(
        "Minimum count",
        1,
        value=None,
        placeholder=f"Automatic ({MIN_COUNT} for Context)",
        help="The uses that a word needs both earlier and later to get a score.",
        **address.linked("min_count", question.options.min_count),
    )


def _filter(study: Study, question: Question) -> None:
    choices, where = dict(study.contents.filter_choices()), question.selection.where
    values = [value for _, value in where]
    if where:  # a link may name a column or a value that is too rare to be offered
        choices[where[0][0]] = sorted({*choices.get(where[0][0], ()), *values})
    column = address.chosen("column", list(choices))
    left, right = st.columns([1, 2])
    linked = address.linked("column", column, lambda: address.update(value=None))
    left.selectbox("Only texts whose", choices, None, placeholder="Any text", **linked)
    if column:
        right.multiselect("is one of", choices[column], **address.linked("value", values))


def note_whole_study(question: Question) -> None:
    """For a page that takes no selection."""
    if question.selection != ALL:
        chosen = question.selection.description
        st.info(show.literal(f"This page is on all texts, not only those{chosen}."))


def open_word(word: str) -> None:
    address.go("word", word=word)
