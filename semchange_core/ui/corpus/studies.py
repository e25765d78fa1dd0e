"""All studies: opening, renaming and deleting them."""

from pathlib import Path

import streamlit as st

from semchange_core.corpus.inspection import counted
from semchange_core.errors import StudyError
from semchange_core.study import home
from semchange_core.study.life import LifeCycle, State
from semchange_core.study.serving import offered_studies
from semchange_core.study.study import Study
from semchange_core.ui.corpus import parts
from semchange_core.ui.shared import address, shell, show, stopped, waiting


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
    life, name = LifeCycle(path), home.display_name(path)
    busy = life.state is State.BUILDING
    st.markdown(f"**{show.literal(name)}**")
    show.sentence(f"{'Being built.' if busy else _contents(life)} Folder: {path}", "note")
    if not busy:
        stopped.notice(life, f"card-{path}", brief=True)
    is_open, is_demo = path == shell.current_path(), path == home.home() / home.DEMO
    with st.container(horizontal=True):
        if st.button("Already open" if is_open else "Open", key=f"open-{path}", disabled=is_open):
            parts.open_study(path)
            st.rerun()
        if st.button("Rename", key=f"rename-{path}", disabled=busy or not life.has_input):
            _rename(life, name)
        if st.button("Delete", key=f"delete-{path}", disabled=busy or not path.exists()):
            _delete(life, name, is_demo)


def _contents(life: LifeCycle) -> str:
    if not life.has_input:
        return "Not built."
    try:
        periods = Study.open(life.path).periods
    except StudyError as error:
        return str(error)
    return f"{counted(len(periods), 'period')}, from {periods[0]} to {periods[-1]}."


@st.dialog("Rename the study")
def _rename(life: LifeCycle, name: str) -> None:
    with st.form("rename", border=False):
        typed = st.text_input("Name", name)
        saved = st.form_submit_button("Save", type="primary")
    with waiting.section():
        if saved:
            life.rename(typed)
            st.rerun()


@st.dialog("Delete the study?")
def _delete(life: LifeCycle, name: str, is_demo: bool) -> None:
    after = "The demo is built again when you next open it." if is_demo else "Your own files stay."
    show.sentence(
        f"“{name}” will be deleted for good, with its texts, results, notes and labels. {after}",
        "plain",
    )
    if others := life.other_files():
        show.sentence(f"Its folder stays too, for your {', '.join(others[:5])}.", "plain")
    with st.container(horizontal=True):
        delete, keep = st.button("Delete for good", type="primary"), st.button("Keep it")
    with waiting.section():
        if delete:
            life.delete()
            if life.path == shell.current_path():
                address.update(**dict.fromkeys(address.CARRIED))
        if delete or keep:
            st.rerun()
