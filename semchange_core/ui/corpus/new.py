"""From an upload or a path, through a preview that can be corrected, to a build."""

import streamlit as st

from semchange_core.corpus import limits
from semchange_core.errors import SemchangeError
from semchange_core.study.drafts import Draft
from semchange_core.study.home import APP_ROOT
from semchange_core.study.settings import Settings
from semchange_core.ui.corpus import parts, reading
from semchange_core.ui.corpus import settings as corpus_settings
from semchange_core.ui.shared import show

_FILES, _FOLDER, _PATH = "Files or a zip", "A folder", "A path on this computer"
_EXAMPLE = APP_ROOT / "data" / "examples" / "letters.csv"


def new_study() -> None:
    show.sentence("Bring dated texts as you keep them. They stay on this computer.")
    draft = _draft()
    if draft is None:
        show.sentence(
            "A table (CSV, Excel, JSON, Parquet) with a text and a date in each row; text, Word, "
            "PDF or HTML files with the year in their names, or with a table that lists them; TEI, "
            "ALTO, CoNLL-U and vertical files; exports from Nexis, Scopus or Web of Science.",
            "note",
        )
        st.download_button(
            "See an example table",
            _EXAMPLE.read_text(encoding="utf-8").encode("utf-8-sig"),
            _EXAMPLE.name,
            on_click="ignore",
            type="tertiary",
            icon=":material/download:",
        )
        return
    options, found = reading.what_was_read(draft)
    if found is None:
        return
    settings = corpus_settings.choose(found.documents, Settings(read=options), draft.key)
    name = st.text_input(
        "Name of the study", draft.name, key=f"name-{draft.key}", persist_state="session"
    ).strip()
    if st.button("Build the study", type="primary", disabled=not name):
        parts.open_study(draft.start_build(name, settings))
        _remember(None)
        st.rerun()


def _draft() -> Draft | None:
    """The address holds its key, so a reload keeps the upload."""
    kind = st.radio("Where the texts are", [_FILES, _FOLDER, _PATH], horizontal=True)
    if kind == _PATH:
        st.text_input(
            "The path of a file, a folder or a zip", key=kind, on_change=_take, args=[kind]
        )
    else:
        st.file_uploader(
            "Choose a folder" if kind == _FOLDER else "Drop or choose files",
            accept_multiple_files="directory" if kind == _FOLDER else True,
            max_upload_size=limits.MAX_UPLOAD_BYTES // limits.MB,
            key=kind,
            on_change=_take,
            args=[kind],
        )
    if refusal := st.session_state.pop("_refusal", None):
        raise refusal
    return _current()


def _current() -> Draft | None:
    return Draft.find(st.session_state.get("_draft") or st.query_params.get("draft", ""))


def _take(widget: str) -> None:
    if old := _current():
        old.discard()
    _remember(None)
    try:
        if given := st.session_state[widget]:
            _remember(Draft.of_path(given) if widget == _PATH else Draft.of_uploads(given))
    except SemchangeError as error:
        st.session_state["_refusal"] = error


def _remember(draft: Draft | None) -> None:
    st.session_state["_draft"] = draft and draft.key
    if draft:
        st.query_params["draft"] = draft.key
    else:
        st.query_params.pop("draft", None)
