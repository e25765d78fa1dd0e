import numpy as np

from semchange_core.vectors import training
from semchange_core.vectors.settings import PROTOCOLS, VectorSettings


def test_protocols_trained_side_by_side_give_the_vectors_of_each_alone(
    corpus, tmp_path, monkeypatch
):
    small = VectorSettings(dimensions=8, epochs=1)
    alone = {
        name: training.train(corpus, small, name, 0, tmp_path / f"{name}0") for name in PROTOCOLS
    }
    training.train_side_by_side(corpus, small, 0, {name: tmp_path / name for name in PROTOCOLS})
    monkeypatch.setattr(training, "train_period", None)  # nothing is left to train
    for name in PROTOCOLS:
        together = training.train(corpus, small, name, 0, tmp_path / name)
        assert np.array_equal(together.vectors, alone[name].vectors)
