"""From the address to a question. What cannot be applied is named, and leaves the address."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from semchange_core.change.question import Question
from semchange_core.change.wording import LISTS
from semchange_core.corpus.word_lists import split_words
from semchange_core.errors import SemchangeError, SettingError
from semchange_core.study.study import Study
from semchange_core.ui.shared import address
from semchange_core.ui.shared.access import read_only

# The address's names for the arguments of `Study.question` that it spells otherwise.
_NAMES = {
    "first": ("from",),
    "last": ("to",),
    "where": ("column", "value"),
    "between": ("between", "groups"),
}
# These stay in the address under a method with no use for them, as their controls stay in view.
IN_VIEW = ("k", "protocol")


def question(study: Study) -> Question:
    given: dict[str, Any] = {}
    for name, read in _readers(study).items():
        try:
            value = read()
            idle = name in IN_VIEW and "method" in given and not _takes(study, given, name)
            if value and not idle:
                study.question(**given, **{name: value})
                given[name] = value
        except SemchangeError as error:
            address.refuse(error, *_NAMES.get(name, (name,)))
    asked = study.question(**given)
    _spell_as_the_study_does(asked)
    return asked


def _takes(study: Study, given: dict[str, Any], option: str) -> bool:
    return study.methods[given["method"]].takes(option)


def _readers(study: Study) -> dict[str, Callable[[], Any]]:
    def words(name: str) -> Callable[[], list[str]]:
        return lambda: split_words(address.get(name) or "")

    labels = {name: method.label for name, method in study.methods.items()}
    return {
        "method": lambda: address.chosen("method", labels),
        "first": lambda: address.get("from"),
        "last": lambda: address.get("to"),
        "where": lambda: _pairs("column", "value"),
        # One group alone is a choice that is still being made.
        "between": lambda: pairs if len(pairs := _pairs("between", "groups")) > 1 else [],
        "min_count": _min_count,
        "k": lambda: address.get("k"),
        "protocol": lambda: address.chosen("protocol", study.protocols),
        "dictionary": lambda: uploaded_words(study, "dictionary"),
        "as_published": lambda: address.is_on("as_published"),
        "anchors": words("anchors"),
        "not_anchors": words("not_anchors"),
        "model": _model,
        "words": words("words"),
        "hide_flagged": lambda: address.is_on("unflagged"),
        "include_failing": lambda: address.is_on("all"),
        "containing": lambda: address.get("search"),
        "kind": lambda: address.chosen("list", LISTS | {"": "Changed words"}),
    }


def uploaded_words(study: Study, name: str) -> list[str] | None:
    return study.uploads.read(key).splitlines() if (key := address.get(name)) else None


def _pairs(column_name: str, values_name: str) -> list[tuple[str, str]]:
    column, values = address.get(column_name), st.query_params.get_all(values_name)
    if values and not column:
        raise SettingError("It names no column.")
    return [(str(column), value) for value in values]


def _min_count() -> int | None:
    typed = address.get("min_count")
    if typed and not (typed.isdecimal() and len(typed) < 10 and int(typed)):
        raise SettingError("It must be a whole number from 1.")
    return int(typed) if typed else None


def _model() -> str | None:
    if read_only() and address.get("model"):
        raise SettingError("A read-only dashboard loads no other model.")
    return address.get("model")


def _spell_as_the_study_does(asked: Question) -> None:
    selection = asked.selection
    address.update(method=asked.method)
    for name, period in zip(("from", "to"), selection.pair or (None, None), strict=True):
        address.update(**{name: address.get(name) and period})
    if selection.where:
        address.update(column=selection.where[0][0], value=[value for _, value in selection.where])
    if selection.between:
        columns, values = zip(*selection.between, strict=True)
        address.update(between=columns[0], groups=list(values))
    if hasattr(asked.options, "protocol") and asked.options.protocol == "continuous":
        address.update(protocol="continuous")
