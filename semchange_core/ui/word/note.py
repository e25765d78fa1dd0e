"""The user's star and note on a word."""

import streamlit as st

from semchange_core.errors import StudyError
from semchange_core.study.study import Study
from semchange_core.ui.shared.access import read_only
from semchange_core.ui.shared.callbacks import callback
from semchange_core.ui.shared.show import literal

# Escape would close the popover before its box has been left, and so before it is saved.
_ESCAPE_SAVES = """<script>
window.escapeSaves ||= !addEventListener("keydown", (event) => {
  if (event.key === "Escape" && event.target.matches("[class*=st-key-note-text] textarea")) {
    event.stopImmediatePropagation();
    event.target.blur();
    const again = new KeyboardEvent("keydown", {key: "Escape", bubbles: true});
    const popover = event.target.closest("[data-testid=stPopoverBody]");
    setTimeout(() => popover?.dispatchEvent(again), 200);
  }
}, true);
</script>"""


def show(study: Study, word: str) -> None:
    """A read-only dashboard shows no notes: they are the owner's."""
    if read_only():
        return
    notes = study.notes.on(word)
    starred = [spelling for spelling, note in notes.items() if note.starred]
    written = {spelling: note.text for spelling, note in notes.items() if note.text}

    @callback()
    def star(key: str) -> None:
        for spelling in starred or [word]:
            study.notes.change(spelling, starred=st.session_state[key])

    @callback()
    def write(key: str, spelling: str, seen: str) -> None:
        try:
            study.notes.change(spelling, seen=seen, text=st.session_state[key])
        except StudyError as error:
            raise StudyError(f"{error} Your note was: {st.session_state[key]}") from error

    # The keys hold what is stored, so that a change made in another tab replaces the widgets.
    key = f"note-star-{study.path}-{word}-{starred}"
    st.toggle("Star for the report", bool(starred), key=key, on_change=star, args=[key])
    with st.popover("Edit your note" if written else "Add a note", icon=":material/edit_note:"):
        for spelling, text in (written or {word: ""}).items():
            subject = f" on “{literal(spelling)}”" * (spelling != word)
            key = f"note-text-{study.path}-{spelling}-{text}"
            st.text_area(
                f"Your note{subject}, saved when you leave the box",
                text,
                key=key,
                on_change=write,
                args=(key, spelling, text),
                width=420,
            )
    st.html(_ESCAPE_SAVES, unsafe_allow_javascript=True)
