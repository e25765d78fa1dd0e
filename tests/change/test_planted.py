import numpy as np
import pytest

from semchange_core.change.planted import plant_change, shuffle_dates
from semchange_core.corpus.periods import PeriodRule
from semchange_core.errors import TooLittleTextError
from semchange_core.study.study import Study


def test_planting_swaps_uses_from_the_onset_on_and_keeps_every_count(corpus):
    planted, shuffled = plant_change(corpus, 10, seed=3), shuffle_dates(corpus, 3)
    assert np.array_equal(planted.corpus.period_counts(), shuffled.period_counts())
    swapped = np.flatnonzero(planted.corpus.tokens != corpus.tokens)
    periods = shuffled.document_periods[shuffled.document_at(swapped)]
    assert len(planted.table) == 10
    for row in planted.table.itertuples():
        own = planted.corpus.tokens[swapped] == corpus.word_id(row.word)
        assert periods[own].min() == row.onset
        assert set(corpus.tokens[swapped][own]) == {corpus.word_id(row.partner)}


def test_too_many_words_to_plant(corpus):
    with pytest.raises(TooLittleTextError, match="Plant at most"):
        plant_change(corpus, 1000, 0)


def test_no_k_is_much_worse_than_all_words_on_the_demo(tmp_path):
    study = Study.build(
        "demo",
        tmp_path / "demo",
        periods=PeriodRule(edges=(1910,)),
        only=["corpus"],
    )
    table = study.evaluate_change(plant=100, protocol="independent").details["every_k"]
    scores = table.set_index("method")["mu_rank"]
    assert scores["procrustes"] < 25
    assert scores[["anchors", "diachronic-anchors"]].max() <= scores["procrustes"] + 2
