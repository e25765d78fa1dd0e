"""Every view of the vectors draws, under both protocols."""

import pytest

from benchmarks.alignment import write_generated_vectors
from semchange_core.study.study import Study
from tests.sample import sample_table
from tests.ui.drawing import drawn, said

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
    for protocol in study.protocols:
        study.drift(protocol, noise=True)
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
    for view in ("Methods side by side", "Experiment 2", "Anchor overlap"):
        link = {"protocol": protocol, "known": "Planted change", "plant": "4", "bench": view}
        app = drawn(monkeypatch, built, "anchors", **link)
        assert len(app.get("plotly_chart")) >= 3
        assert app.dataframe[0].value["planted"].sum() <= len(app.dataframe[2].value) == 4
        assert "No k beats" in said(app)
        assert not app.error


def test_drift_marks_the_noise_and_says_that_k_plays_no_part(built, monkeypatch):
    words = said(drawn(monkeypatch, built, "drift"))
    assert "noise alone gives 0." in words
    assert "does not depend on k" in words


def test_no_step_of_the_slider_does_nothing(built, monkeypatch):
    steps = drawn(monkeypatch, built, "anchors", k="50%").select_slider[0].options
    scores = {tuple(built.rank(k=k).table["score"]) for k in steps}
    assert len(scores) == len(steps) < 9
    app = drawn(monkeypatch, built, "anchors", method="anchors", anchors="the, of")
    assert app.select_slider[0].disabled


def test_anchors_and_drift_on_two_imported_periods(tmp_path, monkeypatch):
    files = write_generated_vectors(tmp_path / "files", words=400, dimensions=10, periods=2)
    study = Study.import_vectors(files, tmp_path / "study")
    app = drawn(monkeypatch, study, "anchors", k="10%")
    assert "Among these 400 words" in said(app)
    assert [radio.key for radio in app.radio if radio.key == "method"] == []
    assert len(app.get("plotly_chart")) == 2
    assert "cannot be measured without the texts" in said(drawn(monkeypatch, study, "drift"))
