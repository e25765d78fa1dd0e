import numpy as np
import pandas as pd
import pytest

from semchange_core.errors import TooLittleTextError, WordError
from semchange_core.parallel import workers
from semchange_core.vectors import training
from semchange_core.vectors.settings import VectorSettings
from tests.sample import sample_table

SMALL = VectorSettings(dimensions=8, epochs=1)


def test_a_seed_gives_the_same_vectors_in_one_process_or_two(corpus, tmp_path, monkeypatch):
    monkeypatch.setattr(training, "_WORTH_PROCESSES", 0)

    def vectors(jobs, seed):
        with workers(jobs):
            scratch = tmp_path / f"{jobs}-{seed}"
            return training.train(corpus, SMALL, "independent", seed, scratch).vectors

    assert np.array_equal(vectors(1, 0), vectors(2, 0))
    assert not np.array_equal(vectors(1, 0), vectors(1, 1))


def test_under_continuous_training_a_vanished_word_is_absent_and_a_late_one_is_trained(study):
    assert "erawaa" in study.vectors(1900, "continuous")
    assert "erawaa" not in study.vectors(1910, "continuous")
    assert "erawaa" not in set(study.rank("continuous").table["word"])
    with pytest.raises(WordError, match="no vector in 1910–1919"):
        study.vectors(1910, "continuous")["erawaa"]
    assert np.linalg.norm(study.vectors(1930, "continuous")["erazaa"]) > 0.5


def test_continuous_periods_share_a_space_and_independent_ones_do_not(study):
    def likeness(protocol):
        one, other = (study.vectors(year, protocol)["seaaa"] for year in (1920, 1930))
        return one @ other / np.linalg.norm(one) / np.linalg.norm(other)

    assert likeness("independent") < 0.8 < likeness("continuous")


def test_a_word_at_the_end_of_a_30000_token_line_is_trained(make_study):
    rng = np.random.default_rng(0)
    lines = [
        " ".join(f"w{number}" for number in filler) + " omega psi" * 40
        for filler in rng.integers(1000, size=(2, 30_000))
    ]
    vectors = make_study(pd.DataFrame({"text": lines, "year": [1900, 1910]})).vectors(1900)
    assert np.linalg.norm(vectors["omega"]) > 0.5  # an untrained vector is about 0.12 long
    assert vectors.most_similar("omega", topn=1)[0][0] == "psi"


def test_too_little_text(make_study):
    table = pd.DataFrame({"text": ["one short text", "another short text"], "year": [1900, 1910]})
    with pytest.raises(TooLittleTextError, match="need two periods"):
        make_study(table).rank("procrustes")


def test_a_thin_period_is_left_out_with_a_note_and_leaves_a_gap(make_study):
    table = sample_table(authors=2)
    table.loc[table["year"] // 10 == 191, "text"] = "A few words."
    study = make_study(table)
    assert "too little text for vectors: 1910–1919" in " ".join(study.rank("procrustes").notes)
    word = study.word_vectors("plane")
    for series in (word.similarities(), word.self_similarity()):
        assert set(series.loc[series["similarity"].isna(), "period"]) >= {"1910–1919"}
    assert word.distance()["moving_average"].isna().tolist() == [False, True, False, False]
    assert study.drift().vocabulary["common"][1] == 0
