"""The Word page's views of a word's uses."""

import streamlit as st

from semchange_core.change import wording
from semchange_core.change.evidence.word import WordEvidence
from semchange_core.corpus.passages import passages_at
from semchange_core.figures import change as figures
from semchange_core.study import notes
from semchange_core.study.folder import StudyFolder
from semchange_core.study.ranking import METHODS
from semchange_core.study.vectors import ranking as vectors
from semchange_core.ui.shared import show
from semchange_core.ui.shared.access import read_only

_PAGE, _DOWNLOAD = 25, 100_000


def old_and_new(found: WordEvidence) -> None:
    if found.row and len(found.periods) > 2:
        show.chart(
            figures.course_figure(found.word, found.course, found.onset), found.course, "course"
        )
        show.sentence(wording.COURSE, "note")
    groups = list(found.passages.groupby("use", sort=False))
    for column, (use, rows) in zip(st.columns(len(groups) or 1, gap="large"), groups, strict=False):
        with column:
            st.subheader(show.literal(wording.heading(use, found.row, found.periods)))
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
    period = middle.selectbox(
        "Period", found.corpus.periods, None, key="in", bind="query-params", placeholder="All"
    )
    positions = found.find(search, period)
    pages = max(1, -(-len(positions) // _PAGE))
    start = _PAGE * (right.number_input(f"Page, of {pages:,}", 1, pages) - 1)
    show.sentence(f"Uses found: {len(positions):,}.", "plain")
    show.passages(passages_at(found.corpus, positions[start : start + _PAGE]))
    label = "CSV" if len(positions) <= _DOWNLOAD else f"CSV of the first {_DOWNLOAD:,}"
    show.download(lambda: passages_at(found.corpus, positions[:_DOWNLOAD]), "concordance", label)


def agreement(folder: StudyFolder, word: str) -> None:
    standing = vectors.agreement(folder, word)
    show.sentence(wording.agreement(standing), "plain")
    columns = {
        "score": st.column_config.NumberColumn("Distance moved", format="%.2f"),
        "words": "Of words ranked",
        "percentile": st.column_config.NumberColumn("Words that moved less", format="%.0f%%"),
    }
    labels = standing["method"].map(lambda name: METHODS[name].label)
    show.table(standing.assign(method=labels), "agreement", columns)


def note(folder: StudyFolder, word: str) -> None:
    """A read-only dashboard shows no notes: they are the owner's."""
    if read_only():
        return
    kept = notes.read_notes(folder).get(word, notes.Note())
    # The keys hold the stored note, so that a change made in another tab replaces the widgets.
    star, text = (
        f"{part}-{folder.path}-{word}-{getattr(kept, part)}" for part in ("starred", "text")
    )

    def keep(part: str, key: str) -> None:
        notes.change_note(folder, word, **{part: st.session_state[key]})

    st.toggle("Star for the report", kept.starred, key=star, on_change=keep, args=("starred", star))
    with st.popover("Edit your note" if kept.text else "Add a note", icon=":material/edit_note:"):
        st.text_area(
            "Your note, saved when you leave the box",
            kept.text,
            key=text,
            on_change=keep,
            args=("text", text),
            width=420,
        )
