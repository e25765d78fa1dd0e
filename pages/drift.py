"""How far apart are the periods?"""

import pandas as pd
import streamlit as st

from semchange_core.figures import drift as figures
from semchange_core.study.vectors import drift
from semchange_core.study.word import vector_options
from semchange_core.ui.shared import asking, shell, show, waiting
from semchange_core.ui.shared import vector_controls as controls
from semchange_core.ui.shared.controls import note_whole_study

st.title("Drift")
study = shell.current_study()
folder, question = study.folder, asking.question(study)
note_whole_study(question)
answer = st.container()
protocol = controls.protocol(study)
errors, sizes = drift.heatmaps(folder, protocol), drift.vocabulary(folder, protocol)
with answer:
    show.sentence(drift.in_words(errors, sizes))


def heatmaps(panels: dict[str, pd.DataFrame]) -> None:
    """A column for each vocabulary, at one frequency threshold or at all."""
    every = st.session_state["thresholds"]
    shown = {name: drift.panels(table)[: None if every else 1] for name, table in panels.items()}
    scale = pd.concat([rows["sse"] for parts in shown.values() for rows in parts])
    for column, (name, parts) in zip(st.columns(len(shown)), shown.items(), strict=True):
        for place, rows in enumerate(parts, 1):
            with column:
                figure = figures.heatmap_figure(rows, name, scale.min(), scale.max())
                show.chart(figure, rows, f"sse-{name.replace(' ', '-')}-{place}")


pictures = st.container()
show.sentence(
    "Each cell is the error left when one period's word vectors are turned to fit another's as "
    "well as they can (the normalised sum of squared errors, SSE): 0 is alike and 1 unrelated. "
    "Training alone leaves some error, more so in a period with little text, so read the pattern: "
    "language that drifts gives errors that grow away from the diagonal.",
    "note",
)
has_ladder = len(drift.panels(errors)) > 1
st.toggle(
    "Also show commoner words alone, whose vectors are less noisy",
    key="thresholds",
    bind="query-params",
    disabled=not has_ladder,
    help=None if has_ladder else "This needs word counts, and many frequent words.",
)
panels = {"words": errors}
with st.expander("Compare with a word list"), waiting.section():
    controls.dictionary(study, question)
    if listed := vector_options(question).dictionary:
        panels["listed words"] = drift.heatmaps(folder, protocol, listed)
with pictures:
    heatmaps(panels)

st.header("Vocabulary")
show.chart(figures.vocabulary_figure(sizes), sizes, "vocabulary")

st.header("Words that move together")
with waiting.section():
    groups = drift.groups(folder, protocol)
    show.sentence(groups.summary, "plain")
    if len(groups.words):
        show.chart(figures.groups_figure(groups.curves, folder.periods), groups.curves, "groups")
        columns = {"period": "Step into", "count": "Words", "words": "Clearest first"}
        show.table(groups.listed, "change-points", columns, whole=groups.words)
    show.sentence(
        "A word's change point is the cut that best splits its vectors into an earlier and a later "
        "set. A word is listed when that step, against its own scatter, is far larger than the "
        "typical word's. This is a screen, not a test.",
        "note",
    )
