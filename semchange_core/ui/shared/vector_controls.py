"""Controls that the pages on vectors share. Their keys are the home page's."""

from collections.abc import Callable

import streamlit as st

from semchange_core.change.contract import Comparison
from semchange_core.corpus.word_lists import read_words, split_words
from semchange_core.study.folder import StudyFolder
from semchange_core.study.vectors import store
from semchange_core.vectors.alignment.anchors import K_STEPS


def protocol(folder: StudyFolder, on_change: Callable[[], None] | None = None) -> str:
    choices = store.protocols(folder)
    if len(choices) == 1:
        return choices[0]
    return st.radio(
        "Training protocol",
        choices,
        key="protocol",
        on_change=on_change,
        bind="query-params",
        horizontal=True,
        help="Independent: each period's vectors are trained on their own, and then aligned. "
        "Continuous: each period starts from the vectors of the one before.",
    )


def k_slider(on_change: Callable[[], None] | None = None) -> str:
    chosen = st.select_slider(
        "k, the share of words that are anchors",
        K_STEPS,
        Comparison.k,
        key="k",
        on_change=on_change,
        help="Anchors are the words that moved least. The periods are aligned on them.",
        bind="query-params",
    )
    return str(chosen)


def typed_words(folder: StudyFolder, label: str, key: str, explained: str) -> tuple[str, ...]:
    typed = st.text_input(
        label,
        key=key,
        bind="query-params",
        placeholder="Words, with commas between",
        help=explained,
    )
    return store.all_spelled(folder, split_words(typed))


def dictionary(folder: StudyFolder) -> store.Words:
    file = st.file_uploader(
        "A word list, such as a dictionary's headwords (one word a line)",
        key="dictionary_file",
        max_upload_size=20,
        help="Only these words are aligned and compared, which keeps names and misprints out.",
    )
    if file is None:
        return None
    return _listed(folder, folder.manifest["key"], file.name, file.getvalue())


@st.cache_resource(max_entries=4, show_spinner=False)
def _listed(_folder: StudyFolder, study: str, name: str, data: bytes) -> tuple[str, ...]:
    return store.all_spelled(_folder, read_words(data, name))
