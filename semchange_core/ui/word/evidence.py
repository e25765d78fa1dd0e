"""The Word page's views of a word's uses."""

import streamlit as st

from semchange_core.change import wording
from semchange_core.change.evidence.word import WordEvidence
from semchange_core.figures import change as figures
from semchange_core.ui.shared import address, show

_PAGE, _DOWNLOAD = 25, 100_000


def old_and_new(found: WordEvidence) -> None:
    if found.row and len(found.periods) > 2:
        show.chart(
            figures.course_figure(found.word, found.course, found.onset), found.course, "course"
        )
        show.sentence(wording.COURSE, "note")
    groups = found.passages_by_use().items()
    for column, (heading, rows) in zip(
        st.columns(len(groups) or 1, gap="large"), groups, strict=False
    ):
        with column:
            st.subheader(show.literal(heading))
            show.passages(rows)
    show.download(found.passages, "passages")
    show.sentence("These are the most typical passages. All uses has the rest.", "note")


def company(found: WordEvidence) -> None:
    if found.company.empty:
        st.info("This word has too few uses to say which company it lost or gained.")
        return
    show.chart(figures.company_figure(found.word, found.company), found.company, "company")
    show.sentence("The words that do most to set the old and the new uses apart.", "note")


def senses(found: WordEvidence) -> None:
    show.sentence(wording.senses(found.word, len(found.senses)), "plain")
    if len(found.senses) > 1:
        figure = figures.senses_figure(found.word, found.senses, found.sense_shares)
        show.chart(figure, found.sense_shares.merge(found.senses[["sense", "label"]]), "senses")
    passages = found.sense_passages
    for sense in found.senses.itertuples():
        label = f"Sense {sense.sense} ({sense.share:.0%} of the uses): {sense.label}"
        with st.expander(show.literal(label), expanded=True):
            show.passages(passages[passages["sense"] == sense.sense][:3])
    show.download(passages, "sense-passages")


def frequency(found: WordEvidence) -> None:
    show.chart(figures.frequency_figure(found.word, found.frequency), found.frequency, "frequency")
    show.sentence("A word can grow commoner or rarer without changing its meaning.", "note")


def concordance(found: WordEvidence) -> None:
    left, middle, right = st.columns([3, 2, 1])
    search = left.text_input(
        "Search the uses",
        key="near",
        bind="query-params",
        placeholder="Words nearby, an author or a title",
    )
    with middle:
        period = address.selectbox("Period", "in", found.periods, placeholder="All")
    positions = found.find(search, period)
    pages = max(1, -(-len(positions) // _PAGE))
    start = _PAGE * (right.number_input(f"Page, of {pages:,}", 1, pages) - 1)
    show.sentence(f"Uses found: {len(positions):,}.", "plain")
    show.passages(found.passages_at(positions[start : start + _PAGE]))
    label = "CSV" if len(positions) <= _DOWNLOAD else f"CSV of the first {_DOWNLOAD:,}"
    show.download(lambda: found.passages_at(positions[:_DOWNLOAD]), "concordance", label)
