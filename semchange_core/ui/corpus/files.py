"""Bringing files to a draft. The draft holds them, so a reload or a later visit finds them."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from semchange_core.corpus import limits
from semchange_core.corpus.inspection import counted
from semchange_core.study.drafts import Draft
from semchange_core.ui.shared import address, show
from semchange_core.ui.shared.callbacks import callback

_FILES, _FOLDER, _PATH = "Files or a zip", "A folder", "A path on this computer"
_LISTED = 6


def brought(purpose: str, study: Path | None = None) -> Draft | None:
    """Draw the controls, and give the draft once it has files."""
    waiting = Draft.waiting(purpose, study)
    # A study has one draft for each purpose. Of those for new studies, the address names one.
    named = address.get("draft") or st.session_state.get("_draft")
    draft = next((one for one in waiting if study or one.key == named), None)
    if not study:
        _choose(draft)

    @callback()
    def take(widget: str) -> None:
        if (given := st.session_state.get(widget)) in (None, []):  # a new uploader reports in
            return
        taker = draft if draft and draft.exists else Draft.begin(purpose, study)
        if not study:
            _choose(taker)
        if isinstance(given, str):
            taker.name_path(given)
        else:  # the uploader is emptied, since it would not know of its files after a reload
            st.session_state["_uploads"] = st.session_state.get("_uploads", 0) + 1
            _forget_uploads(given)
            taker.upload(given)

    kind = st.radio("Where the texts are", [_FILES, _FOLDER, _PATH], horizontal=True)
    if kind == _PATH:
        typed = draft.typed_path if draft else ""
        key = f"path-{purpose}-{typed}"
        st.text_input(
            "The path of a file, a folder or a zip", typed, key=key, on_change=take, args=[key]
        )
    else:
        key = f"{kind}-{st.session_state.get('_uploads', 0)}"
        st.file_uploader(
            "Choose a folder" if kind == _FOLDER else "Drop or choose files",
            accept_multiple_files="directory" if kind == _FOLDER else True,
            max_upload_size=limits.MAX_UPLOAD_BYTES // limits.MB,
            key=key,
            on_change=take,
            args=[key],
        )
    if draft and draft.paths:
        _files(draft)
        return draft
    _earlier([one for one in waiting if one.paths])
    return None


def _choose(draft: Draft | None) -> None:
    st.session_state["_draft"] = draft and draft.key
    address.update(draft=draft and draft.key)


def _forget_uploads(uploads: list[UploadedFile]) -> None:
    """Streamlit would hold them in memory for as long as the tab is open."""
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        for upload in uploads:
            context.uploaded_file_mgr.remove_file(context.session_id, upload.file_id)


def _files(draft: Draft) -> None:
    uploads = draft.uploads
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if len(uploads) > _LISTED:
            removed = st.selectbox(
                f"{counted(len(uploads), 'file')} or folders",
                uploads,
                format_func=lambda path: path.name,
                width=300,
            )
            st.button("Remove it", on_click=callback()(draft.remove), args=[removed])
        for upload in uploads if len(uploads) <= _LISTED else ():
            _chip(upload.name, callback()(draft.remove), upload)
        if draft.typed_path:
            _chip(Path(draft.typed_path).name, callback()(draft.name_path), "")
        st.button("Start again", type="tertiary", on_click=callback()(draft.discard))
    if twins := [upload for upload in uploads if upload.name.startswith("same name ")]:
        names = ", ".join(sorted({one.name for twin in twins for one in twin.iterdir()})[:5])
        st.warning(show.literal(f"Two files are called {names}. Both are read, unless one goes."))


def _chip(name: str, remove: Callable[[Any], None], argument: object) -> None:
    st.button(
        show.literal(name),
        f"remove-{argument}",
        "Take it out. Your own file stays.",
        remove,
        [argument],
        icon=":material/close:",
    )


def _earlier(drafts: list[Draft]) -> None:
    for draft in drafts:
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            show.sentence(f"You began “{draft.study_name or draft.name}” earlier.", "plain")
            st.button("Continue", f"continue-{draft.key}", on_click=_choose, args=[draft])
            st.button("Discard", f"discard-{draft.key}", on_click=callback()(draft.discard))
