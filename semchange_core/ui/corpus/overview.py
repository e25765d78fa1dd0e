"""The Corpus page's view of the open study."""

import pandas as pd
import streamlit as st

from semchange_core.corpus import inspection
from semchange_core.corpus.health import Finding
from semchange_core.corpus.tokeniser import Lexicon
from semchange_core.study import cautions
from semchange_core.study.folder import DamagedError
from semchange_core.study.life import LifeCycle
from semchange_core.study.study import Study
from semchange_core.ui.corpus import aside, new, parts
from semchange_core.ui.shared import address, shell, show, stopped, waiting
from semchange_core.ui.shared.access import read_only
from semchange_core.ui.word import note


def this_study() -> None:
    life = LifeCycle(shell.current_path())
    try:
        study = shell.current_study()
    except DamagedError as error:
        if read_only():
            raise
        st.error(show.literal(error))
        if not _build_state(life):
            new.mend(life.path)
        return
    periods = inspection.counted(len(study.periods), "period")
    if not study.has_texts:
        listed = ", ".join(study.periods)
        show.sentence(
            f"“{study.name}” holds imported vectors for {periods}, and no texts: {listed}."
        )
        _notes(study)
        return
    documents = study.contents.documents().query("period >= 0")
    show.sentence(f"“{study.name}” holds {inspection.describe(documents)}, in {periods}.")
    if not read_only():
        _build_state(life)
    verdict = st.empty()
    ranking = address.page_file("shifted_words")
    st.page_link(ranking, label="See which words changed", icon=":material/arrow_forward:")
    parts.amount_of_text(documents, documents["period"].to_numpy(), study.periods)
    st.subheader("Is it fit for this?")
    with waiting.section():
        findings = cautions.cautions(study)
        _health(findings)
        with verdict:
            show.sentence(cautions.in_brief(findings) or "It passes every check.", "plain")
    aside.set_aside(study)
    st.subheader("How it was read")
    show.notes([*study.contents.reading_notes(), *_lists(study.settings.lexicon)])
    parts.skipped(study.contents.skipped())
    _notes(study)


def _build_state(life: LifeCycle) -> bool:
    """Whether a build is under way or waits to go on."""
    if running := life.job.running:
        waiting.watch(life.job)
    else:
        stopped.notice(life, "page")
    return running or life.plan is not None


def _notes(study: Study) -> None:
    """Also those on words that a rebuild has excluded, which have no page."""
    if not (notes := study.notes.read()):
        return
    st.subheader("Your stars and notes")
    rows = [(word, one.starred, one.text) for word, one in notes.items()]
    show.table(pd.DataFrame(rows, columns=["word", "starred", "note"]), "notes")
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        note.show(study, st.selectbox("Change those on", sorted(notes), width=220))


def _health(findings: list[Finding]) -> None:
    if not findings:
        show.sentence(cautions.NONE_FOUND, "plain")
    for finding in findings:
        with st.container(border=True):
            st.markdown(f"**{show.literal(finding.title)}**")
            show.sentence(finding.detail, "plain")
            show.sentence(finding.effect, "note")


def _lists(lexicon: Lexicon) -> list[str]:
    lists = {
        "Lemmatised as": [lexicon.lemmatise] if lexicon.lemmatise else [],
        "Merged spellings": [" = ".join(group) for group in lexicon.merge],
        "Phrases": list(lexicon.phrases),
        "Excluded words": list(lexicon.exclude),
    }
    return [f"{label}: {', '.join(entries)}." for label, entries in lists.items() if entries]
