"""Before against after, net of frequency."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import spearmanr

from semchange_core.change.question import Question
from semchange_core.vectors.alignment.generalised import align_all
from semchange_core.vectors.alignment.panel import Panel
from semchange_core.vectors.bench.mu_rank import relative_ranks
from semchange_core.vectors.displacement import measure
from semchange_core.vectors.options import ANCHOR_METHODS, VectorOptions
from semchange_core.vectors.ranking import rank
from semchange_core.vectors.turning import STANDS_OUT, cut_distances, turning_points
from tests.spaces import as_spaces, drifting, first_pass, rotation

CHANGED = np.arange(100, 700, 20)
ONSETS = 1 + np.arange(len(CHANGED)) % 5


def zipfian(change=0.9, words=1500, size=20, periods=6):
    """Rare words are noisier, and lack a vector in some periods. Common words come first."""
    rng = np.random.default_rng(0)
    space, matrices = rng.standard_normal((words, size)), []
    counts = rng.poisson(9000 / np.arange(5, words + 5) * rng.uniform(0.7, 1.3, (periods, 1)))
    for period, uses in enumerate(counts):
        turning = CHANGED[period == ONSETS]
        space[turning] += change * rng.standard_normal((len(turning), size))
        noise = 3 * rng.standard_normal(space.shape) / np.sqrt(uses + 1)[:, None]
        matrices.append((space + noise) @ rotation(rng, size))
    spaces = as_spaces(matrices, [np.flatnonzero(uses >= 8) for uses in counts])
    return replace(spaces, counts=counts, threshold=8)


SPACES = zipfian()


def measured(spaces, **options):
    first = first_pass(spaces)
    return measure(spaces, first, VectorOptions(**options), first)


def ranked(spaces, **options):
    asked = VectorOptions(**options)
    return rank(spaces, measured(spaces, **options), Question(options=asked), asked)


def mu_rank(found):
    return np.nanmean(relative_ranks(found.scores[None], np.searchsorted(found.ids, CHANGED[:20])))


def test_distances_are_those_of_the_weighted_means():
    frame, rows = align_all(Panel.of(SPACES)), SPACES.rows[:, 900:1000]
    weights = np.sqrt(SPACES.counts[:, 900:1000]) * (rows >= 0)
    ours = cut_distances(SPACES, frame, rows, weights)
    turned = frame.directions(SPACES.vectors[rows], rows >= 0)
    for cut, word in np.ndindex(ours.shape):
        sides = slice(cut + 1), slice(cut + 1, None)
        if all(weights[side, word].any() for side in sides):
            old, new = (np.average(turned[side, word], 0, weights[side, word]) for side in sides)
            assert ours[cut, word] == pytest.approx(((old - new) ** 2).sum(), rel=1e-3)


@pytest.mark.parametrize("counts", [SPACES.counts, None])
@pytest.mark.parametrize("method", ["procrustes", *ANCHOR_METHODS])
def test_planted_change_is_found_with_its_turning_point(method, counts):
    spaces = replace(SPACES, counts=counts)
    found = measured(spaces, method=method, k="10%")
    assert (
        mu_rank(found)
        < 8
        < 20
        < mu_rank(measured(spaces, method=method, k="50%", as_published=True))
    )
    assert (found.turns.periods[np.searchsorted(found.ids, CHANGED)] == ONSETS).mean() >= 0.8


@pytest.mark.parametrize("has_counts", [True, False])
def test_without_change_the_score_does_not_follow_frequency(has_counts):
    still = zipfian(change=0)
    found = measured(still if has_counts else replace(still, counts=None), method="procrustes")
    assert abs(spearmanr(found.scores, still.counts[:, found.ids].sum(axis=0)).statistic) < 0.1
    assert (found.scores >= STANDS_OUT).mean() < 0.025


def test_every_word_with_vectors_on_both_sides_is_ranked_with_its_uses_there():
    table, has = ranked(SPACES).table.set_index("word"), SPACES.rows >= 0
    assert len(table) == (has.sum(axis=0) >= 2).sum() > 1.3 * has.all(axis=0).sum()
    for word, row in table[::50].iterrows():
        uses, cut = (SPACES.counts * has)[:, int(word[1:])], int(row["onset"]) - 2000
        assert uses[cut] > 0
        assert (row["count_from"], row["count_to"]) == (uses[:cut].sum(), uses[cut:].sum())
    common = ranked(SPACES, min_count=100).table.set_index("word")["score"]
    assert common.equals(table["score"][table[["count_from", "count_to"]].min(axis=1) >= 100])


def test_the_only_word_with_gaps_does_not_hide_its_own_change():
    everyone = np.arange(300)
    spaces = as_spaces(
        drifting(size=20, changed=1), [everyone[1:], everyone, everyone, everyone[1:]]
    )
    turns = turning_points(spaces, align_all(Panel.of(spaces)))
    assert (turns.scores.argmax(), turns.periods[0]) == (0, 2)


def test_copies_of_one_period_have_no_word_that_stands_out():
    rng = np.random.default_rng(0)
    space = rng.standard_normal((200, 10))
    found = measured(as_spaces([space @ rotation(rng, 10) for _ in range(3)]))
    assert np.abs(found.scores).max() < 0.1


def test_a_ranking_names_its_anchors_and_their_fit_and_warns_of_too_few():
    own = ranked(SPACES, anchors=("w1", "w2", "w3", "unheard"))
    assert {"w1", "w2", "w3"} == set(own.notes[2].removeprefix("The anchors are ")[:-1].split(", "))
    first = first_pass(SPACES)
    frame = first.consensus.on_anchors(first.panel, [np.arange(1, 4)] * 5)
    turned = frame.directions(SPACES.vectors[SPACES.rows[:, 1:4]], np.ones((6, 3), bool))
    fit = 1 - (turned[1:] * turned[:-1]).sum(axis=2).mean()
    assert measured(SPACES, anchors=("w1", "w2", "w3")).fit[0] == pytest.approx(fit, abs=1e-5)
    assert f"{fit:.2f} for them" in own.description
    assert "3 anchors are too few" in own.description
    assert "unheard" in own.description
    assert "too few" not in ranked(SPACES, anchors=tuple(f"w{i}" for i in range(50))).description


@pytest.mark.parametrize("method", ["procrustes", *ANCHOR_METHODS])
def test_periods_with_no_word_in_all_and_one_with_no_vectors(method):
    matrices, everyone = drifting(words=900, size=10, periods=5), np.arange(900)
    members = [everyone[:600], everyone[:0], everyone, everyone, everyone[600:]]
    table = ranked(as_spaces(matrices, members), method=method, k="20%").table
    assert len(table) == 900
    assert set(table["word"][:10]) == {f"w{i}" for i in range(10)}
    assert set(table["onset"][:10]) == {"2002"}
