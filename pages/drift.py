"""How far apart are the periods?"""

import pandas as pd
import streamlit as st

from semchange_core.figures import drift as figures
from semchange_core.study.vectors import drift
from semchange_core.study.word import vector_options
from semchange_core.ui.shared import address, asking, shell, show, waiting
from semchange_core.ui.shared import vector_controls as controls
from semchange_core.ui.shared.controls import note_whole_study

QUICK = 5_000_000  # words, up to which the noise is measured without asking

st.title("Drift")
study = shell.current_study()
question = asking.question(study)
note_whole_study(question)
answer = st.container()
protocol = controls.protocol(study)
found, listed = study.drift(protocol), vector_options(question).dictionary
pictures = st.container()
show.sentence(
    "Each cell is the error left when one period's word vectors are turned to fit another's as "
    "well as they can (the normalised sum of squared errors, SSE): 0 is alike and 1 unrelated. "
    "The turn is learned on all common words, so the heatmap does not depend on k.",
    "note",
)
if not study.has_texts:
    show.sentence(
        "The error that noise alone gives cannot be measured without the texts. Read the "
        "pattern: drift gives errors that grow away from the diagonal, and a period with "
        "little text gives a whole row of high ones.",
        "note",
    )
elif study.contents.sizes()["words"].sum() <= QUICK or address.toggle(
    "Mark the error that noise alone gives (this trains the vectors once more)", "noise"
):
    with waiting.section():
        found = study.drift(protocol, noise=True)
        show.sentence(
            "In brackets is the error that noise alone gives: that of periods of the same "
            "sizes, filled with passages dealt at random. Beyond noise, 0 is no further apart "
            "than those, and 1 is unrelated.",
            "note",
        )
has_noise = "noise" in found.sse
with answer:
    show.sentence(found.summary)
has_ladder = len(drift.panels(found.sse)) > 1
every = address.toggle(
    "Also show commoner words alone, whose vectors are less noisy",
    "thresholds",
    disabled=not has_ladder,
    help=None if has_ladder else "This needs word counts, and many frequent words.",
)
tables = {"words": found.sse}
with st.expander("Compare with a word list"), waiting.section():
    controls.dictionary(study, question)
    if listed:
        tables["listed words"] = study.drift(protocol, listed, has_noise).sse

shown = [
    (name, rows)
    for name, table in tables.items()
    for rows in drift.panels(table)[: None if every else 1]
]
scale = pd.concat([rows["sse"] for _, rows in shown])
for place, (name, rows) in enumerate(shown, 1):
    left, *right = pictures.columns(1 + has_noise)
    with left:
        figure = figures.heatmap_figure(rows, name, scale.min(), scale.max())
        show.chart(figure, rows, f"sse-{name.replace(' ', '-')}-{place}")
    for column in right:
        with column:
            show.chart(figures.beyond_noise_figure(rows), rows, f"beyond-noise-{place}")

st.header("Vocabulary")
show.chart(figures.vocabulary_figure(found.vocabulary), found.vocabulary, "vocabulary")

st.header("Words that move together")
groups = found.groups
show.sentence(groups.summary, "plain")
if len(groups.words):
    show.chart(figures.groups_figure(groups.curves, study.periods), groups.curves, "groups")
    columns = {"period": "Turn in", "count": "Words", "words": "Clearest first"}
    show.table(groups.listed, "change-points", columns, whole=groups.words)
show.sentence(
    "A word's turning point is the cut at which its vectors before and after lie furthest apart, "
    "for its frequency. These are from diachronic anchors at the default k. This is not a test.",
    "note",
)
