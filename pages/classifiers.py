"""How well does dating work here?"""

import pandas as pd
import streamlit as st

from semchange_core.dating.evaluation.result import gap
from semchange_core.dating.models.catalogue import MODELS
from semchange_core.figures import dating as figures
from semchange_core.ui.dating import scores
from semchange_core.ui.shared import address, shell, show, waiting

TESTS = {"author": "Whole authors", "document": "Whole documents", "paragraph": "Random paragraphs"}

st.title("Classifiers")
dating = shell.current_study().dating
obstacles = dating.obstacles()
splits = [split for split in TESTS if not obstacles[split]]
with st.container(horizontal=True, gap="medium"):
    model = scores.choose_model("Model", "classifier", MODELS)
    split = address.radio(
        "Held out for the test",
        "split",
        {split: TESTS[split] for split in splits},
        help="What the model never sees in training. The first choice is the strictest test, and "
        "a model trained with it can be chosen on the page Date a text.",
    )
show.sentence(MODELS[model].description, "note")
stored = {(one.model, one.split): one for s in splits for one in dating.stored_scores(s)}

with waiting.section():
    if result := scores.result_or_offer(dating, model, split):
        show.sentence(result.verdict)
        strict, easy = stored.get((model, splits[0])), stored.get((model, "paragraph"))
        if strict and easy and strict is not easy:
            show.sentence(gap(strict, easy), "plain")
        scores.mistakes(dating, result, split)
        scores.calibration(result)
        if result.curve:
            show.chart(figures.learning_curve(result), pd.DataFrame(result.curve), "learning-curve")
        show.sentence(" ".join([*filter(None, obstacles.values()), *result.notes]), "note")
if stored:
    scores.side_by_side(list(stored.values()))
