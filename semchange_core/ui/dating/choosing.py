"""The controls of both dating pages, whose values stand in the address."""

from collections.abc import Iterable
from typing import Any

import streamlit as st

from semchange_core.dating.models.catalogue import MODELS
from semchange_core.ui.shared import address


def radio(label: str, name: str, labels: dict[str, str], **options: Any) -> str:
    """The first choice is the default."""
    linked = address.linked(name, address.chosen(name, labels) or next(iter(labels)))
    return str(st.radio(label, list(labels), format_func=labels.__getitem__, **linked, **options))


def model(label: str, name: str, models: Iterable[str], **options: Any) -> str:
    """The first model is the default."""
    titles = {model: MODELS[model].title for model in models}
    linked = address.linked(name, address.chosen(name, titles) or next(iter(titles)))
    options |= {"format_func": titles.__getitem__, "width": 240}
    return str(st.selectbox(label, list(titles), **linked, **options))
