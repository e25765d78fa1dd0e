"""When was this written?"""

import streamlit as st

from semchange_core.ui.dating import scores, texts
from semchange_core.ui.shared import address, shell

PRIORS = {"equal": "Equally likely", "corpus": "As common as in the corpus"}

st.title("Date a text")
dating = shell.current_study().dating
with st.container(horizontal=True, gap="medium"):
    amount = address.radio("Date", "texts", {"one": "One text", "many": "Many texts"})
    prior = address.radio(
        "Before reading, periods are",
        "prior",
        PRIORS,
        help="The prior. Choose the second if the text was drawn from the same collection.",
    )
    model = scores.choose_model(
        "Model",
        "dater",
        dating.trained_models(),
        help="More models can be trained on the Classifiers page.",
    )

dating.evaluate(model)  # starts the training, or says why there can be none
with st.expander("Is yours another kind of text? Test the model on some of known date"):
    known = texts.own_kind(dating, model)
asked = texts.Asked(dating, model, prior, known)
if amount == "many":
    texts.many_texts(asked)
else:
    texts.one_text(asked)
