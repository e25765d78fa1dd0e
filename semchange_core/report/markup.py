"""The pieces of a report's HTML. Text goes in as text; only these functions make markup."""

from collections.abc import Mapping
from html import escape

import pandas as pd
import plotly.graph_objects as go
from plotly.offline import get_plotlyjs

from semchange_core.figures import highlights, passages

GENERATOR = '<meta name="generator" content="semchange">'
# The browser itself refuses any request, so the file works the same offline.
_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data: blob:"
)
_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #222; background: #fff;
       max-width: 58rem; margin: 2rem auto; padding: 0 1rem; }
h2 { margin-top: 2.5rem; border-bottom: 1px solid #ccc; }
h3 { margin-top: 2rem; }
table { border-collapse: collapse; font-size: .9rem; display: block; overflow-x: auto; }
th, td { text-align: left; padding: .15rem .6rem; border-bottom: 1px solid #ddd; }
pre, .own { background: #f4f4f4; padding: .7rem; white-space: pre-wrap; overflow-wrap: anywhere; }
.note { font-size: .875rem; color: #555; }
figure { margin: 1rem 0; break-inside: avoid; }
@media print { button { display: none; } }
"""
_DRAW = """
for (const figure of document.querySelectorAll("figure")) {
  const [source, chart, ...buttons] = figure.children;
  const config = {responsive: true, displayModeBar: false};
  Plotly.newPlot(chart, {...JSON.parse(source.textContent), config});
  for (const button of buttons) button.onclick = () => Plotly.downloadImage(chart,
    {format: button.value, filename: "chart", scale: 2, width: null, height: null});
}
"""


def text(words: str, tag: str = "p", style: str = "") -> str:
    direction = ' dir="auto"' if style == "own" else ""
    return f'<{tag} class="{style}"{direction}>{escape(words)}</{tag}>' if words else ""


def table(rows: pd.DataFrame, headings: Mapping[str, str]) -> str:
    shown = rows[[name for name in headings if name in rows]].dropna(axis="columns", how="all")
    cells = shown.astype(object).map(_cell).rename(columns=dict(headings))
    return str(cells.to_html(index=False, border=0))


def folded(summary: str, body: str) -> str:
    return f"<details>{text(summary, 'summary')}{body}</details>"


def chart(figure: go.Figure) -> str:
    source = figure.to_json().replace("<", r"\u003c")
    buttons = "".join(
        f'<button value="{kind}">Save as {kind.upper()}</button> ' for kind in ("svg", "png")
    )
    return f'<figure><script type="application/json">{source}</script><div></div>{buttons}</figure>'


def document(title: str, body: str) -> str:
    return (
        f'<!doctype html>\n<html lang="en"><head><meta charset="utf-8">{GENERATOR}'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{_STYLE}{passages.STYLE}"
        f"{highlights.STYLE}</style></head>\n"
        f"<body>{text(title, 'h1')}\n{body}\n"
        f"<script>{get_plotlyjs()}</script><script>{_DRAW}</script></body></html>\n"
    )


def _cell(value: object) -> str:
    if pd.isna(value):
        return "–"
    if isinstance(value, float):
        return "< 0.001" if 0 < value < 0.001 else f"{value:.3f}"
    return f"{value:,}" if isinstance(value, int) else str(value)
