"""All studies: opening, renaming and deleting them."""

from pathlib import Path

import streamlit as st

from semchange_core.corpus.inspection import counted
from semchange_core.errors import StudyError
from semchange_core.study import home
from semchange_core.study.build import build_job
from semchange_core.study.folder import MANIFEST, StudyFolder
from semchange_core.study.serving import offered_studies
from semchange_core.ui.corpus import parts
from semchange_core.ui.shared import shell, show, waiting


def all_studies() -> None:
    paths = offered_studies(read_only=False)
    show.sentence(
        f"You have {len(paths)} {'study' if len(paths) == 1 else 'studies'}. "
        "Each is a folder that can be copied to another computer."
    )
    for path in paths:
        with st.container(border=True, key=f"study-{path.name}-{paths.index(path)}"):
            _card(path)


def _card(path: Path) -> None:
    name, busy = home.display_name(path), build_job(path).running
    st.markdown(f"**{show.literal(name)}**")
    show.sentence(f"{'Being built.' if busy else _state(path)} Folder: {path}", "note")
    is_open, is_demo = path == shell.current_path(), path == home.home() / home.DEMO
    with st.container(horizontal=True):
        if st.button("Already open" if is_open else "Open", key=f"open-{path}", disabled=is_open):
            parts.open_study(path)
            st.rerun()
        if st.button(
            "Rename", key=f"rename-{path}", disabled=busy or not (path / MANIFEST).exists()
        ):
            _rename(path, name)
        if st.button("Delete", key=f"delete-{path}", disabled=busy or not path.exists()):
            _delete(path, name, is_demo)


def _state(path: Path) -> str:
    if not (path / MANIFEST).exists():
        return f"Not built. {build_job(path).failure or ''}"
    try:
        folder = StudyFolder.open(path)
    except StudyError as error:
        return str(error)
    first, last = folder.periods[0], folder.periods[-1]
    return f"{counted(len(folder.periods), 'period')}, from {first} to {last}."


@st.dialog("Rename the study")
def _rename(path: Path, name: str) -> None:
    with st.form("rename", border=False):
        typed = st.text_input("Name", name)
        saved = st.form_submit_button("Save", type="primary")
    with waiting.section():
        if saved:
            home.rename_study(path, typed)
            st.rerun()


@st.dialog("Delete the study?")
def _delete(path: Path, name: str, is_demo: bool) -> None:
    after = "The demo is built again when you next open it." if is_demo else "Your own files stay."
    show.sentence(
        f"“{name}” will be deleted for good, with its results and notes. {after}", "plain"
    )
    with st.container(horizontal=True):
        delete, keep = st.button("Delete for good", type="primary"), st.button("Keep it")
    with waiting.section():
        if delete:
            home.delete_study(path)
        if delete or keep:
            st.rerun()
