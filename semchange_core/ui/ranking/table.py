"""A ranking on the page: its chart, its table and its further lists. A click opens a word."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from semchange_core.change import flags, wording
from semchange_core.change.ranking import SIGNIFICANT, Ranking
from semchange_core.figures.change import ranking_figure
from semchange_core.figures.meaning import has_both_scores, meaning_and_company, meaning_figure
from semchange_core.ui.shared import address, show
from semchange_core.ui.shared.controls import open_word

_CHARTED, _SHOWN = 15, 500
_CHANCES = ("p", "q", "q_listed")
_FORMATS = {
    **dict.fromkeys(("score", "low", "high", "context_score"), "%.2f"),
    **dict.fromkeys(_CHANCES, "%.3f"),
    **dict.fromkeys(("rate_from", "rate_to"), "%.0f"),
}
_WIDTHS = {"flags": 140, "first_passage": 420, "passage": 420}
_HELP = {
    "low": "The lower end of the score's 95% interval.",
    "high": "The upper end of the score's 95% interval.",
    "shape": "A break happened at once; a gradual change is spread over the periods.",
    "q": f"{wording.Q} Here 0.001 stands for that or less.",
    "p": wording.P,
    "finding": wording.FINDINGS,
    "onset": "The first period of the new use.",
    "flags": flags.EXPLAINED,
}
_HOW_TO_READ = (
    "High up, the model reads a new sense. Low and to the right, the word keeps new company in "
    "its old sense, or has a technical sense that the model misses. Colour marks the top tenth by "
    "each measure; a change of meaning must also pass the test. Click a point to open its word."
)


def against_company(ranking: Ranking) -> None:
    """Draws nothing for a ranking by another method."""
    if not has_both_scores(ranking):
        return
    points = meaning_and_company(ranking)
    row = show.clicked_point(meaning_figure(points), points, "meaning-and-company")
    show.sentence(_HOW_TO_READ, "note")
    if row is not None:
        open_word(row["word"])


def ranked(ranking: Ranking) -> None:
    rows, wanted = ranking.rows, ranking.question.rows
    explained = f"{wording.explained(ranking)} {wording.Q}" if "flags" in rows else None
    st.subheader("The whole ranking", help=explained)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        search = address.text_input("Search the ranking", "search", width=260)
        if "flags" in ranking.table:
            address.toggle("Hide flagged words", "unflagged", help=_HELP["flags"])
        if (ranking.table["q"] < SIGNIFICANT).any():
            address.toggle("Include words that fail the test", "all", help=wording.Q)
        if wanted.words is not None:
            address.text_input("Only these words", "words", width=260)
    if rows.empty:
        _why_empty(ranking, search)
        return
    _clickable(ranking)
    if search:
        show.sentence(ranking.description, "note")
    figure = ranking_figure(ranking, _CHARTED)
    if (row := show.clicked_point(figure, ranking.shown[:_CHARTED], "most-changed")) is not None:
        open_word(row["word"])


def _why_empty(ranking: Ranking, search: str) -> None:
    if len(replace(ranking, question=ranking.question.showing(hide_flagged=False)).rows):
        st.info("These words are flagged. Switch off “Hide flagged words” to see them.")
    elif search:
        st.info("No ranked word has these letters. The word may be too rare for a score.")
        if st.button("Look it up on the Word page"):
            open_word(search)


def further_list(ranking: Ranking, kind: str) -> None:
    show.sentence(wording.listed(kind, len(ranking.listed(kind))), "plain")
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        address.text_input("Search the list", "search", width=260)
        address.toggle("Hide flagged words", "unflagged", help=_HELP["flags"])
    plain, flagged = ranking.unflagged(), ranking.rows["flags"] != ""
    if len(plain.rows):
        _clickable(plain)
    if flagged.any():
        with st.expander(
            f"Flagged as names, spellings, phrases or from few sources: {flagged.sum():,}",
            expanded=not len(plain.rows),
        ):
            _clickable(ranking, flagged)
    show.sentence(ranking.description, "note")


def _clickable(ranking: Ranking, only: pd.Series | None = None) -> None:
    rows, labels = ranking.rows, ranking.headings
    rows = rows if only is None else rows[only]
    shown = ranking.shown.loc[rows.index[:_SHOWN]]
    shown = shown.assign(**{name: shown[name].clip(0.001) for name in _CHANCES if name in shown})
    if "flags" in shown and not shown["flags"].any():
        shown = shown.drop(columns="flags")
    columns = {
        column: st.column_config.NumberColumn(
            label, format=_FORMATS[column], help=_HELP.get(column)
        )
        if column in _FORMATS
        else st.column_config.Column(label, help=_HELP.get(column), width=_WIDTHS.get(column))
        for column, label in labels.items()
    }
    row = show.clicked_row(shown, f"ranking-{ranking.question.slug}", columns, whole=rows)
    more = f" The first {_SHOWN} of {len(rows):,} are shown; the CSV has all."
    show.sentence("Click a row to open its word." + more * (len(rows) > _SHOWN), "note")
    if row is not None:
        open_word(row["word"])
