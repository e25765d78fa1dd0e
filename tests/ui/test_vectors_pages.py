"""Every view of the vectors draws, under both protocols."""

import pytest

from tests.sample import sample_table
from tests.ui.drawing import drawn

SERIES = (
    "Similarity over time",
    "Distance from old neighbours",
    "Similarity to itself",
    "Trajectory",
)


@pytest.fixture(scope="module")
def built(make_study):
    study = make_study(sample_table(authors=3), only=["corpus", "change", "vectors"])
    study.evaluate_change(plant=4)
    return study


@pytest.mark.parametrize("protocol", ["independent", "continuous"])
def test_word_section(built, monkeypatch, protocol):
    link = {"view": "Neighbours", "method": "context", "protocol": protocol, "compare": "erawaa"}
    for view in SERIES:
        app = drawn(monkeypatch, built, "word", word="plane", series=view, **link)
        assert len(app.get("plotly_chart")) == 2
    assert len(drawn(monkeypatch, built, "word", word="erawaa", **link).dataframe) == 1
    assert "Did you mean" in drawn(monkeypatch, built, "word", word="plame").error[0].value


@pytest.mark.parametrize("protocol", ["independent", "continuous"])
def test_drift_and_anchors(built, monkeypatch, protocol):
    assert drawn(monkeypatch, built, "drift", protocol=protocol, thresholds="true").get(
        "plotly_chart"
    )
    for view in ("μ-rank against k", "Methods side by side", "Experiment 2", "Anchor overlap"):
        link = {"protocol": protocol, "known": "Planted change", "plant": "4", "bench": view}
        app = drawn(monkeypatch, built, "anchors", **link)
        assert app.get("plotly_chart")
        assert not app.error
