"""The paste box and the upload. A visitor's texts live in their own session and nowhere else."""

from collections.abc import Iterator

import pandas as pd
import streamlit as st

from semchange_core.corpus.limits import MB
from semchange_core.corpus.readers.files import in_memory
from semchange_core.corpus.readers.formats import TABLE_READERS
from semchange_core.dating import undated
from semchange_core.dating.answer import PRIORS
from semchange_core.dating.refusal import MAX_CHARACTERS
from semchange_core.errors import InputError
from semchange_core.progress import Progress, listening
from semchange_core.study.dating import Dating
from semchange_core.ui.shared import show

MOST_TEXTS = 2000
MOST_MEGABYTES = 10
_ELSEWHERE = "Split the files, or use the command semchange date, which has no such limit."
# Streamlit forgets a widget's value on another page, so what was submitted is kept under these.
_PASTED, _UPLOADED, _DATED = "dating_pasted", "dating_uploaded", "dating_dated"


def pasted_text() -> str | None:
    """The text that was last submitted."""
    st.html("<style>.st-key-passage textarea { unicode-bidi: plaintext; }</style>")
    st.session_state.setdefault("passage", st.session_state.get(_PASTED, ""))
    with st.form("paste", border=False):
        text = st.text_area(
            f"Paste a passage (from 10 words to {MAX_CHARACTERS:,} characters)",
            key="passage",
            height=160,
        )
        if st.form_submit_button("Date it", type="primary"):
            st.session_state[_PASTED] = text
    submitted: str | None = st.session_state.get(_PASTED)
    return submitted


def many_texts(dating: Dating, model: str, prior: str) -> None:
    with st.form("upload", border=False):
        files = st.file_uploader(
            f"Text or Word files, or a table with a text in each row (up to {MOST_TEXTS:,} texts)",
            ["txt", "docx", "xml", *(suffix[1:] for suffix in TABLE_READERS)],
            accept_multiple_files=True,
            max_upload_size=MOST_MEGABYTES,
        )
        column = st.text_input("The table's text column", placeholder="Found by itself")
        if st.form_submit_button("Date them", type="primary"):
            for name in (_UPLOADED, _DATED):
                st.session_state.pop(name, None)
            inputs = [in_memory(file.name, file.getvalue()) for file in files]
            st.session_state[_UPLOADED] = _within_limits(undated.texts_in(inputs, column or None))
    if _UPLOADED not in st.session_state:
        return
    table = _dated(dating, model, prior)
    show.sentence(f"Dated {table['period'].count():,} of {len(table):,} texts.")
    show.sentence(f"{dating.evaluate(model)[0].verdict} {PRIORS[prior]}", "plain")
    labels = {
        "name": "Text",
        "period": "Likeliest period",
        "probability": st.column_config.NumberColumn("Probability", format="%.2f"),
        "range": "90% range",
        "reason": "Why it was not dated",
        "notes": "Warnings",
    }
    show.table(table[list(labels)], "dated-texts", labels, whole=table)


def _within_limits(found: Iterator[undated.Undated]) -> list[undated.Undated]:
    texts, size = [], 0
    for item in found:
        texts.append(item)
        size += len(item[1]) if isinstance(item, tuple) else 0
        if len(texts) > MOST_TEXTS or size > MOST_MEGABYTES * MB:
            raise InputError(
                f"This page dates up to {MOST_TEXTS:,} texts, of {MOST_MEGABYTES} million "
                f"characters in all. {_ELSEWHERE}"
            )
    return texts


def _dated(dating: Dating, model: str, prior: str) -> pd.DataFrame:
    settings = (dating.identity, model, prior)
    if st.session_state.get(_DATED, [None])[0] != settings:
        bar = st.empty()

        def draw(progress: Progress) -> None:
            bar.progress(progress.share or 0.0, progress.label)

        with listening(draw):
            table = dating.date_many(st.session_state[_UPLOADED], model, prior)
        bar.empty()
        st.session_state[_DATED] = settings, table
    return st.session_state[_DATED][1]
