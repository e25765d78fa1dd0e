"""The concordance, a whole text and lists of collocates, as HTML. Users' text stays text.

A button's `data-open` says what a click on it asks for.
"""

from html import escape

import pandas as pd
import regex

from semchange_core.corpus.passages import Excerpt, citation

STYLE = """
.sc-line, .sc-chip { all: unset; box-sizing: border-box; cursor: pointer; }
.sc-line:hover, .sc-chip:hover { background: #8882; }
.sc-line:focus-visible, .sc-chip:focus-visible { outline: 2px solid; }
.sc-lines { display: grid; grid-template-columns: 2fr fit-content(25%) 2fr 1.2fr; }
.sc-lines > .sc-line {
  display: grid; grid-column: 1 / -1; grid-template-columns: subgrid; align-items: baseline;
  padding: .2rem 0; border-bottom: 1px solid #8883; font-size: .9rem; white-space: pre;
}
.sc-line > * { overflow: hidden; text-overflow: ellipsis; min-width: 0; }
.sc-line > :first-child { display: flex; justify-content: flex-end; }
.sc-line > mark { text-align: center; }
.sc-line > small { opacity: .75; padding-inline-start: .8rem; }
.sc-line[data-aside] > :not(small) { opacity: .6; font-style: italic; }
@media (max-width: 900px) {
  .sc-lines { grid-template-columns: 1fr fit-content(40%) 1fr; }
  .sc-line > small { grid-column: 1 / -1; padding: 0; text-align: center; }
}
.sc-whole {
  max-height: 60vh; overflow-y: auto; position: relative; white-space: pre-wrap;
  unicode-bidi: plaintext;
}
.sc-whole mark[data-here] { outline: 2px solid #d9730d; }
.sc-cell { margin: 0 0 .5rem; }
.sc-cell > b { display: block; font-size: .875rem; }
.sc-chip { display: inline-block; padding-inline-end: .7rem; unicode-bidi: isolate; }
.sc-chip small { opacity: .75; }
"""
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")


def aligned_lines(lines: pd.DataFrame, positions: list[int], labels: list[str]) -> str:
    """From `Concordance.quoted`. Each line's label stands before its source."""
    context = "".join(lines["before"] + lines["after"])
    mirrored = 2 * len(_RIGHT_TO_LEFT.findall(context)) > sum(map(str.isalpha, context))
    rows = []
    for line, position, label in zip(lines.itertuples(), positions, labels, strict=True):
        where = (line.date or line.period, line.author, line.title)
        source = ", ".join(
            dict.fromkeys(filter(None, ("Set aside" * line.set_aside, label, *where)))
        )
        rows.append(
            f'<button class="sc-line sc-passage" data-open="{position}" title="{escape(source)}"'
            f"{' data-aside' * line.set_aside}><span><span>{_one_line(line.before)}</span></span>"
            f"<mark>{_one_line(line.match)}</mark><span>{_one_line(line.after)}</span>"
            f'<small dir="auto">{escape(source)}</small></button>'
        )
    return f'<div class="sc-lines" dir="{"rtl" if mirrored else "ltr"}">{"".join(rows)}</div>'


def whole_text(excerpt: Excerpt) -> str:
    marked = "".join(
        f"<mark{' data-here' * (place == excerpt.here)}>{escape(part.rstrip())}</mark>"
        + part[len(part.rstrip()) :]
        if place % 2
        else escape(part)
        for place, part in enumerate(excerpt.parts)
    )
    return (
        f'<p class="sc-source" dir="auto">{escape(citation(excerpt.source))}</p>'
        f'<div class="sc-whole sc-passage" tabindex="0">{marked}</div>'
    )


def collocate_lists(rows: pd.DataFrame) -> str:
    """From one term's rows of `Comparison.collocates`. A word opens its row's index."""
    headings = rows["period"] + (", " + rows["group"]).fillna("")
    return "".join(
        f'<p class="sc-cell"><b>{escape(heading)}</b>'
        + "".join(
            f'<button class="sc-chip" data-open="{row.Index}" title="{_explained(row)}">'
            f"<bdi>{escape(row.word)}</bdi> "
            f"<small>{row.uses:,} · {row.log_dice:.1f}</small></button>"
            for row in cell.itertuples()
        )
        + "</p>"
        for heading, cell in rows.groupby(headings, sort=False)
    )


def _explained(row: pd.Series) -> str:
    interval = f" (95% interval {row.low:.1f} to {row.high:.1f})" * bool(pd.notna(row.low))
    return f"{row.uses:,} times nearby; logDice {row.log_dice:.1f}{interval}"


def _one_line(text: str) -> str:
    return escape(regex.sub(r"\s+", " ", text))
