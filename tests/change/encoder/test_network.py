import copy

import numpy as np
import pytest
import torch
import transformers
from safetensors.torch import load_file

from semchange_core.change.encoder.network import Pieces, PlainNetwork, SenseNetwork
from tests.change.encoder.models import PIECES, small_tokenizer
from training import train
from training.data import Sense
from training.loss import SenseLoss

TEXTS = ["sea plane law war cloud farm", "plane", "cloud trade"]
SPANS = [np.array([[4, 9], [18, 23]]), np.array([[0, 5]]), np.array([[6, 11], [0, 5]])]


@pytest.fixture
def network():
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "intermediate_size": 24, "num_attention_heads": 2}
    config = transformers.XLMRobertaConfig(
        vocab_size=len(PIECES), num_hidden_layers=5, pad_token_id=0, initializer_range=0.3, **sizes
    )
    return SenseNetwork(transformers.XLMRobertaModel(config).requires_grad_(False)).eval()


@pytest.fixture
def pieces():
    return Pieces.of(small_tokenizer(), TEXTS, SPANS)


def test_a_use_is_the_mean_of_its_pieces_in_the_base_model(network, pieces):
    first, second, third = (
        network.base(**small_tokenizer()(text, return_tensors="pt")).last_hidden_state[0]
        for text in TEXTS
    )
    expected = torch.stack([first[2:4].mean(0), first[6], second[1:3].mean(0), third[2], third[1]])
    assert torch.allclose(network.pooled(pieces), expected, atol=1e-4)
    assert torch.allclose(PlainNetwork(network.base)(pieces), expected, atol=1e-4)


def test_merged_weights_give_what_training_saw(network, pieces, tmp_path):
    merged = copy.deepcopy(network)
    for name in network.adapted_maps():
        network.set_submodule(name, train.Adapted(network.get_submodule(name)))
        torch.nn.init.normal_(network.get_parameter(f"{name}.up"), std=0.1)
    network.mean, network.deviation = torch.rand(16), 1 + torch.rand(16)
    train.save(network, tmp_path / "learned")
    assert not torch.allclose(merged(pieces), network(pieces), atol=0.02)
    merged.merge(load_file(tmp_path / "learned"))
    assert torch.allclose(merged(pieces), network(pieces), atol=0.002)


def test_half_precision_gives_nearly_the_same_vectors(network, pieces):
    whole = network(pieces)
    network.base.to(torch.bfloat16)
    assert (network(pieces) * whole).sum(1).min() > 0.99


def test_the_loss_on_a_case_worked_by_hand():
    river, money = (Sense("bank", "noun", file, "", ()) for file in ("17", "14"))
    loss = SenseLoss([river, money], torch.eye(2))
    parts = loss(torch.tensor([[1, 0], [0.6, 0.8], [0, 1]]), [river, river, money])
    assert parts["gloss"] == pytest.approx(0.4 / 3)
    assert parts["choice"] == pytest.approx(0.25 * np.log1p(np.exp(0.2 / 0.07)) / 3, rel=1e-4)
    # The margin is 0.5 × 1.2 × 1.3, and only one of the two pairs of unlike senses is inside it.
    assert parts["pairs"] == pytest.approx(2 * (0.4**2 + (0.78 - 0.2) ** 2 / 2))
