"""One dated text on the page."""

import html

import pandas as pd
import streamlit as st

from semchange_core.corpus.passages import citation
from semchange_core.dating.answer import PRIORS, Answer
from semchange_core.figures import dating as figures
from semchange_core.figures.passages import passage
from semchange_core.figures.theme import EARLIER, LATER
from semchange_core.ui.shared import show

MARKED_SHARE = 0.2  # of the strongest pull; weaker words stay plain
EXCERPT = 700  # characters


def show_answer(answer: Answer) -> None:
    if answer.period is None:
        st.warning(show.literal(answer.sentence))
        show.sentence(answer.written, "plain")
        return
    show.sentence(answer.sentence)
    for note in answer.notes:
        st.warning(show.literal(note))
    if answer.written:
        show.sentence(answer.written, "plain")
    show.sentence(answer.reliability, "plain")
    show.chart(figures.probabilities(answer), answer.table, "period-probabilities")
    show.sentence(
        "The model knows only the corpus's periods, so a text from outside them gets the nearest "
        f"it can find. {PRIORS[answer.prior]}",
        "note",
    )
    _words(answer)
    if len(answer.along):
        show.chart(figures.along(answer), answer.along, "along-the-text")
    st.subheader("The most similar dated passages")
    passages(answer.similar, "similar-passages", "similarity {row.similarity:.2f}")


def passages(table: pd.DataFrame, name: str, remark: str) -> None:
    """Passages with their sources, and a remark that is formatted with each one's `row`."""
    blocks = [
        passage(
            html.escape(row.text if len(row.text) <= EXCERPT else row.text[:EXCERPT] + "…"),
            f"{citation(row)} · {remark.format(row=row)}",
        )
        for row in table.itertuples()
    ]
    st.html("".join(blocks) or "<p>There are none.</p>")
    show.download(table, name)


def _words(answer: Answer) -> None:
    st.subheader("The words behind it")
    strongest = answer.words["pull"].abs().max()
    strong = answer.words[answer.words["pull"].abs() > MARKED_SHARE * strongest]
    parts, done = [], 0
    for word in strong.itertuples():
        marked = _mark(answer.marked[word.start : word.end], word.pull / strongest)
        parts += [html.escape(answer.marked[done : word.start]), marked]
        done = word.end
    parts.append(html.escape(answer.marked[done:]))
    cut = "" if answer.marked_whole else " Only the text's opening is marked."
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
