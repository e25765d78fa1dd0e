"""Passages as HTML, with the word marked and the user's text kept as text."""

from html import escape

import pandas as pd

from semchange_core.corpus.passages import citation

STYLE = """
.sc-passage { margin: 0; overflow-wrap: anywhere; }
.sc-passage mark { background: #f0b42966; color: inherit; font-weight: 600; }
.sc-source { font-size: .875rem; opacity: .75; margin: 0 0 .8rem; }
"""


def marked_passages(rows: pd.DataFrame) -> str:
    """From the rows of `corpus.passages.passages_at`."""
    return "".join(
        f'<p class="sc-passage" dir="auto">…{escape(row.before)}<mark>{escape(row.match)}</mark>'
        f'{escape(row.after)}…</p><p class="sc-source" dir="auto">{escape(citation(row))}</p>'
        for row in rows.itertuples()
    )
