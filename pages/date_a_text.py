"""When was this written?"""

import streamlit as st

from semchange_core.dating.models.catalogue import MODELS
from semchange_core.ui.dating import answer, texts
from semchange_core.ui.shared import shell

PRIORS = {"equal": "Equally likely", "corpus": "As common as in the corpus"}

st.title("Date a text")
dating = shell.current_study().dating
with st.container(horizontal=True, gap="medium"):
    amount = st.radio("Date", ["One text", "Many texts"], key="texts", bind="query-params")
    prior = st.radio(
        "Before reading, periods are",
        list(PRIORS),
        format_func=PRIORS.__getitem__,
        key="prior",
        bind="query-params",
        help="The prior. Choose the second if the text was drawn from the same collection.",
    )
    model = st.selectbox(
        "Model",
        dating.trained_models(),
        format_func=lambda name: MODELS[name].title,
        key="dater",
        bind="query-params",
        width=240,
        help="More models can be trained on the Classifiers page.",
    )

if amount == "Many texts":
    texts.many_texts(dating, model, prior)
elif (text := texts.pasted_text()) is not None:
    answer.show_answer(dating.date(text, model, prior), text)
else:
    dating.evaluate(model)  # starts the training, or says why there can be none
