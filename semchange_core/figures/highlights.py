"""A ranking's highlights as HTML, for a page or a report. The user's text stays text."""

from collections.abc import Callable, Iterable, Sequence
from html import escape
from typing import Any

import numpy as np
import pandas as pd

from semchange_core.change.ranking import LEAD
from semchange_core.figures.theme import EARLIER, LATER, MAIN, NEUTRAL

Link = Callable[[str], str]  # from a word to its address

STYLE = f"""
.sc-findings {{ container-type: inline-size; }}
.sc-finding {{ display: grid; grid-template-columns: 9rem 1fr 7rem 10.5rem; gap: .1rem 1rem;
  align-items: center; padding: .4rem 0; border-top: 1px solid {NEUTRAL}44; }}
.sc-finding > * {{ min-width: 0; overflow-wrap: anywhere; }}
.sc-finding small, .sc-turn small {{ display: block; font-size: .8rem; opacity: .75; }}
.sc-finding.sc-head {{ border: 0; font-size: .8rem; opacity: .75; padding: 0 0 .2rem; }}
.sc-finding:not(.sc-head) > :first-child {{ font-weight: 600; font-size: 1.1rem; }}
.sc-findings a, .sc-turns a {{ color: var(--st-link-color, inherit); text-decoration: none; }}
.sc-findings a:hover, .sc-turns a:hover {{ text-decoration: underline; }}
.sc-finding svg {{ display: block; }}
.sc-old {{ border-bottom: 2px dotted {EARLIER}; }}
.sc-new {{ border-bottom: 2px solid {LATER}; }}
@container (max-width: 640px) {{
  .sc-finding {{ grid-template-columns: 1fr 7rem; }}
  .sc-finding > :nth-child(2), .sc-finding > :nth-child(4) {{ order: 1; grid-column: 1 / -1; }}
  .sc-finding.sc-head {{ display: none; }}
}}
.sc-turns {{ display: grid; grid-template-columns: repeat(auto-fit, minmax(6.8rem, 1fr));
  gap: 1rem 0; }}
.sc-turn {{ border-top: 2px solid {NEUTRAL}88; padding-right: .6rem; overflow-wrap: anywhere; }}
.sc-turn > i {{ display: block; height: .4rem; background: {MAIN}; margin-bottom: .3rem; }}
.sc-turn > span {{ display: block; padding-left: .8em; text-indent: -.8em; }}
"""
_WIDTH, _HEIGHT, _MARGIN = 104, 30, 3


def findings_html(
    rows: pd.DataFrame, periods: Sequence[str], link: Link | None = None, groups: Sequence[str] = ()
) -> str:
    """From `Highlights.words` or `.flagged`. `periods` are those compared."""
    kind = "company" if "shape" in rows else "neighbours"
    course = f"{periods[0][:4]} to {periods[-1][-4:]}" if periods[0][:4].isdecimal() else "Course"
    over_time = len(periods) > 2 and not groups
    sides = f"Company in {' | in '.join(groups)}" if groups else f"Old {kind} → new {kind}"
    head = ("Word", sides, course * over_time, "When" * over_time)
    lines = [_line(map(escape, head), "sc-head")]
    lines += [_finding(row, over_time, link, "|" if groups else "→") for row in rows.itertuples()]
    return f'<div class="sc-findings">{"".join(lines)}</div>'


def timeline_html(timeline: pd.DataFrame, link: Link | None = None) -> str:
    most = timeline["count"].max()
    turns = (
        f'<div class="sc-turn"><i style="width: {100 * count / most:.0f}%"></i>'
        f"<b>{escape(period)}</b><small>{count:,} word{'s' * (count > 1)}</small>"
        f"{''.join(f'<span>{_word(word, link)}</span>' for word in words)}</div>"
        for period, count, words in timeline.itertuples(index=False)
    )
    return f'<div class="sc-turns">{"".join(turns)}</div>'


def _line(cells: Iterable[str], style: str = "") -> str:
    spans = "".join(f"<span>{cell}</span>" for cell in cells)
    return f'<div class="sc-finding {style}">{spans}</div>'


def _finding(row: Any, over_time: bool, link: Link | None, sign: str) -> str:
    old, new = (", ".join(map(_word, side)) or "…" for side in (row.old, row.new))
    company = f'<span class="sc-old">{old}</span> {sign} <span class="sc-new">{new}</span>'
    if flags := getattr(row, "flags", ""):
        company += f"<small>{escape(flags + f': “{row.phrase}”' * bool(row.phrase))}</small>"
    when = ""
    if row.is_lead:
        lead = f"A lead, for {row.onset}" if over_time else "A lead only"
        when = lead if row.finding == LEAD else row.finding.capitalize()
    elif over_time and hasattr(row, "onset"):
        when = f"{'Gradually, by' if getattr(row, 'shape', '') == 'gradual' else 'In'} {row.onset}"
    figures = f"<small>No. {row.rank:,}, score {max(row.score, 0):.2f}</small>"
    course = _sparkline(row.course) if over_time else ""
    return _line([_word(row.word, link), company, course, escape(when) + figures])


def _word(word: str, link: Link | None = None) -> str:
    shown = f"<bdi>{escape(word)}</bdi>"
    return (
        f'<a href="{escape(link(word))}" data-word="{escape(word)}">{shown}</a>' if link else shown
    )


def _sparkline(course: Sequence[float]) -> str:
    """From the old use at the bottom to the new at the top. A period with no uses is a gap."""
    across = np.linspace(_MARGIN, _WIDTH - _MARGIN, len(course))
    down = _HEIGHT - _MARGIN - (np.clip(course, -0.1, 1.1) + 0.1) / 1.2 * (_HEIGHT - 2 * _MARGIN)
    path, drawing = "", False
    for x, y in zip(across, down, strict=True):
        if not np.isnan(y):
            path += f"{'L' if drawing else 'M'}{x:.0f} {y:.1f}h0"
        drawing = not np.isnan(y)
    return (
        f'<svg width="{_WIDTH}" height="{_HEIGHT}" role="img" aria-label="Course">'
        f'<path d="{path}" fill="none" stroke="{MAIN}" stroke-width="2.2" stroke-linecap="round" '
        'stroke-linejoin="round"/></svg>'
    )
