"""μ-rank and both experiments, against loops written from the paper's text."""

from itertools import pairwise

import numpy as np
import pytest
import scipy

from semchange_core.errors import InputError, TooLittleTextError
from semchange_core.progress import listening
from semchange_core.vectors.bench import experiments
from semchange_core.vectors.bench.answers import Answers
from semchange_core.vectors.bench.labels import Labels, parse_labels
from semchange_core.vectors.bench.mu_rank import (
    chance_margin,
    clearly_better,
    held_out,
    relative_ranks,
)
from semchange_core.vectors.bench.scorecard import score_vectors
from semchange_core.vectors.displacement import measure
from semchange_core.vectors.options import VectorOptions
from tests.spaces import as_spaces, drifting, first_pass, paper_displacement

MATRICES, CHANGED, KS = drifting(), np.arange(10), ("10%", "50%")
PAIRS, WORDS = list(pairwise(MATRICES)), np.arange(300)
SPACES = as_spaces(MATRICES)
FIRST = first_pass(SPACES)
ANSWERS = Answers.of(SPACES, FIRST.panel, Labels.of([*(f"w{i}" for i in CHANGED), "absent"]))


def scorecard(answers, asked):
    return score_vectors(
        SPACES, lambda one: measure(SPACES, FIRST, one, FIRST), answers, asked, KS, 0
    )


def mu_rank(moved, ranked):
    order = sorted(ranked, key=lambda word: -moved[word])
    return 100 * np.mean([order.index(word) / len(order) for word in CHANGED])


def by_step(method, k, training, ranked):
    first = [paper_displacement(*pair, training) for pair in PAIRS]
    results = []
    for pair, moved in zip(PAIRS, first, strict=True):
        learned_on = WORDS if method == "procrustes" else training
        if "anchors" in method:
            steadiness = moved if method == "anchors" else np.mean(first, axis=0)
            count = len(training) * int(k[:-1]) // 100
            learned_on = sorted(training, key=lambda word: steadiness[word])[:count]
        results.append(mu_rank(paper_displacement(*pair, learned_on), ranked))
    return results


def test_experiment_1():
    curves = []
    with listening(lambda progress: curves.append(progress.curve)):
        curve = experiments.experiment_1(FIRST, ANSWERS.truth, 0, True, 2, (10, 40), KS)
    splits = list(experiments.evaluation_sets(300, CHANGED, (10, 40), 2, 0))
    assert [len(held) for held in splits] == [30, 120, 30, 120]
    assert all(set(CHANGED) <= set(held) for held in splits)
    assert len(curve.table) == 2 * 6
    for row in curve.table.itertuples():
        own = [held for held in splits if len(held) == 3 * row.evaluation_share]
        runs = [by_step(row.method, row.k, np.setdiff1d(WORDS, held), held) for held in own]
        assert row.mu_rank == pytest.approx(np.mean(runs), abs=0.02)
    assert [len(rows) for rows in curves] == [0, 2, 2]  # the curve so far, after each run


def test_mu_rank_and_experiment_2():
    card = scorecard(ANSWERS, VectorOptions(as_published=True))
    assert (len(ANSWERS.ranked), len(ANSWERS.changed), ANSWERS.missing) == (300, 10, ["absent"])
    for row, steps in zip(
        card.table.itertuples(), card.steps["mu_rank"].to_numpy().reshape(-1, 3), strict=True
    ):
        expected = by_step(row.method, row.k, WORDS, WORDS)
        assert steps == pytest.approx(expected, abs=0.05)
        assert row.low < row.mu_rank == pytest.approx(np.mean(expected), abs=0.02)
        assert row.mu_rank < row.high


def test_anchor_overlap():
    first = np.array([paper_displacement(*pair) for pair in PAIRS])
    own = [set(np.argsort(moved)[:30]) for moved in first]
    lasting = set(np.argsort(first.mean(axis=0))[:30])
    table = experiments.anchor_overlap(SPACES, FIRST, VectorOptions(k="10%")).table
    assert table["diachronic"].tolist() == pytest.approx([len(s & lasting) / 0.3 for s in own])
    assert table["distinct"].iloc[-1] == len(set.union(*own))


def test_spearman_for_graded_labels():
    grades = np.random.default_rng(0).random(20)
    labels = Labels.of({f"w{i}": grade for i, grade in enumerate(grades)})
    card = scorecard(Answers.of(SPACES, FIRST.panel, labels), VectorOptions(as_published=True))
    scores = np.mean([paper_displacement(*pair) for pair in PAIRS], axis=0)[:20]
    assert card.table["spearman"][0] == pytest.approx(scipy.stats.spearmanr(scores, grades)[0])


def test_a_k_beats_all_words_only_beyond_what_nine_tries_give():
    ranks = np.random.default_rng(0).normal(30, 3, (400, 10, 20))
    assert np.mean([clearly_better(run[1:], run[0]) for run in ranks]) < 0.04
    assert np.mean([clearly_better(run[1:] - 4, run[0]) for run in ranks]) > 0.95


def test_choosing_k_on_noise_gains_nothing_on_other_labels():
    ranks = np.random.default_rng(0).uniform(0, 100, (50, 9, 1, 20))
    assert ranks.mean(axis=-1).min(axis=1).mean() < 42
    assert np.mean([held_out(each, 0) for each in ranks]) == pytest.approx(50, abs=2.5)


def test_random_rankings_stay_in_the_chance_interval():
    scores = np.random.default_rng(0).random((2000, 1000))
    inside = abs(relative_ranks(scores, np.arange(20)).mean(axis=1) - 50) < chance_margin(20)
    assert inside.mean() == pytest.approx(0.95, abs=0.02)


@pytest.mark.parametrize(
    "data",
    [
        b"Null\nplane\n",
        b"word,label\nnull,change\nplane,change\nthe,static\n",
        "\ufeffnull;1\r\nplane;1\r\nthe;0".encode(),
        "word\tscore\nnull\t0.9\nplane\t0,8\na\t.1\nb\t.2\nc\t.3\n".encode("utf-16"),
    ],
)
def test_forms_of_labels(data):
    assert parse_labels(data, "labels", str.lower).changed == ["null", "plane"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"a,change\nb,perhaps", "labels, line 2"),
        (b"", "no word as changed"),
        (bytes(range(32)) * 9, "not a text file"),
    ],
)
def test_bad_labels(data, message):
    with pytest.raises(InputError, match=message):
        parse_labels(data, "labels", str.lower)


def test_no_changed_word_in_the_vocabulary():
    with pytest.raises(TooLittleTextError, match="None of the changed words"):
        Answers.of(SPACES, FIRST.panel, Labels.of(["absent"]))
