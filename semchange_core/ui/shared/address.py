"""The browser's address holds what a page shows, so a reload, a link and Back all show the same.

Widgets are set from the address on every run, and write to it when they are changed.
"""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlencode

import streamlit as st

from semchange_core.study.home import APP_ROOT
from semchange_core.ui.shared.show import literal

T = TypeVar("T")
Then = Callable[[], None] | None  # what follows a change, once the address has it

# What goes along from page to page: the study, the word and the question.
CARRIED = (
    *("study", "word", "from", "to", "column", "value", "method", "min_count", "k", "protocol"),
    *("dictionary", "as_published", "anchors", "not_anchors", "model"),
    *("between", "groups"),
    *("known", "plant", "labels"),
    *("words", "unflagged", "all", "search", "list"),
    *("term", "by", "show", "axis_from", "axis_to"),
)
# Streamlit adds a history entry whenever the server writes to the address, also just before it
# changes page, so Back would lead to a half-written one.
ONE_ENTRY_A_PAGE = """<script>
history.pushState = (state, title, url) =>
  new URL(url, location).pathname === location.pathname
    ? history.replaceState(state, title, url)
    : History.prototype.pushState.call(history, state, title, url);
</script>"""


def restore() -> None:
    """Streamlit's links between pages empty the address. Any other address names its study."""
    if "study" not in st.query_params:
        update(**st.session_state.get("_carried", {}))
    update()


def get(name: str) -> str | None:
    return st.query_params.get(name) or None


def update(**values: object) -> None:
    """None, False and what is empty leave the address."""
    for name, value in values.items():
        listed = value if isinstance(value, list) else ["true" if value is True else value]
        spelled = [str(one) for one in listed if one]
        if not spelled:
            st.query_params.pop(name, None)
        elif spelled != st.query_params.get_all(name):
            st.query_params[name] = spelled
    st.session_state["_carried"] = {name: st.query_params.get_all(name) for name in CARRIED}


def refuse(reason: object, *names: str) -> None:
    """Take out of the address what cannot be shown, and say so."""
    typed = ", ".join(
        f"{name} = {value}" for name in names for value in st.query_params.get_all(name)
    )
    st.warning(literal(f"The setting “{typed}” could not be applied. {reason}"))
    update(**dict.fromkeys(names))


def page_file(page: str) -> Path:
    return APP_ROOT / "pages" / f"{page}.py"


def go(page: str, **values: str) -> None:
    """Open another page, with the question and these values."""
    st.switch_page(page_file(page), query_params=_with_carried(values))


def link(page: str, **values: str) -> str:
    return f"{page}?{urlencode(_with_carried(values), doseq=True)}"


def _with_carried(values: Mapping[str, str]) -> dict[str, Any]:
    return {name: kept for name, kept in (st.session_state["_carried"] | values).items() if kept}


def linked(name: str, value: object, then: Then = None) -> dict[str, Any]:
    """A widget's arguments, so that it shows this value and a change goes to the address."""

    def changed() -> None:
        update(**{name: st.session_state[name]})
        if then:
            then()

    st.session_state[name] = value
    return {"key": name, "on_change": changed}


def chosen(name: str, choices: Iterable[T] | Mapping[T, str]) -> T | None:
    """The choice that the address names, by itself or by its label, in any case and dash."""

    def plain(text: object) -> str:
        return str(text).strip().casefold().replace("–", "-")

    if not (typed := get(name)):
        return None
    labels = choices if isinstance(choices, Mapping) else {one: str(one) for one in choices}
    for choice, label in labels.items():
        if plain(typed) in (plain(choice), plain(label)):
            return choice
    refuse("It is not among the choices here.", name)
    return None


def is_on(name: str) -> bool:
    return chosen(name, {"true": "1", "false": "0"}) == "true"


def text_input(label: str, name: str, then: Then = None, **options: Any) -> str:
    return str(st.text_input(label, **linked(name, get(name) or "", then), **options)).strip()


def toggle(label: str, name: str, then: Then = None, **options: Any) -> bool:
    return st.toggle(label, **linked(name, is_on(name), then), **options)


def open_tab(name: str, labels: list[str], opened: str | None, **options: Any) -> tuple[str, Any]:
    """Draw tabs. Gives the open one's label and its container, which alone needs filling."""
    label = opened if opened in labels else labels[0]
    return label, st.tabs(labels, **linked(name, label, **options))[labels.index(label)]


def selectbox(label: str, name: str, choices: Iterable[T] | Mapping[T, str], **options: Any) -> Any:
    """With a placeholder, it may be left empty; otherwise the first choice is the default."""
    return _one_of(st.selectbox, label, name, choices, options)


def radio(label: str, name: str, choices: Iterable[T] | Mapping[T, str], **options: Any) -> Any:
    return _one_of(st.radio, label, name, choices, {"horizontal": True} | options)


def _one_of(widget: Any, label: str, name: str, choices: Any, options: dict[str, Any]) -> Any:
    labels = choices if isinstance(choices, Mapping) else {one: str(one) for one in choices}
    optional = "placeholder" in options
    value = chosen(name, labels) or (None if optional else next(iter(labels)))
    link = linked(name, value, options.pop("then", None))
    return widget(
        label, list(labels), None if optional else 0, labels.__getitem__, **link, **options
    )
