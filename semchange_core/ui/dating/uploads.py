"""Files of texts to date. A visitor's texts live in their own session and nowhere else."""

from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar, cast

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from semchange_core.corpus.limits import MB
from semchange_core.corpus.readers import ReadOptions
from semchange_core.corpus.readers.files import InputFile, in_memory
from semchange_core.corpus.readers.formats import TABLE_READERS, TEXT_READERS
from semchange_core.dating import undated
from semchange_core.errors import InputError
from semchange_core.progress import Progress, listening
from semchange_core.ui.shared import show

MOST_TEXTS = 2000
MOST_MEGABYTES = 20  # of all files, and in millions the characters that they may unpack to
_COLUMNS = {"text": "Column of texts", "date": "Column of dates"}

T = TypeVar("T")


def remembered(name: str, key: Hashable, compute: Callable[[], T]) -> T:
    """For this session alone, until the key changes."""
    if st.session_state.get(f"_dating_{name}", [None])[0] != key:
        bar = st.empty()

        def draw(progress: Progress) -> None:
            bar.progress(progress.share or 0.0, progress.label)

        with listening(draw):
            st.session_state[f"_dating_{name}"] = key, compute()
        bar.empty()
    return cast(T, st.session_state[f"_dating_{name}"][1])


def uploaded(name: str, label: str, *roles: str) -> tuple[Hashable, undated.Upload] | None:
    """The texts, and a key that changes with them. A table's column can be chosen for each role."""
    edition, files = _files(name, label)
    if not files:
        return None
    columns = remembered(f"{name}-columns", edition, lambda: undated.table_columns(files))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = {
            role: st.selectbox(
                _COLUMNS[role],
                columns,
                None,
                placeholder="Found by itself",
                key=f"{name}-{role}-{edition}",
                width=240,
            )
            for role in (roles if columns else ())
        }
        more = f" and {len(files) - 1:,} more" if len(files) > 1 else ""
        remove = show.literal(f"Remove {files[0].name}{more}")
        st.button(remove, key=f"{name}-remove", on_click=forget, args=[name], type="tertiary")
    options, limits = ReadOptions().with_columns(chosen), (MOST_TEXTS, MOST_MEGABYTES * MB)
    key = edition, options
    return key, remembered(f"{name}-read", key, lambda: undated.read(files, options, limits))


def forget(name: str) -> None:
    for key in [key for key in st.session_state if str(key).startswith(f"_dating_{name}-")]:
        del st.session_state[key]
    st.session_state[f"_emptied_{name}"] = st.session_state.get(f"_emptied_{name}", 0) + 1


def _too_large(files: Sequence[UploadedFile]) -> bool:
    return sum(file.size for file in files) > MOST_MEGABYTES * MB


def _files(name: str, label: str) -> tuple[int, list[InputFile]]:
    """Streamlit forgets a widget's value on another page, so the files are kept beside it."""
    widget = f"{name}-upload-{st.session_state.get(f'_emptied_{name}', 0)}"

    def take() -> None:
        st.session_state["_uploads"] = edition = st.session_state.get("_uploads", 0) + 1
        given = st.session_state[widget]
        files = [] if _too_large(given) else [in_memory(one.name, one.getvalue()) for one in given]
        st.session_state[f"_dating_{name}-files"] = edition, files

    given = st.file_uploader(
        label,
        accept_multiple_files=True,
        max_upload_size=MOST_MEGABYTES,
        key=widget,
        on_change=take,
        help=" ".join(filter(None, [*TEXT_READERS, *TABLE_READERS])),
    )
    if _too_large(given):
        raise InputError(
            f"This page reads up to {MOST_MEGABYTES} MB at once. Give fewer files, or use the "
            "command semchange date, which has no such limit."
        )
    return cast(tuple[int, list[InputFile]], st.session_state.get(f"_dating_{name}-files", (0, [])))
