"""The table of change measures, and the one way to put a question to any of them."""

from dataclasses import fields, replace
from typing import Any

from semchange_core.change.question import Question, Rows
from semchange_core.change.ranking import Ranking
from semchange_core.corpus.selection import (
    Filters,
    Selection,
    typed_filters,
    typed_groups,
    typed_pair,
)
from semchange_core.errors import SettingError, unknown_choice
from semchange_core.study import change, encoder
from semchange_core.study.contents import Contents
from semchange_core.study.folder import StudyFolder
from semchange_core.study.vectors import ranking as by_vectors
from semchange_core.vectors.options import VectorOptions

METHODS = {"context": change.CONTEXT, **by_vectors.METHODS, "encoder": encoder.ENCODER}
WORD_LISTS = ("words", "dictionary", "anchors", "not_anchors")
_FIELDS = [*fields(Rows), *(one for method in METHODS.values() for one in fields(method.options))]
_DEFAULTS = {one.name: one.default for one in _FIELDS if one.name != "method"}


def question(
    folder: StudyFolder,
    method: str | None = None,
    first: object = None,
    last: object = None,
    where: Filters | None = None,
    between: Filters | None = None,
    **arguments: Any,
) -> Question:
    """From arguments as users give them. None stands for the default."""
    given = {
        name: _spelled(folder, name, value)
        for name, value in arguments.items()
        if value is not None
    }
    rows = Rows(**{one.name: given.pop(one.name) for one in fields(Rows) if one.name in given})
    name = _method_name(method) if method else _implied_method(folder, given)
    for option in [option for option in given if not METHODS[name].takes(option)]:
        if given.pop(option) != _DEFAULTS[option]:
            heeding = ", ".join(other for other in METHODS if METHODS[other].takes(option))
            raise SettingError(
                f"The method {name} has no use for “{option.replace('_', ' ')}”. Leave that out, "
                f"or choose a method that has: {heeding}.",
                f"--{option.replace('_', '-')}",
            )
    filters = typed_filters(folder.corpus, where) if where else ()
    groups = typed_groups(folder.corpus, between, filters) if between else ()
    if groups and METHODS[name].takes("protocol"):
        raise SettingError(
            f"The method {name} compares the vectors of periods, and cannot compare groups. Choose "
            "the method context or encoder.",
            "--between",
        )
    selection = Selection(typed_pair(folder.periods, first, last), filters, groups)
    return Question(selection, METHODS[name].options(name, **given), rows)


def rank(folder: StudyFolder, asked: Question) -> Ranking:
    found = METHODS[asked.method].rank(folder, asked)
    if not folder.has_texts:
        return found
    texts = Contents(folder).describe(asked.selection)
    return replace(found, summary=f"{found.summary} This rests on {texts}.")


def _spelled(folder: StudyFolder, name: str, value: Any) -> Any:
    if name not in _DEFAULTS:
        raise unknown_choice("option", name, ["first", "last", "where", "between", *_DEFAULTS])
    if name in WORD_LISTS:
        return folder.all_spelled(value)
    if name == "containing":
        return value and folder.spelled(value)
    return str(value).strip() if name in ("k", "model") else value


def _method_name(typed: str) -> str:
    """By its name or its label."""
    for name, method in METHODS.items():
        if typed.strip().casefold() in (name, method.label.casefold()):
            return name
    raise unknown_choice("method", typed, METHODS)


def _implied_method(folder: StudyFolder, given: dict[str, Any]) -> str:
    """The context measure, unless an option of the papers' methods is given or it has no texts."""
    aligning = any(
        value and METHODS[VectorOptions.method].takes(name) and not change.CONTEXT.takes(name)
        for name, value in given.items()
    )
    return VectorOptions.method if aligning or not folder.has_texts else "context"
