"""One contract for every family of classifiers."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import scipy
from sklearn.naive_bayes import BernoulliNB, MultinomialNB

from semchange_core.dating.contract import UNKNOWN, Texts
from semchange_core.dating.evaluation import plans, testing
from semchange_core.dating.material import paragraphs_of, texts_of
from semchange_core.dating.models import bag_of_words, stack, training
from semchange_core.dating.models.catalogue import MODELS
from semchange_core.storage import codec
from tests.sample import spelled


@pytest.fixture(scope="module")
def eras(make_study):
    """Half of a paragraph's words belong to its decade."""
    rng = np.random.default_rng(0)
    rows = []
    for author, era in enumerate(np.repeat(range(3), 10)):
        for _ in range(30):
            words = [f"{'xyz'[era]}{spelled(number)}" for number in rng.integers(50, size=5)]
            words += [f"w{spelled(n)}" for n in rng.integers(100, size=rng.integers(5, 8))]
            text = " ".join(rng.permutation(words))
            rows.append({"text": text, "year": 1900 + 10 * era, "author": f"A{author}"})
    return make_study(pd.DataFrame(rows)).folder.corpus


@pytest.fixture(autouse=True)
def few_epochs(monkeypatch):
    monkeypatch.setattr(training, "MOST_EPOCHS", 4)


def trained(corpus, model):
    dater, (result,) = testing.run(corpus, plans.Plan(paragraphs_of(corpus, 0), "author"), model, 0)
    return dater, result


@pytest.mark.parametrize("model", MODELS)
def test_a_model_learns_and_predicts_the_same_after_loading(eras, model, tmp_path):
    corpus = eras
    dater, result = trained(corpus, model)
    assert result.scores["f1"] > 0.75
    assert result.beats_guessing
    texts = texts_of(corpus, paragraphs_of(corpus, 0).passages[::40])
    codec.save(dater, tmp_path)
    assert {file.suffix for file in tmp_path.iterdir()} == {".json", ".npy"}
    loaded, scores = codec.load(tmp_path), dater.scores(texts)
    np.testing.assert_array_equal(
        loaded.calibration.estimates(loaded.scores(texts)).probabilities,
        dater.calibration.estimates(scores).probabilities,
    )
    # Neither its neighbours in a batch nor their padding changes a text's score.
    np.testing.assert_allclose(dater.scores(texts.take(slice(2, 3)))[0], scores[2], atol=1e-4)
    odd = Texts(np.array([UNKNOWN] + [0] * 600), np.array([0, 1, 601]))
    assert np.isfinite(dater.scores(odd)).all()


@pytest.mark.parametrize("model", MODELS)
def test_with_shuffled_labels_no_model_beats_chance(eras, model):
    labels = np.random.default_rng(0).permutation(eras.document_periods)
    result = trained(eras.with_periods(labels), model)[1]
    assert result.scores["recall"] < 0.42
    assert "no better than guessing" in result.verdict


def test_the_stacks_svm_takes_a_bounded_and_even_sample(eras, monkeypatch):
    monkeypatch.setattr(stack, "MOST_SVM_TEXTS", 210)
    labels = np.repeat([2, 0, 1], [500, 10, 300])
    assert np.bincount(labels[stack._even_sample(labels)]).tolist() == [10, 100, 100]
    assert trained(eras, "stack")[1].scores["f1"] > 0.9


@pytest.mark.parametrize("model", ["stack", "cnn"])
def test_training_is_repeatable(eras, model):
    first, second = (trained(eras, model)[1] for _ in range(2))
    pd.testing.assert_frame_equal(first.answers, second.answers, check_exact=True)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [(bag_of_words.bernoulli, BernoulliNB), (bag_of_words.multinomial, MultinomialNB)],
)
def test_naive_bayes_agrees_with_scikit_learn(ours, theirs):
    rng = np.random.default_rng(0)
    features, periods = scipy.sparse.csr_array(1.0 * (rng.random((60, 9)) < 0.3)), np.arange(60) % 3
    weights = ours(features, periods, 3)
    found = scipy.special.softmax(features @ weights["slopes"] + weights["intercepts"], axis=1)
    expected = theirs().fit(features, periods).predict_proba(features)
    np.testing.assert_allclose(found, expected, atol=1e-6)


def test_dating_with_the_default_imports_no_heavy_library(study):
    study.evaluate_dating()
    code = (
        "import sys; from semchange_core.study.study import Study;"
        "Study.open(sys.argv[1]).date(sys.argv[2]).pulling();"
        "assert not {'torch', 'gensim', 'sklearn'} & set(sys.modules)"
    )
    text = study.folder.corpus.text(0, 40)
    subprocess.run([sys.executable, "-c", code, study.folder.path, text], check=True)


@pytest.mark.parametrize("width", [3, 4, 5])
def test_the_pooled_convolutions_gradient_is_the_numerical_one(width):
    import torch

    from semchange_core.dating.models.architectures import PooledConvolution

    torch.manual_seed(0)
    filters = torch.randn(2, 3, 1, width, dtype=torch.double, requires_grad=True)
    words, lengths = torch.randn(4, 6, 3, dtype=torch.double), torch.tensor([6, 1, 3, 6])
    assert torch.autograd.gradcheck(PooledConvolution.apply, (filters, words, lengths))
