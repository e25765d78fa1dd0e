"""The user's star and note on a word."""

import streamlit as st

from semchange_core.study.notes import Note
from semchange_core.study.study import Study
from semchange_core.ui.shared.access import read_only


def show(study: Study, word: str) -> None:
    """A read-only dashboard shows no notes: they are the owner's."""
    if read_only():
        return
    kept = study.notes.read().get(word, Note())
    # The keys hold the stored note, so that a change made in another tab replaces the widgets.
    star, text = (
        f"{part}-{study.path}-{word}-{getattr(kept, part)}" for part in ("starred", "text")
    )

    def keep(part: str, key: str) -> None:
        study.notes.change(word, **{part: st.session_state[key]})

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
