"""Putting results on a page. Whatever holds users' text goes through here."""

import html
import re
from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from semchange_core.figures.passages import marked_passages
from semchange_core.study.tables import to_csv

IMAGE_FORMAT = "image_format"


def literal(text: object) -> str:
    """Text for anywhere that reads Markdown: labels, captions, messages, headings."""
    # A backslash alone would still let addresses become links and -> an arrow.
    return re.sub(r"([!-/:-@\[-`{-~])", "\u2060" + r"\\\1", str(text))


def sentence(text: str, role: str = "answer") -> None:
    """Plain text, as the page's "answer", a "note" in small print, or "plain"."""
    st.html(f'<p class="sc-{role}">{html.escape(text)}</p>')


def passages(rows: pd.DataFrame) -> None:
    st.html(marked_passages(rows) or "<p>None.</p>")


def chart(figure: go.Figure, data: pd.DataFrame, name: str, **options: Any) -> Any:
    """A figure, with its numbers as CSV. `name` is its file name and must be unique on the page."""
    config = {
        "displaylogo": False,
        "displayModeBar": True,
        "modeBarButtons": [["toImage", "resetScale2d"]],
        "toImageButtonOptions": {
            "format": st.session_state.get(IMAGE_FORMAT, "PNG").lower(),
            "filename": name,
            "scale": 2,
        },
    }
    event = st.plotly_chart(figure, config=config, key=f"chart-{name}", **options)
    download(data, name)
    return event


def table(
    data: pd.DataFrame,
    name: str,
    columns: Mapping[str, Any] | None = None,
    whole: pd.DataFrame | None = None,
    **options: Any,
) -> Any:
    """A table and its CSV, which holds `whole` if only part is shown.

    `columns` gives labels or `st.column_config` entries; other names are spelled out.
    """
    config = {column: str(column).replace("_", " ").capitalize() for column in data.columns}
    options.setdefault("key", f"table-{name}")
    event = st.dataframe(
        data,
        column_config=config | dict(columns or {}),
        hide_index=True,
        placeholder="–",
        **options,
    )
    download(data if whole is None else whole, name)
    return event


def download(
    data: pd.DataFrame | Callable[[], pd.DataFrame], name: str, label: str = "CSV"
) -> None:
    st.download_button(
        label,
        lambda: to_csv(data() if callable(data) else data).encode(
            "utf-8-sig"
        ),  # the mark tells Excel the encoding
        file_name=f"{name}.csv",
        mime="text/csv",
        key=f"csv-{name}",
        on_click="ignore",
        type="tertiary",
        icon=":material/download:",
    )
