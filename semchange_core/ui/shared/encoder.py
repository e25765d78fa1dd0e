"""The encoder's controls, and the user's consent to its download."""

import streamlit as st

from semchange_core.change.encoder.options import DEFAULT_MODEL, EncoderOptions
from semchange_core.change.question import Question
from semchange_core.study.study import Study
from semchange_core.ui.shared import address
from semchange_core.ui.shared.access import read_only
from semchange_core.ui.shared.show import sentence


def may_run(study: Study, question: Question) -> bool:
    """False until the user has agreed to the encoder's download. A link alone never starts one."""
    if not isinstance(question.options, EncoderOptions) or read_only():
        return True
    explained = "A text encoder's name on Hugging Face, or a folder that holds one."
    address.text_input("Model", "model", placeholder=DEFAULT_MODEL, help=explained)
    if st.session_state.get("_agreed") == question.options.model or study.has_begun(question):
        return True
    sentence(
        "The encoder takes a few seconds for each word. The first run downloads the model (1.1 GB "
        "for the default one); your texts stay on this computer.",
        "plain",
    )
    st.button(
        "Download the model if need be, and run",
        type="primary",
        on_click=st.session_state.update,
        kwargs={"_agreed": question.options.model},
    )
    return False
