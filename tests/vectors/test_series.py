import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA
from sklearn.metrics.pairwise import cosine_similarity

from semchange_core.vectors import series, timing
from semchange_core.vectors.alignment.generalised import align_all
from semchange_core.vectors.alignment.panel import Panel
from tests.spaces import as_spaces, drifting

MATRICES = drifting(words=1000, size=20, periods=6)
SPACES = as_spaces(MATRICES)
COSINES = np.array([cosine_similarity(matrix[:1], matrix)[0] for matrix in MATRICES])  # of w0
PANEL = Panel.of(SPACES)
TYPICAL = timing.Typical.of(SPACES, PANEL, align_all(PANEL))


def nearest(period, count):
    return np.argsort(-COSINES[period])[1 : count + 1]


def test_shift_bars():
    expected = {f"w{i}": COSINES[-1, i] - COSINES[0, i] for i in [*nearest(0, 5), *nearest(-1, 5)]}
    shifts = series.shifts(SPACES, 0).set_index("neighbour")["shift"]
    assert shifts.to_dict() == pytest.approx(expected, abs=1e-5)


def test_distance_from_the_first_periods_100_neighbours():
    expected = 1 - COSINES[:, nearest(0, 100)].mean(axis=1)
    table = series.distance_from_old_neighbours(SPACES, 0)
    assert table["distance"].to_numpy() == pytest.approx(expected, abs=1e-5)
    assert table["moving_average"][2] == pytest.approx(expected[1:4].mean(), abs=1e-5)


def test_an_added_word_that_a_period_lacks_leaves_a_gap():
    spaces = as_spaces(MATRICES, [np.arange(999 if p == 3 else 1000) for p in range(6)])
    table = series.similarity_series(spaces, 0, series.shifts(spaces, 0), [999])
    expected = np.where(np.arange(6) == 3, np.nan, COSINES[:, 999])
    found = table.loc[table["kind"] == "added", "similarity"].to_numpy()
    assert found == pytest.approx(expected, abs=1e-5, nan_ok=True)


def test_a_changed_word_falls_below_the_mean_and_stable_words_stay_above():
    last = series.self_similarity(SPACES, TYPICAL, 0, 0).query("period == '2005'")
    means = last.groupby("kind")["similarity"].mean()
    assert means["word"] < 0.6 < 0.9 < means["mean"] < means["stable"]


def test_a_trajectory_shows_the_share_of_variance_that_pca_gives():
    path = series.trajectory(SPACES, TYPICAL.frame, 0)
    ids = np.array([SPACES.find(word) for word in path.points["word"]])
    periods = path.points["period"].astype(int) - 2000
    points = series.directions(SPACES, TYPICAL.frame, ids)[periods, np.arange(len(ids))]
    assert path.shown == pytest.approx(PCA(2).fit(points).explained_variance_ratio_.sum())


def test_words_that_turn_together_leave_their_earlier_selves():
    points = pd.DataFrame({"id": range(10), "period": 2})
    curve = timing.group_curves(SPACES, TYPICAL.frame, points)["similarity"]
    assert curve[2:].max() < 0.5 < curve[:2].min()
