import numpy as np
import pytest
from sklearn.metrics import precision_recall_fscore_support

from semchange_core.dating.evaluation import classification

# Tables 4 and 5 of Liebeskind and Liebeskind (2020), and their rows of its Table 3.
PV = [[0, 0, 0, 3234], [0, 0, 3, 5584], [2, 0, 282, 19927], [0, 0, 303, 31099]]
CNN = [
    [2026, 443, 399, 366],
    [189, 4076, 867, 455],
    [84, 444, 14074, 5609],
    [99, 104, 2123, 29075],
]


@pytest.mark.parametrize(
    ("matrix", "row"),
    [(PV, [0.5193, 0.3331, 0.2511, 0.2363]), (CNN, [0.8150, 0.8185, 0.7446, 0.7752])],
)
def test_the_papers_table_3_follows_from_its_confusion_matrices(matrix, row):
    found = classification.metrics(np.diag(matrix), np.sum(matrix, 1), np.sum(matrix, 0))
    names = ("accuracy", "paper_precision", "recall", "paper_f1")
    assert [found[name] for name in names] == pytest.approx(row, abs=6e-5)


def test_rows_as_shares_are_the_papers_table_6():
    shares = classification.by_row(np.array(CNN))
    assert shares[0] == pytest.approx([0.626, 0.137, 0.123, 0.113], abs=6e-4)


def test_scores_agree_with_scikit_learn_when_classes_are_missing():
    rng = np.random.default_rng(0)
    truth, predicted = rng.choice([0, 1, 2], 300), rng.choice([0, 1, 3], 300)
    found = classification.scores(truth, np.eye(5)[predicted], np.arange(300), 0)
    expected = precision_recall_fscore_support(truth, predicted, average="macro", zero_division=0)
    assert [found["precision"], found["recall"], found["f1"]] == pytest.approx(expected[:3])


def test_calibration_error_weighs_each_bins_gap():
    probabilities = np.array([[0.95, 0.05]] * 10 + [[0.35, 0.65]] * 30)
    truth = np.array([0] * 5 + [1] * 5 + [1] * 24 + [0] * 6)
    found = classification.scores(truth, probabilities, np.arange(40), 0)
    assert found["ece"] == pytest.approx(0.25 * 0.45 + 0.75 * 0.15)
    table = classification.reliability(truth, probabilities)
    assert table["share_right"].tolist() == [0.8, 0.5]


@pytest.mark.parametrize("group_size", [1, 100])
def test_the_interval_is_as_wide_as_the_number_of_groups_demands(group_size):
    groups = np.arange(4000) // group_size
    probabilities = np.eye(2)[groups % 2]  # every other group is wholly wrong
    found = classification.scores(np.zeros(4000, int), probabilities, groups, 0)
    binomial = 2 * 1.96 * np.sqrt(0.25 * group_size / 4000)
    assert found["accuracy_high"] - found["accuracy_low"] == pytest.approx(binomial, rel=0.2)


def test_a_draw_that_would_lack_a_period_does_not_count_as_a_miss():
    rng = np.random.default_rng(0)
    groups = np.repeat(range(9), 200)
    truth = np.array([0, 0, 1, 1, 2, 2, 3, 3, 4])[groups]
    predicted = np.where(rng.random(len(truth)) < 0.45, truth, rng.integers(5, size=len(truth)))
    found = classification.scores(truth, np.eye(5)[predicted], groups, 0)
    assert 0.48 < found["recall_low"] < found["recall"] < found["recall_high"] < 0.62


def test_the_calibration_errors_interval_holds_its_estimate_and_mostly_the_truth():
    rng, lows = np.random.default_rng(0), []
    for _ in range(30):
        later = rng.random(400)
        truth = (rng.random(400) < later).astype(int)  # so the true error is 0
        found = classification.scores(truth, np.column_stack([1 - later, later]), np.arange(400), 0)
        assert found["ece_low"] < found["ece"] < found["ece_high"]
        lows.append(found["ece_low"])
    assert lows.count(0) >= 27
