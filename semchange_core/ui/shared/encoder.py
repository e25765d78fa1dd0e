"""The controls of the measure of meaning, and the user's consent to its download and its work."""

import streamlit as st

from semchange_core.change.encoder.loading import DOWNLOAD_SIZE, is_downloaded
from semchange_core.change.encoder.options import EncoderOptions
from semchange_core.change.question import Question
from semchange_core.installed import require_torch
from semchange_core.study.study import Study
from semchange_core.ui.shared import address
from semchange_core.ui.shared.access import read_only
from semchange_core.ui.shared.show import sentence

_WHOLE = (
    "Meaning has a language model read the uses of every word. That takes from minutes to a few "
    "hours, in the background. Words appear as they are ready, and all that is read is kept, so "
    "you can stop and go on later."
)
_FEW = "Meaning has a language model read a word's uses, which takes a few seconds for each word."


def may_run(study: Study, question: Question) -> bool:
    """False until the user has agreed. A link alone starts no download and no hours of work."""
    if not isinstance(question.options, EncoderOptions) or read_only():
        return True
    model, whole = question.options.model, question.rows.words is None
    with st.expander("Use another language model", expanded=bool(model)):
        explained = "A plain text encoder's name on Hugging Face, or a folder that holds one."
        address.text_input("Model", "model", placeholder="The built-in sense model", help=explained)
    agreed = st.session_state.setdefault("_agreed", set())
    work = (study.path, question.selection, question.options) if whole else model
    if work in agreed or study.has_begun(question):
        return True
    require_torch("The method Meaning")
    here = is_downloaded(model)
    if here and not whole and not model:
        return True
    size = "" if model else f" ({DOWNLOAD_SIZE})"
    download = "" if here else f" The model is downloaded once{size}, from huggingface.co."
    sentence(f"{_WHOLE if whole else _FEW}{download} Your texts stay on this computer.", "plain")
    st.button(
        "Read the texts" if here else "Download the model and read the texts",
        type="primary",
        on_click=agreed.update,
        args=[{work, model}],
    )
    if whole:
        address.text_input("Or only these words", "words", width=420, placeholder="plane, train")
    return False
