"""A widget's callback runs before its page is drawn, so its errors wait for the page."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st

from semchange_core.errors import SemchangeError
from semchange_core.ui.shared.show import literal


@contextmanager
def callback(place: str = "page") -> Iterator[None]:
    try:
        yield
    except SemchangeError as error:
        st.session_state[f"_refusal-{place}"] = str(error)


def show_refusal(place: str = "page") -> None:
    if refusal := st.session_state.pop(f"_refusal-{place}", None):
        st.error(literal(refusal))


def uploader(
    label: str, key: str, keep: Callable[[bytes, str], None], explained: str | None = None
) -> None:
    """For one small file, whose bytes and name go to `keep`. A refusal is shown under it."""

    @callback(key)
    def take() -> None:
        if file := st.session_state[key]:
            keep(file.getvalue(), file.name)

    st.file_uploader(label, key=key, on_change=take, max_upload_size=20, help=explained)
    show_refusal(key)
