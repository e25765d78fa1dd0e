"""Passages as HTML, with the word marked and the user's text kept as text."""

from html import escape

import pandas as pd

from semchange_core.corpus.passages import citation

STYLE = """
.sc-passage { margin: 0; overflow-wrap: anywhere; }
.sc-passage mark { background: #f0b42966; color: inherit; font-weight: 600; }
.sc-source { font-size: .875rem; opacity: .75; margin: 0 0 .8rem; }
"""


def passage(body: str, source: str) -> str:
    """`body` is HTML already."""
    return (
        f'<p class="sc-passage" dir="auto">{body}</p>'
        f'<p class="sc-source" dir="auto">{escape(source)}</p>'
    )


def marked_passages(rows: pd.DataFrame) -> str:
    """From the rows of `corpus.passages.passages_at`."""
    return "".join(
        passage(
            f"…{escape(row.before.lstrip(' .,;:'))}"
            f"<mark>{escape(row.match)}</mark>{escape(row.after)}…",
            citation(row),
        )
        for row in rows.itertuples()
    )
