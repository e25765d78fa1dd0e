"""A widget's callback runs before its page is drawn, so its errors wait for the page."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from semchange_core.errors import SemchangeError
from semchange_core.ui.shared.show import literal


@contextmanager
def callback() -> Iterator[None]:
    try:
        yield
    except SemchangeError as error:
        st.session_state["_refusal"] = str(error)


def show_refusal() -> None:
    if refusal := st.session_state.pop("_refusal", None):
        st.error(literal(refusal))
