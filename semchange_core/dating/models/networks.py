"""Batches, training and scoring for the neural networks. Importing this file imports torch."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np
import torch
from torch import Tensor, nn

from semchange_core.arrays import Floats, Ints, offsets_of
from semchange_core.corpus.stretches import pieces
from semchange_core.dating.contract import Texts, Weights
from semchange_core.dating.models.architectures import NETWORKS

WINDOW = 256  # tokens; a longer text is read in several windows


def device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


@contextmanager
def repeatable(seed: int) -> Iterator[None]:
    """One thread: more change the order of sums, and are far slower on a busy machine."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        with torch.random.fork_rng():
            torch.manual_seed(seed)
            yield
    finally:
        torch.set_num_threads(threads)


class Windows:
    """Texts cut to at most WINDOW tokens, served as batches of word vectors."""

    def __init__(self, texts: Texts, weights: Weights) -> None:
        bounds, self.owners = pieces(texts.offsets, WINDOW, WINDOW)
        self.starts, self.lengths = bounds[:-1], np.diff(bounds)
        self.rows = np.append(weights["columns"][texts.tokens], np.int64(-1))
        self.vectors = weights["vectors"]

    def batches(self, size: int, random: np.random.Generator | None = None) -> list[Ints]:
        """Windows of like length go together, so that next to nothing is padding."""
        jitter = random.uniform(0.99, 1.01, len(self.lengths)) if random else 1
        order = np.argsort(self.lengths * jitter, kind="stable")
        batches = [order[start : start + size] for start in range(0, len(order), size)]
        return [batches[i] for i in random.permutation(len(batches))] if random else batches

    def tensors(self, batch: Ints) -> tuple[Tensor, Tensor]:
        lengths = self.lengths[batch]
        steps = np.arange(self.width(lengths))
        places = np.where(steps < lengths[:, None], self.starts[batch, None] + steps, -1)
        words = torch.from_numpy(self.vectors[self.rows[places]])
        return words.to(device()), torch.from_numpy(lengths).to(device())

    def width(self, lengths: Ints) -> int:
        return max(1, int(lengths.max()))


class Trainer:
    """Adam, and a running average of the weights, which is steadier than the last ones."""

    def __init__(self, name: str, log_prior: Floats, batch_size: int, seed: int) -> None:
        # The loss adds the prior, so the network's own scores are free of it.
        self.log_prior = torch.from_numpy(log_prior).to(device())
        self.network = NETWORKS[name](len(log_prior)).to(device())
        self.average = NETWORKS[name](len(log_prior)).to(device()).requires_grad_(False)
        self.optimiser = torch.optim.Adam(self.network.parameters(), 2e-3, fused=True)
        self.batch_size, self.random, self.steps = batch_size, np.random.default_rng(seed), 0

    def epoch(self, windows: Windows, periods: Ints, tell: Callable[[float], None]) -> float:
        batches = windows.batches(self.batch_size, self.random)
        total, weights = 0.0, list(self.network.parameters())
        means = list(self.average.parameters())
        for done, batch in enumerate(batches):
            if done % 20 == 0:
                tell(done / len(batches))
            truth = torch.from_numpy(periods[windows.owners[batch]]).long().to(device())
            scores = self.network(*windows.tensors(batch)) + self.log_prior
            loss = nn.functional.cross_entropy(scores, truth)
            self.optimiser.zero_grad()
            torch.autograd.backward(loss)
            nn.utils.clip_grad_norm_(weights, 1.0, foreach=True)
            self.optimiser.step()
            self.steps += 1
            for mean, now in zip(means, weights, strict=True):
                mean.lerp_(now.detach(), max(0.003, 5 / (self.steps + 4)))
            total += loss.item()
        return total / len(batches)


def arrays_of(network: nn.Module) -> Weights:
    return {name: value.cpu().numpy().copy() for name, value in network.state_dict().items()}


def restored(name: str, weights: Weights) -> nn.Module:
    network = NETWORKS[name](int(weights["period_count"][0]))
    network.load_state_dict({key: torch.tensor(weights[key]) for key in network.state_dict()})
    return network.to(device())


def scores_of(network: nn.Module, windows: Windows) -> Floats:
    """Each text's scores: the mean over its windows, which are of one length."""
    batches = windows.batches(64)
    with torch.inference_mode():
        parts = [network.eval()(*windows.tensors(batch)).cpu().numpy() for batch in batches]
    in_order = np.concatenate(parts)[np.argsort(np.concatenate(batches))]
    counts = np.bincount(windows.owners)
    means: Floats = np.add.reduceat(in_order, offsets_of(counts)[:-1]) / counts[:, None]
    return means[:, None]
