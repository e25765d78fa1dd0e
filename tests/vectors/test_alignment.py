from itertools import combinations, pairwise

import numpy as np
import pytest
import scipy

from semchange_core.errors import SettingError, TooLittleTextError
from semchange_core.vectors.alignment.anchors import anchor_count
from semchange_core.vectors.alignment.generalised import Consensus, align_all
from semchange_core.vectors.alignment.panel import Panel
from semchange_core.vectors.alignment.sse import sse_matrix
from semchange_core.vectors.displacement import measure
from semchange_core.vectors.options import ANCHOR_METHODS, VectorOptions
from tests.spaces import as_spaces, drifting, first_pass, paper_displacement, rotation


def moved(spaces, method, **options):
    first = first_pass(spaces)
    return measure(spaces, first, VectorOptions(method, **options), first).moved


def test_procrustes_agrees_with_scipy():
    matrices = drifting()
    for ours, pair in zip(
        moved(as_spaces(matrices), "procrustes"), pairwise(matrices), strict=True
    ):
        one, other, _ = scipy.spatial.procrustes(*pair)
        assert ours == pytest.approx(
            np.diag(scipy.spatial.distance.cdist(one, other, "cosine")), abs=1e-5
        )


@pytest.mark.parametrize("method", ["anchors", "diachronic-anchors"])
def test_anchors_as_published_agree_with_the_papers_text(method):
    matrices = drifting()
    first = np.array([paper_displacement(*pair) for pair in pairwise(matrices)])
    ours = moved(as_spaces(matrices), method, k="10%", as_published=True)
    for step, pair in enumerate(pairwise(matrices)):
        anchors = np.argsort(first[step] if method == "anchors" else first.mean(axis=0))[:30]
        assert ours[step] == pytest.approx(paper_displacement(*pair, anchors), abs=1e-4)


@pytest.mark.parametrize("method", ["procrustes", *ANCHOR_METHODS])
def test_a_rotated_and_shuffled_copy_has_no_displacement(method):
    rng = np.random.default_rng(0)
    space = rng.standard_normal((200, 20))
    copy = 3 * space @ rotation(rng, 20) + 1
    spaces = as_spaces([space, copy], [np.arange(200), rng.permutation(200)])
    assert moved(spaces, method, k="2").max() < 1e-5


def test_own_anchors_replace_the_chosen_ones_and_barred_ones_are_passed_over():
    matrices = drifting(periods=2)
    spaces, own = as_spaces(matrices), np.arange(50, 70)
    ours = moved(spaces, "anchors", anchors=tuple(f"w{i}" for i in own), as_published=True)
    assert ours[0] == pytest.approx(paper_displacement(*matrices, own), abs=1e-4)
    order = np.argsort(paper_displacement(*matrices))
    barred = tuple(f"w{i}" for i in order[:5])
    ours = moved(spaces, "anchors", k="20", not_anchors=barred, as_published=True)
    assert ours[0] == pytest.approx(paper_displacement(*matrices, order[5:25]), abs=1e-4)


def sliding_vocabulary():
    """No word is in all periods."""
    matrices = drifting(words=400, periods=3)
    everyone = np.arange(400)
    return matrices, [everyone[:200], everyone, everyone[200:]]


def test_periods_with_no_word_in_all_are_aligned_pair_by_pair():
    matrices, members = sliding_vocabulary()
    ours = moved(as_spaces(matrices, members), "procrustes")
    assert np.isnan(ours[0, 200:]).all()
    assert ours[1, 200:] == pytest.approx(
        paper_displacement(*(m[200:] for m in matrices[1:])), abs=1e-5
    )
    errors = sse_matrix(Panel.of(as_spaces(matrices, members)))
    assert np.isnan(errors[0, 2])
    assert errors[0, 1] == pytest.approx(
        scipy.spatial.procrustes(*(m[:200] for m in matrices[:2]))[2], abs=1e-5
    )


def test_sse_agrees_with_scipy():
    matrices = drifting()
    errors = sse_matrix(Panel.of(as_spaces(matrices)))
    for one, other in combinations(range(4), 2):
        disparity = scipy.spatial.procrustes(matrices[one], matrices[other])[2]
        assert errors[one, other] == errors[other, one] == pytest.approx(disparity, abs=1e-5)


@pytest.mark.parametrize("anchors", [None, np.arange(4), np.arange(100)])
@pytest.mark.parametrize("order", [(0, 1, 2, 3), (2, 0, 3, 1)])
def test_generalised_procrustes_recovers_known_rotations(order, anchors):
    rng = np.random.default_rng(1)
    space, turns = rng.standard_normal((300, 8)), [rotation(rng, 8) for _ in order]
    panel = Panel.of(as_spaces([space @ turns[p] + p for p in order]))
    frame = (
        align_all(panel)
        if anchors is None
        else Consensus.of(panel).on_anchors(panel, [anchors] * 3)
    )
    for period, found in zip(order, frame.rotations, strict=True):
        assert found == pytest.approx(turns[period].T @ turns[order[-1]], abs=1e-4)


def test_anchors_hold_the_periods_together_when_most_words_drift():
    rng = np.random.default_rng(0)
    space = rng.standard_normal((600, 6))
    drifted = np.vstack([space[:200], space[200:] @ rotation(rng, 6)])
    panel = Panel.of(as_spaces([space, space, drifted]))
    consensus = Consensus.of(panel)
    errors = [
        np.linalg.norm(frame.rotations[0] - np.eye(6))
        for frame in (consensus.on_anchors(panel, [np.arange(200)] * 2), consensus.frame)
    ]
    assert errors[0] < 0.2 * errors[1]


def test_two_periods_on_all_words_as_anchors_agree_with_uncentred_procrustes():
    earlier, later = (matrix + 2 * matrix.mean(axis=0) for matrix in drifting(periods=2))
    turn, _ = scipy.linalg.orthogonal_procrustes(later, earlier)
    expected = np.diag(scipy.spatial.distance.cdist(earlier, later @ turn, "cosine"))
    ours = moved(as_spaces([earlier, later]), "anchors", k="100%")[0]
    assert np.corrcoef(ours, expected)[0, 1] > 0.99
    assert ours.mean() == pytest.approx(expected.mean(), rel=0.05)


def test_generalised_procrustes_of_noisy_periods_does_not_depend_on_their_order():
    matrices, order = drifting(), [2, 0, 1, 3]
    plain = align_all(Panel.of(as_spaces(matrices)))
    mixed = align_all(Panel.of(as_spaces([matrices[period] for period in order])))
    assert mixed.rotations == pytest.approx(plain.rotations[order], abs=1e-4)


@pytest.mark.parametrize(
    ("k", "count"), [("0.1%", 47), ("47", 47), ("100%", 47_886), ("0.001%", 2)]
)
def test_k_is_a_count_or_a_share(k, count):
    assert anchor_count(k, 47_886) == count


@pytest.mark.parametrize("k", ["0", "1", "-3", "0%", "101%", "301", "0.5", "many", ""])
def test_k_out_of_range_names_the_range(k):
    with pytest.raises(SettingError, match="from 2 to 300"):
        anchor_count(k, 300)


def test_no_common_words():
    with pytest.raises(TooLittleTextError, match="2000 and 2001 have 0 common words"):
        Panel.of(as_spaces(drifting(periods=2), [np.arange(100), np.arange(100, 300)]))
