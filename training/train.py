"""Train the sense model: python -m training.train DATA_FOLDER WEIGHTS_FILE"""

# ruff: noqa: T201

from __future__ import annotations

import argparse
import random
import time
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from safetensors.torch import save_file
from torch import Tensor, nn

from semchange_core.change.encoder.loading import BASE_MODEL, BASE_REVISION
from semchange_core.change.encoder.network import LAYERS, Pieces, SenseNetwork
from training import data
from training.loss import SenseLoss, gloss_vectors

RANK = 8
_ADAPTER_SCALE = 2
_STEPS_A_REPORT = 20


class Adapted(nn.Module):
    """A fixed linear map plus a learned change of low rank (LoRA)."""

    def __init__(self, fixed: Any) -> None:
        super().__init__()
        self.fixed = fixed
        self.down = nn.Linear(fixed.in_features, RANK, bias=False).weight
        self.up = nn.Parameter(torch.zeros(fixed.out_features, RANK))

    def forward(self, states: Tensor) -> Tensor:
        narrow = states @ self.down.T
        return torch.addmm(self.fixed(states), narrow, self.up.T, alpha=_ADAPTER_SCALE)


def untrained_network() -> SenseNetwork:
    base = transformers.AutoModel.from_pretrained(
        BASE_MODEL, revision=BASE_REVISION, num_hidden_layers=LAYERS, add_pooling_layer=False
    )
    network = SenseNetwork(base.requires_grad_(False))
    for name in network.adapted_maps():
        network.set_submodule(name, Adapted(network.get_submodule(name)))
    return network.eval()


def pieces_of(tokenizer: Any, batch: list[data.Use]) -> tuple[Pieces, list[data.Sense]]:
    texts, spans, senses = zip(*(use.passage() for use in batch), strict=True)
    return Pieces.of(tokenizer, texts, spans), [sense for some in senses for sense in some]


def train(
    network: SenseNetwork,
    batches: list[tuple[Pieces, list[data.Sense]]],
    loss: SenseLoss,
    weights_file: Path,
) -> None:
    with torch.no_grad():
        sample = torch.cat([network.pooled(pieces) for pieces, _ in batches[:10]])
    network.mean, network.deviation = sample.mean(0), sample.std(0)
    adapters = [weights for weights in network.base.parameters() if weights.requires_grad]
    last_map = list(network.to_senses.parameters())
    optimiser = torch.optim.AdamW(
        [{"params": adapters, "lr": 0.001}, {"params": last_map, "lr": 0.002}], weight_decay=0
    )
    schedule = transformers.get_linear_schedule_with_warmup(
        optimiser, round(0.06 * len(batches)), len(batches)
    )
    for layer in network.base.encoder.layer:  # dropout only where something learns
        layer.train(isinstance(layer.output.dense, Adapted))
    started, recent = time.monotonic(), []
    for step, (pieces, senses) in enumerate(batches, 1):
        parts = loss(network(pieces), senses)
        optimiser.zero_grad()
        torch.stack(list(parts.values())).sum().backward()
        nn.utils.clip_grad_norm_(adapters + last_map, 1)
        optimiser.step()
        schedule.step()
        recent.append([part.item() for part in parts.values()])
        if step % _STEPS_A_REPORT == 0 or step == len(batches):
            means = dict(zip(parts, np.mean(recent, axis=0).round(3).tolist(), strict=True))
            print(f"{step}/{len(batches)}, {time.monotonic() - started:.0f} s:", means, flush=True)
            recent.clear()
            save(network, weights_file)


def save(network: SenseNetwork, weights_file: Path) -> None:
    learned = {"mean": network.mean, "deviation": network.deviation}
    for name, weights in network.named_parameters():
        if weights.requires_grad:
            learned[name] = weights.detach() * (_ADAPTER_SCALE if name.endswith(".up") else 1)
    save_file({name: weights.half().cpu() for name, weights in learned.items()}, weights_file)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with semcor.tar.gz and wordnet/")
    parser.add_argument("weights", type=Path, help="the .safetensors file to write")
    parser.add_argument("--passages", type=int, default=60_000)
    arguments = parser.parse_args()
    chance = random.Random(0)
    torch.manual_seed(0)
    device = "cuda" if torch.cuda.is_available() else "cpu"

    by_key = data.read_senses(arguments.data / "wordnet")
    uses = [*data.semcor_uses(arguments.data / "semcor.tar.gz", by_key), *data.example_uses(by_key)]
    lemmas = data.choose(uses, chance)
    senses = [of_sense[0].sense for lemma in lemmas for of_sense in lemma]
    tokenizer = transformers.AutoTokenizer.from_pretrained(BASE_MODEL, revision=BASE_REVISION)
    batches = []
    for batch in islice(data.batches(lemmas, chance), arguments.passages // data.BATCH):
        pieces, of_uses = pieces_of(tokenizer, batch)
        batches.append((pieces.to(torch.device(device)), of_uses))
    seen = sum(len(of_uses) for _, of_uses in batches)
    print(f"{len(lemmas)} lemmas, {len(senses)} senses, {seen} uses in the passages", flush=True)
    loss = SenseLoss(senses, gloss_vectors(senses, device))
    train(untrained_network().to(device), batches, loss, arguments.weights)


if __name__ == "__main__":
    main()
