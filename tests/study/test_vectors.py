import numpy as np
import pytest

from semchange_core.errors import SettingError, TooLittleTextError, WordError
from semchange_core.storage.stored import Mode
from semchange_core.study.folder import StudyFolder
from semchange_core.study.study import Study
from semchange_core.study.vectors import drift
from semchange_core.study.vectors import store as vectors_spaces
from semchange_core.study.vectors.anchors import Anchoring
from semchange_core.study.vectors.bench import Known
from semchange_core.vectors.bench.labels import Labels
from semchange_core.vectors.options import VectorOptions
from tests.sample import sample_table


@pytest.fixture(scope="module")
def built(make_study):
    table = sample_table()
    table.loc[0, "text"] += " Zeppelin zeppelin."
    table.loc[table["year"] >= 1910, "text"] += " The wireless and the war."
    return make_study(table, only=["corpus", "vectors"])


@pytest.mark.parametrize("method", ["procrustes", "anchors", "diachronic-anchors", "continuous"])
def test_every_method_finds_the_changed_words(built, method):
    for periods in ({}, {"first": "1900", "last": "1930"}):
        assert {"plane", "cloud"} <= set(built.rank(method, **periods).top(10)["word"])


def test_stored_slider_steps_equal_a_fresh_alignment(built):
    stored, fresh = (built.rank("anchors", k=k).table for k in ("5%", "5.0%"))
    assert stored.equals(fresh)
    assert not stored.equals(built.rank("anchors", k="50%").table)


def test_a_dictionary_and_a_filter_change_what_is_aligned(built):
    listed = [word for word in built.rank("procrustes").table["word"] if word[0] in "cpst"]
    assert set(built.rank("anchors", dictionary=listed).table["word"]) == set(listed)
    letters, whole = (
        built.rank("procrustes", where=where)
        .table.set_index("word")
        .filter(like="count")
        .sum(axis=1)["the"]
        for where in ({"genre": "letter"}, {})
    )
    assert 0.4 < letters / whole < 0.6


def test_what_the_word_command_reads(built):
    neighbours = built.word_vectors("Plane").neighbours().groupby("period")["neighbour"].first()
    assert [word[:3] for word in neighbours] == ["far", "far", "war", "war"]
    assert built.word_vectors("plane").change_point() == "1920–1929"
    for row in built.word_vectors("plane").agreement().itertuples():
        assert built.rank(row.method).table["word"][row.rank - 1] == "plane"
    assert built.word_vectors("erawaa").agreement()["rank"].isna().all()


def test_a_periods_vectors_take_words_as_they_are_typed(built):
    vectors = built.vectors(1900)
    assert " Plane" in vectors
    assert vectors.most_similar("PLANE,") == vectors.most_similar("plane")
    assert vectors.similarity("Plane", "plane") == pytest.approx(1)


def test_unknown_and_rare_words(built):
    with pytest.raises(WordError, match="Did you mean: plane"):
        built.word_vectors("plame")
    with pytest.raises(WordError, match=r"needs 5 uses in a period.*2 in 1900–1909"):
        built.word_vectors("zeppelin")


def test_a_read_only_study_answers_without_writing(built):
    before = sorted(built.folder.path.rglob("*"))
    visitor = Study(StudyFolder.open(built.folder.path, Mode.READ_ONLY))
    assert (
        Anchoring(visitor.folder, VectorOptions("anchors", k="7"), Known()).anchors["steps"].sum()
        == 21
    )
    assert np.isfinite(visitor.drift("continuous").sse["sse"]).all()
    assert 0 < visitor.word_vectors("plane").trajectory(k="10%").shown <= 1
    assert sorted(built.folder.path.rglob("*")) == before


def test_all_methods_stand_side_by_side_on_planted_change(built):
    result = built.evaluate_change(plant=20)
    assert len(result.table) == 8
    assert set(result.table["protocol"].dropna()) == set(vectors_spaces.protocols(built.folder))
    assert (result.table["mu_rank"] < result.chance[0]).all()


@pytest.mark.parametrize("options", [{}, {"method": "anchors", "k": "7"}, {"as_published": True}])
def test_the_overall_mu_rank_is_that_of_the_ranking(built, options):
    asked, words = VectorOptions(**options), built.rank("procrustes").table["word"][::20].tolist()
    for known in Known(Labels.of(words)), Known(plant=20):
        anchoring = Anchoring(built.folder, asked, known)
        result, rows = anchoring.against_k(), anchoring.known_words()
        own = result.table.set_index(["method", "k"])["overall"][asked.method, asked.k]
        assert own == pytest.approx(100 * (rows["rank"] - 1).mean() / len(anchoring.rows))
        assert (result.words, result.changed) == (len(anchoring.rows), len(rows))
        assert f" {result.words:,} ranked words" in anchoring.summary


def test_changed_words_that_some_period_lacks_are_scored_overall_only(built):
    gappy = ["wireless"]
    table = built.evaluate_change(gappy, protocol="independent").table
    assert table["overall"].notna().all()
    assert table["mu_rank"].isna().all()
    with pytest.raises(TooLittleTextError, match="None of the changed words"):
        built.evaluate_change(gappy, experiment=2, k="10%")


def test_a_small_period_is_not_read_as_a_great_change(make_study):
    table = sample_table()
    table = table[(table["year"] >= 1910) | (table.index % 4 == 0)]
    table["text"] = np.random.default_rng(0).permutation(table["text"])
    study = make_study(table, only=["corpus"])
    found = study.drift(noise=True)
    errors = drift.panels(found.sse)[0]
    is_small = errors["earlier"] == study.periods[0]
    assert errors["sse"][is_small].min() > errors["sse"][~is_small].max()
    assert errors["noise"][is_small].min() > errors["noise"][~is_small].max()
    assert found.summary.startswith("No two periods lie much further apart than noise")


def test_experiment_2_takes_the_best_k_of_experiment_1(built):
    first, second = (
        built.evaluate_change(["plane", "cloud"], experiment=n, runs=1) for n in (1, 2)
    )
    lasting = first.table[first.table["method"] == "diachronic-anchors"]
    assert set(second.table["k"].dropna()) == {
        lasting.groupby("k", sort=False)["mu_rank"].mean().idxmin()
    }


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"labels": ["plane"], "plant": 4},
        {"labels": ["plane"], "experiment": 3},
        {"labels": ["plane"], "k": 9999},
    ],
)
def test_an_evaluation_that_cannot_be_made(built, options):
    with pytest.raises(SettingError):
        built.evaluate_change(**options)
