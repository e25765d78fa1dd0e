"""The neural networks' layers. Importing this file imports torch."""

from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

from semchange_core.dating.models.word_vectors import DIMENSIONS

HIDDEN = 128
FILTERS = 100


def _max_over(values: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
    """The maximum over time (the last axis) and its place, such that padding cannot change it."""
    padding = torch.arange(values.shape[2], device=values.device) >= lengths[:, None]
    peaks, places = (values - 1e4 * padding[:, None]).max(dim=2)
    return peaks, places


class PooledConvolution(torch.autograd.Function):
    """Convolution and max pooling over frozen vectors.

    Only the window at each filter's peak has a gradient. Visiting no others halves training time.
    """

    @staticmethod
    def forward(ctx: Any, filters: Tensor, words: Tensor, lengths: Tensor) -> Tensor:
        # As a picture one pixel high the batch is convolved where it lies, with no copy.
        picture, ctx.width = words[:, None].permute(0, 3, 1, 2), filters.shape[3]
        convolved = nn.functional.conv2d(picture, filters, padding=(0, ctx.width // 2))
        peaks, places = _max_over(convolved[:, :, 0], lengths)
        ctx.save_for_backward(words, places)
        return peaks

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, None, None]:
        words, places = ctx.saved_tensors
        size, length, _ = words.shape
        shifts = torch.arange(ctx.width, device=words.device) - ctx.width // 2
        steps = places.T[:, None] + shifts[:, None]  # filters × width × texts
        rows = steps.clamp(0, length - 1) + length * torch.arange(size, device=words.device)
        weights = gradient.T[:, None] * ((steps >= 0) & (steps < length))
        sums = nn.functional.embedding_bag(
            rows.flatten(0, 1),
            words.flatten(0, 1),
            mode="sum",
            per_sample_weights=weights.flatten(0, 1),
        )
        return sums.view(len(steps), 1, ctx.width, -1).permute(0, 3, 1, 2), None, None


class Convolutional(nn.Module):
    """Kim 2014, the static model."""

    def __init__(self, periods: int) -> None:
        super().__init__()
        self.filters = nn.ParameterList(
            # Laid out as the words are, so that no step has to copy them or their gradient.
            nn.Conv2d(DIMENSIONS, FILTERS, (1, width))
            .weight.detach()
            .to(memory_format=torch.channels_last)
            for width in (3, 4, 5)
        )
        self.biases = nn.Parameter(torch.zeros(3 * FILTERS))
        self.output = nn.Sequential(nn.ReLU(), nn.Dropout(0.3), nn.Linear(3 * FILTERS, periods))

    def forward(self, words: Tensor, lengths: Tensor) -> Tensor:
        convolve: Callable[..., Tensor] = PooledConvolution.apply
        pooled = [convolve(filters, words, lengths) for filters in self.filters]
        scores: Tensor = self.output(torch.cat(pooled, dim=1) + self.biases)
        return scores


class Recurrent(nn.Module):
    def __init__(self, cell: Callable[..., nn.Module], periods: int) -> None:
        super().__init__()
        self.cell = cell(DIMENSIONS, HIDDEN, batch_first=True)
        self.output = nn.Linear(HIDDEN, periods)

    def forward(self, words: Tensor, lengths: Tensor) -> Tensor:
        states = self.cell(words)[0]
        scores: Tensor = self.output(states[torch.arange(len(words)), lengths - 1])
        return scores


class RecurrentConvolutional(nn.Module):
    """Lai et al. 2015: each word beside what comes before and after it, then max pooling."""

    def __init__(self, periods: int) -> None:
        super().__init__()
        self.before = nn.RNN(DIMENSIONS, HIDDEN // 2, batch_first=True)
        self.after = nn.RNN(DIMENSIONS, HIDDEN // 2, batch_first=True)
        self.mix = nn.Linear(DIMENSIONS + HIDDEN, 2 * HIDDEN)
        self.output = nn.Sequential(nn.Tanh(), nn.Linear(2 * HIDDEN, periods))

    def forward(self, words: Tensor, lengths: Tensor) -> Tensor:
        # Each text is turned round within its own length, so that padding still comes last.
        steps = torch.arange(words.shape[1], device=words.device)
        turned = torch.arange(len(words))[:, None], (lengths[:, None] - 1 - steps) % len(steps)
        contexts = [self.before(words)[0], words, self.after(words[turned])[0][turned]]
        mixed = self.mix(torch.cat(contexts, dim=2))
        scores: Tensor = self.output(_max_over(mixed.transpose(1, 2), lengths)[0])
        return scores


NETWORKS: dict[str, Callable[[int], nn.Module]] = {
    "cnn": Convolutional,
    "rnn": partial(Recurrent, nn.RNN),
    "lstm": partial(Recurrent, nn.LSTM),
    "gru": partial(Recurrent, nn.GRU),
    "rcnn": RecurrentConvolutional,
}
