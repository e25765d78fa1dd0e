"""Every view of the vectors draws, under both protocols."""

from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from tests.sample import sample_table

PAGES = Path(__file__).parents[2] / "pages"
WORD_SECTION = """
import streamlit as st
from semchange_core.ui.shared import shell
from semchange_core.ui.word import vectors as word_vectors
word_vectors.show(shell.current_study(), st.session_state["shown"])
"""


@pytest.fixture(scope="module")
def built(make_study):
    study = make_study(sample_table(authors=3), only=["corpus", "vectors"])
    study.evaluate_change(plant=4)
    return study


def drawn(script, study, **state):
    app = AppTest.from_string(script, default_timeout=60)
    for key, value in (state | {"_study_path": study.folder.path}).items():
        app.session_state[key] = value
    app.run()
    assert not app.exception
    assert not app.error
    return app


@pytest.mark.parametrize("protocol", ["independent", "continuous"])
def test_word_section(built, protocol):
    for view in (
        "Similarity over time",
        "Distance from old neighbours",
        "Similarity to itself",
        "Trajectory",
    ):
        app = drawn(
            WORD_SECTION, built, shown="plane", protocol=protocol, series=view, compare="erawaa"
        )
        assert len(app.get("plotly_chart")) == 2
    assert len(drawn(WORD_SECTION, built, shown="erawaa").dataframe) == 1
    assert "Did you mean" in drawn(WORD_SECTION, built, shown="plame").info[0].value


@pytest.mark.parametrize("protocol", ["independent", "continuous"])
def test_drift_and_anchors(built, protocol):
    assert drawn(
        (PAGES / "drift.py").read_text("utf-8"), built, protocol=protocol, thresholds=True
    ).get("plotly_chart")
    for view in ("μ-rank against k", "Methods side by side", "Experiment 2", "Anchor overlap"):
        state = {"protocol": protocol, "known": "Planted change", "plant": 4, "bench": view}
        assert drawn((PAGES / "anchors.py").read_text("utf-8"), built, **state).get("plotly_chart")
