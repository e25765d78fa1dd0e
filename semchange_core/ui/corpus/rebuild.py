"""Other periods or word lists for a study's own texts."""

from dataclasses import replace

import streamlit as st

from semchange_core.study import home
from semchange_core.study.drafts import REBUILD, Draft
from semchange_core.study.settings import Settings
from semchange_core.study.study import Study
from semchange_core.ui.corpus import parts, variants
from semchange_core.ui.corpus import settings as corpus_settings
from semchange_core.ui.shared import shell, show, waiting
from semchange_core.ui.shared.callbacks import callback


def rebuild() -> None:
    study = shell.current_study()
    # Texts that the present periods leave out may have a place in the new ones.
    documents = study.contents.documents()
    show.sentence(
        f"“{study.name}” keeps its texts, so it can be rebuilt with other periods or words. "
        "Your notes and labels go along."
    )
    draft = _draft(study)
    start = own = study.settings
    if draft:  # what is chosen elsewhere may have changed since
        start = replace(draft.settings, read=own.read, keep=own.keep)
    key = f"{study.path}-{study.settings}-{st.session_state.get('_rebuilds', 0)}"

    def keep(settings: Settings) -> None:
        if settings != start:
            (draft or Draft.begin(REBUILD, study.path)).keep(settings)

    def merge(settings: Settings) -> None:
        keep(settings)
        st.session_state["_rebuilds"] = st.session_state.get("_rebuilds", 0) + 1
        st.rerun()

    settings = corpus_settings.choose(documents, start, key, keep)
    variants.offer(study, settings, merge)
    name = st.text_input("Name of the new study", f"{study.name} (rebuilt)", key=f"name-{key}")
    obstacle = parts.obstacle(study.path)
    with st.container(horizontal=True):
        if st.button("Build as a new study", type="primary", disabled=not name.strip()):
            _start(study, settings, name.strip())
        if st.button("Replace this study", disabled=bool(obstacle), help=obstacle):
            _confirm(study, settings)
        if settings != own:
            st.button("Undo my changes", type="tertiary", on_click=_undo, args=[study])


def _draft(study: Study) -> Draft | None:
    return next(iter(Draft.waiting(REBUILD, study.path)), None)


@callback()
def _undo(study: Study) -> None:
    st.session_state["_rebuilds"] = st.session_state.get("_rebuilds", 0) + 1
    if draft := _draft(study):
        draft.discard()


@st.dialog("Replace the study?")
def _confirm(study: Study, settings: Settings) -> None:
    show.sentence(
        f"The present settings and results of “{study.name}” will be replaced, so numbers that "
        "you have quoted may change. Its texts, notes and labels stay.",
        "plain",
    )
    with st.container(horizontal=True):
        confirmed, keep = st.button("Replace it", type="primary"), st.button("Keep it")
    with waiting.section():
        if confirmed:
            _start(study, settings)
    if keep:
        st.rerun()


def _start(study: Study, settings: Settings, name: str | None = None) -> None:
    out = home.new_study_path(name) if name else None
    draft = _draft(study)
    job = study.life.start_rebuild(settings, out, name, draft.folder if draft else None)
    st.session_state["_rebuilds"] = st.session_state.get("_rebuilds", 0) + 1
    parts.open_study(job.study)
    st.rerun()
