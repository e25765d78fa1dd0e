"""Scores from a known model, so that the true probabilities are known too."""

import numpy as np
import pytest
import scipy

from semchange_core.corpus.periods import PeriodRule
from semchange_core.dating.calibration import calibrated, with_long_texts
from semchange_core.dating.chronology import Chronology, chronology_of
from semchange_core.dating.models.joiner import doubted, fit_joiner
from tests.sample import sample_table

CHRONOLOGY = Chronology(tuple("abcd"), np.repeat(range(4), 10), None)
POSSIBLE = np.ones(4, bool)


def simulated(seed, authors, paragraphs, quirk):
    """An author writes `quirk` periods from their time, and a paragraph strays further."""
    rng = np.random.default_rng(seed)
    groups = np.repeat(range(authors), paragraphs)
    times = rng.choice(CHRONOLOGY.times, authors)[groups]
    seeming = times + rng.normal(0, quirk, authors)[groups] + rng.normal(0, 0.6, len(groups))
    return -((seeming[:, None, None] - np.arange(4) - 0.5) ** 2), times, groups


def test_the_joiner_recovers_bayes_rule_under_an_equal_prior():
    rng = np.random.default_rng(0)
    periods = rng.choice(4, 20_000, p=[0.1, 0.2, 0.3, 0.4])
    evidence = 1.5 * np.eye(4)[periods] + rng.normal(size=(20_000, 4))
    scores = np.stack([rng.normal(size=evidence.shape), 7 * evidence + [3, 0, 0, 0]], axis=1)
    joiner = fit_joiner(scores, periods, np.arange(20_000), POSSIBLE)
    found = doubted(joiner.logits(scores), joiner.doubt, POSSIBLE)
    assert np.abs(found - scipy.special.softmax(1.5 * evidence, axis=1)).mean() < 0.01


@pytest.mark.parametrize("parts", [1, 20])
def test_ranges_and_probabilities_hold_for_new_authors(parts):
    scores, times, groups = simulated(0, 300, 32, 0.4)
    calibration = calibrated(scores, times, groups, CHRONOLOGY, POSSIBLE)
    calibration = with_long_texts(calibration, scores, times, groups, np.ones(len(times)))
    scores, times, _ = simulated(1, 3000, parts, 0.4)
    found = calibration.estimates(scores.reshape(3000, parts, 1, 4).mean(axis=1), parts)
    times = times[::parts]
    steps = CHRONOLOGY.steps_at(times)
    assert 0.86 < np.mean((found.first <= steps) & (steps <= found.last)) < 0.94
    accuracy = np.mean(found.probabilities.argmax(axis=1) == times.astype(int))
    assert found.probabilities.max(axis=1).mean() == pytest.approx(accuracy, abs=0.05)


@pytest.mark.parametrize(
    ("names", "dated", "whole"),
    [
        (("1900-1919", "1920-1939"), False, "1900–1919 or earlier"),
        (("1", "2"), False, "1 or earlier"),
        (("old", "new"), True, "1900–1901 or earlier"),
    ],
)
def test_a_range_is_in_years_only_as_fine_as_the_dates(make_study, names, dated, whole):
    table = sample_table(paragraphs=1)
    table["period"] = np.where(table["year"] < 1920, *names)
    corpus = make_study(
        table if dated else table.drop(columns="year"), periods=PeriodRule()
    ).folder.corpus
    chronology, times = chronology_of(corpus)
    assert chronology.range_text(0, 0) == whole
    assert (times.astype(int) == corpus.document_periods).all()


def test_a_range_agrees_with_the_probabilities_and_widens_with_doubt():
    scores, times, groups = simulated(0, 100, 20, 0.2)
    calibration = calibrated(scores, times, groups, CHRONOLOGY, POSSIBLE)
    found, doubted = calibration.estimates(scores), calibration.estimates(scores, doubt=0.3)
    likeliest = found.probabilities.argmax(axis=1)
    assert set(found.first[likeliest == 0]) == {0}
    assert set(found.last[likeliest == 3]) == {39}
    outside = (np.arange(4) < found.first[:, None] // 10) | (
        np.arange(4) > found.last[:, None] // 10
    )
    assert found.probabilities[outside].max() <= 0.1
    assert (doubted.last - doubted.first >= found.last - found.first).all()
    assert (doubted.last - doubted.first).mean() > (found.last - found.first).mean() + 5
