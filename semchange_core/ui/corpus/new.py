"""From an upload or a path, through a preview that can be corrected, to a build."""

from typing import Any

import streamlit as st

from semchange_core.corpus import inspection, limits
from semchange_core.corpus.readers import ReadOptions
from semchange_core.errors import SemchangeError
from semchange_core.study.drafts import Draft, Preview
from semchange_core.study.home import APP_ROOT
from semchange_core.study.settings import Settings
from semchange_core.ui.corpus import parts
from semchange_core.ui.corpus import settings as corpus_settings
from semchange_core.ui.shared import show

_FILES, _FOLDER, _PATH = "Files or a zip", "A folder", "A path on this computer"
_EXAMPLE = APP_ROOT / "data" / "examples" / "letters.csv"
_ROLES = ("text", "date", "author", "period")
_ENCODINGS = ("utf-8", "utf-16", "cp1252", "cp1250", "cp1251", "cp1253", "cp1255", "cp1256")
_ENCODINGS_ELSEWHERE = ("mac-roman", "koi8-r", "gb18030", "big5", "shift_jis", "euc-kr")


def new_study() -> None:
    show.sentence("Bring dated texts as you keep them. They stay on this computer.")
    draft = _draft()
    if draft is None:
        show.sentence(
            "A table (CSV, Excel, JSON, Parquet) with a text and a date in each row; text or Word "
            "files with the year in their names, or with a table that lists them; TEI; CoNLL-U.",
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
    st.subheader("What was read")
    options = _chosen(draft)
    answer, preview = st.container(), None
    try:
        preview = draft.preview(options)
    finally:  # the controls stay while a large source is read again
        _corrections(draft, options, preview)
    if preview.inspection is None:
        answer.error(show.literal(preview.problem))
        if len(preview.skipped) > 1:
            parts.skipped(preview.skipped)
        return
    found = preview.inspection
    with answer:
        show.sentence(f"“{draft.name}” has {inspection.describe(found.documents)}.")
        parts.notes(found.notes)
    show.table(found.sample, "sample", {"text": st.column_config.TextColumn("Start of the text")})
    parts.skipped(found.skipped)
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


def _chosen(draft: Draft) -> ReadOptions:
    """The controls stand below the preview that they change, so their state is read first."""
    state: dict[str, Any] = {
        name: st.session_state.get(f"{name}-{draft.key}") for name in vars(ReadOptions())
    }
    return ReadOptions(**{name: value for name, value in state.items() if value != ""})


def _corrections(draft: Draft, options: ReadOptions, preview: Preview | None) -> None:
    used = preview.inspection.columns if preview and preview.inspection else {}
    columns: list[str] = st.session_state.setdefault(f"columns-{draft.key}", [])
    if preview and preview.available_columns:
        columns[:] = preview.available_columns

    def pick(name: str, label: str, choices: dict[Any, str], automatic: str = "Automatic") -> None:
        key = f"{name}-{draft.key}"
        st.selectbox(
            label,
            list(choices),
            None,
            choices.__getitem__,
            key,
            placeholder=automatic,
            width=195,
            persist_state="session",
        )

    with st.container(horizontal=True):
        for role in _ROLES:
            extra = [getattr(options, role), "none" if role == "author" else None]
            found = (
                f"Found: {used[role]}" if role in used else "None found" if used else "Automatic"
            )
            choices = {column: column for column in (*columns, *extra) if column}
            pick(role, f"{role.capitalize()} column", choices, found)
    with st.expander("More ways to correct the reading"):
        left, right = st.columns(2)
        with left:
            pick("encoding", "Encoding", {name: name for name in _ENCODINGS + _ENCODINGS_ELSEWHERE})
            pick("day_first", "Dates such as 01/02/1850", {True: "Day first", False: "Month first"})
            pick("lemmas", "Where files hold both", {False: "Word forms", True: "Lemmas"})
        right.text_input(
            "Sheet", key=f"sheet-{draft.key}", persist_state="session", placeholder="Automatic"
        )
        right.text_input(
            "Metadata table",
            key=f"metadata-{draft.key}",
            persist_state="session",
            placeholder="Its path, unless it is among the texts",
            help="A table with a row for each text file: its name, date, author and so on.",
        )
