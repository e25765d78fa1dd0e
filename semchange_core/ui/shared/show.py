"""Putting results on a page. Whatever holds users' text goes through here."""

import html
import re
from collections.abc import Callable, Iterable, Mapping
from itertools import count
from math import inf, nan
from string import Template
from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st
from streamlit import runtime

from semchange_core.figures.passages import marked_passages
from semchange_core.study.tables import to_csv

IMAGE_FORMAT = "image_format"
# Streamlit draws each chart twice. If the second drawing falls between a press and its release,
# Plotly has forgotten which point was under the mouse.
KEEP_SLOW_CLICKS = """<script>
window.keepsClicks ||= !addEventListener("mousedown", (event) => {
  const chart = event.target.closest?.(".js-plotly-plot"), pressed = chart?._hoverdata;
  const release = () => (chart._hoverdata ||= pressed);
  if (pressed) addEventListener("mouseup", release, {capture: true, once: true});
}, true);
</script>"""
_SCROLLING = Template("""<style>.st-key-chart-$name {
  container-type: inline-size; overflow: auto hidden;
  > div { min-width: ${width}px; }
  @container (max-width: ${width}px) {
    .stPlotlyChart::before { content: attr(aria-label) " (scroll →)"; max-width: 100cqw; }
  }
}</style>""")
_FEW_ROWS = 10
_HELD = 8  # the latest downloads
_downloads = count()


def literal(text: object) -> str:
    """Text for anywhere that reads Markdown: labels, captions, messages, headings."""
    # A backslash alone would still let addresses become links and -> an arrow.
    return re.sub(r"([!-/:-@\[-`{-~])", "\u2060" + r"\\\1", str(text))


def sentence(text: str, role: str = "answer") -> None:
    """Plain text, as the page's "answer", a "note" in small print, or "plain"."""
    st.html(f'<p class="sc-{role}">{html.escape(text)}</p>')


def notes(texts: Iterable[str]) -> None:
    for text in texts:
        sentence(text, "note")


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
    if "on_select" in options:
        # Streamlit would set these only after the first drawing, and a click before that be lost.
        figure.update_layout(clickmode="event+select", hovermode="closest")
        figure.layout.dragmode = figure.layout.dragmode is None and "pan"
    if width := figure.layout.meta["min_width"]:
        st.html(_SCROLLING.substitute(name=name, width=width))
    title = html.unescape(figure.layout.title.text)
    event = st.plotly_chart(figure, config=config, key=f"chart-{name}", alt=title, **options)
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
    if len(data) < _FEW_ROWS:  # a fixed height would be filled with empty rows
        options.pop("height", None)
    event = st.dataframe(
        data.replace([inf, -inf], nan),
        column_config=config | dict(columns or {}),
        hide_index=True,
        placeholder="–",
        **options,
    )
    download(data if whole is None else whole, name)
    return event


def clicked_point(figure: go.Figure, data: pd.DataFrame, name: str) -> pd.Series | None:
    """`chart`, and the row of a point that was clicked, which its first customdata names."""
    event = chart(figure, data, name, on_select="rerun", selection_mode="points")
    rows = [point["customdata"][0] for point in event.selection.points if "customdata" in point]
    return data.loc[rows[0]] if rows and rows[0] in data.index else None


def clicked_row(data: pd.DataFrame, *arguments: Any, **options: Any) -> pd.Series | None:
    """`table`, and the row that was clicked."""
    event = table(data, *arguments, on_select="rerun", selection_mode="single-cell", **options)
    return next((data.iloc[place] for place, _ in event.selection.cells), None)


def download(
    data: pd.DataFrame | Callable[[], pd.DataFrame], name: str, label: str = "CSV"
) -> None:
    def csv() -> bytes:
        # The mark tells Excel the encoding.
        return to_csv(data() if callable(data) else data).encode("utf-8-sig")

    file(csv, f"{name}.csv", "text/csv", label, type="tertiary", icon=":material/download:")


def file(make: Callable[[], bytes], name: str, mime: str, label: str, **options: Any) -> None:
    """A button that downloads a file, which is made only when it is pressed."""

    def made_and_held() -> bytes:
        # Streamlit drops such a file after two more runs of any script, and a progress bar runs
        # twice a second. One that has a place of its own stays until another takes that place.
        data = make()
        place = str(next(_downloads) % _HELD)
        runtime.get_instance().media_file_mgr.add(
            data, mime, place, name, is_for_static_download=True
        )
        return data

    st.download_button(
        label, made_and_held, name, mime, f"file-{name}", on_click="ignore", **options
    )


@st.fragment(run_every=3600)
def redraw_after_a_restart() -> None:
    """Only a tab with a timer draws its page again on a new server, as its downloads need."""
