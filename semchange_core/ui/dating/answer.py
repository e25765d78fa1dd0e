"""One dated text on the page."""

import html

import pandas as pd
import streamlit as st

from semchange_core.dating.answer import PRIORS, Answer
from semchange_core.figures import dating as figures
from semchange_core.figures.theme import EARLIER, LATER
from semchange_core.ui.shared import show

MARKED_SHARE = 0.2  # of the strongest pull; weaker words stay plain
EXCERPT = 700  # characters


def show_answer(answer: Answer, text: str) -> None:
    if answer.period is None:
        st.warning(show.literal(answer.sentence))
        return
    show.sentence(answer.sentence)
    for note in answer.notes:
        st.warning(show.literal(note))
    show.sentence(answer.reliability, "plain")
    show.chart(figures.probabilities(answer), answer.table, "period-probabilities")
    show.sentence(
        "For unseen texts like the corpus's own, the 90% range holds the true date nine times in "
        "ten; another genre can mislead it. The model knows only the corpus's periods, so a text "
        f"from outside them gets the nearest it can find. {PRIORS[answer.prior]}",
        "note",
    )
    _words(answer, text)
    if len(answer.along):
        show.chart(figures.along(answer), answer.along, "along-the-text")
    st.subheader("The most similar dated passages")
    passages(answer.similar, "similar-passages", "similarity", "similarity {:.2f}")


def passages(table: pd.DataFrame, name: str, column: str, remark: str) -> None:
    """Passages with their sources, and a remark formatted with each one's value in `column`."""
    blocks = []
    for row in table.to_dict("records"):
        text = row["text"] if len(row["text"]) <= EXCERPT else row["text"][:EXCERPT] + "…"
        parts = [row["date"] or row["period"], row["author"], row["title"]]
        parts.append(remark.format(row[column], **row))
        source = " · ".join(f"<bdi>{html.escape(part)}</bdi>" for part in parts if part)
        blocks.append(
            f'<p class="sc-passage" dir="auto">{html.escape(text)}</p>'
            f'<p class="sc-source">{source}</p>'
        )
    st.html("".join(blocks) or "<p>There are none.</p>")
    show.download(table, name)


def _words(answer: Answer, text: str) -> None:
    st.subheader("The words behind it")
    strongest = answer.words["pull"].abs().max()
    strong = answer.words[answer.words["pull"].abs() > MARKED_SHARE * strongest]
    parts, done = [], 0
    for word in strong.itertuples():
        marked = _mark(answer.marked[word.start : word.end], word.pull / strongest)
        parts += [html.escape(answer.marked[done : word.start]), marked]
        done = word.end
    parts.append(html.escape(answer.marked[done:]))
    cut = " Only the text's opening is marked." if answer.marked != text.rstrip() else ""
    st.html(
        f'<p class="sc-note">Marked words pull the date {_mark("earlier", -1)} or '
        f"{_mark('later', 1)}; a deeper colour pulls harder.{cut}</p>"
    )
    st.html(
        '<p class="sc-passage" dir="auto" style="white-space: pre-line; max-height: 24rem; '
        f'overflow-y: auto">{"".join(parts)}</p>'
    )
    for direction, words in answer.pulling().groupby("direction")["word"]:
        listed = " · ".join(f"<bdi>{html.escape(word)}</bdi>" for word in words)
        st.html(f'<p class="sc-plain"><b>Most strongly {direction}:</b> {listed}</p>')
    show.download(answer.words, "words-behind-the-date")


def _mark(text: str, strength: float) -> str:
    # The line tells the two apart for readers who cannot by colour.
    colour, line, title = (
        (LATER, "solid", "later") if strength > 0 else (EARLIER, "dotted", "earlier")
    )
    style = (
        f"background: {colour}{int(25 + 110 * abs(strength)):02x}; font-weight: inherit; "
        f"border-bottom: 2px {line} {colour}; color: inherit"
    )
    return f'<mark style="{style}" title="Pulls {title}">{html.escape(text)}</mark>'
