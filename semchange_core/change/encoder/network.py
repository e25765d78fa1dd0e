"""The networks that turn passages into a vector for each use. Training and reading share them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from semchange_core.arrays import Ints

LAYERS = 8
ADAPTED_LAYERS = 4
DIMENSIONS = 384
_ADAPTED_MAPS = (
    "attention.self.query",
    "attention.self.key",
    "attention.self.value",
    "attention.output.dense",
    "intermediate.dense",
    "output.dense",
)


@dataclass(frozen=True)
class Pieces:
    """A batch of passages as a tokenizer cuts them, and which pieces spell which use."""

    ids: Tensor  # passages × pieces, padded on the right
    real: Tensor  # false for padding
    wanted: Tensor  # true for the pieces that spell a use
    pooling: Tensor  # uses × wanted pieces; a row takes the mean of its use's pieces

    @classmethod
    def of(cls, tokenizer: Any, texts: Sequence[str], spans: Sequence[Ints]) -> Pieces:
        """`spans` has, for each text, a row of first and end character for each of its uses."""
        cut = tokenizer(
            list(texts),
            padding=True,
            padding_side="right",
            truncation=True,
            return_offsets_mapping=True,
            return_attention_mask=True,
            return_tensors="np",
        )
        passage = np.repeat(np.arange(len(texts)), [len(rows) for rows in spans])
        first, end = np.concatenate(spans).T[:, :, None]
        offsets = cut["offset_mapping"][passage]
        use, piece = np.nonzero((offsets[..., 1] > first) & (offsets[..., 0] < end))
        wanted = np.zeros(cut["input_ids"].shape, bool)
        wanted[passage[use], piece] = True
        column = wanted.cumsum().reshape(wanted.shape) - 1
        pooling = np.zeros((len(passage), wanted.sum()), np.float32)
        pooling[use, column[passage[use], piece]] = 1 / np.bincount(use)[use]
        arrays = cut["input_ids"], cut["attention_mask"].astype(bool), wanted, pooling
        return cls(*map(torch.from_numpy, arrays))

    def to(self, device: torch.device) -> Pieces:
        tensors = self.ids, self.real, self.wanted, self.pooling
        return Pieces(*(tensor.to(device) for tensor in tensors))


class PlainNetwork(nn.Module):
    """Any encoder, as it is."""

    def __init__(self, base: Any) -> None:
        super().__init__()
        self.base = base

    def forward(self, pieces: Pieces) -> Tensor:
        states = self.base(input_ids=pieces.ids, attention_mask=pieces.real.long())[0]
        pooled: Tensor = pieces.pooling @ states[pieces.wanted].float()
        return pooled


class SenseNetwork(nn.Module):
    """The lower layers of XLM-R, and a map into the space of senses."""

    mean: Tensor
    deviation: Tensor

    def __init__(self, base: Any) -> None:
        super().__init__()
        self.base = base
        width = base.config.hidden_size
        self.register_buffer("mean", torch.zeros(width))
        self.register_buffer("deviation", torch.ones(width))
        self.to_senses = nn.Linear(width, DIMENSIONS)

    def forward(self, pieces: Pieces) -> Tensor:
        standard = (self.pooled(pieces) - self.mean) / self.deviation
        return functional.normalize(self.to_senses(standard), dim=1)

    def pooled(self, pieces: Pieces) -> Tensor:
        """The base model's own result, without its arithmetic on padding and unwanted pieces."""
        states = self.base.embeddings(input_ids=pieces.ids)[pieces.real]
        *lower, top = self.base.encoder.layer
        for layer in lower:
            states = _through(layer, states, pieces.real, pieces.real)
        return pieces.pooling @ _through(top, states, pieces.real, pieces.wanted).float()

    def adapted_maps(self) -> Iterator[str]:
        layers = len(self.base.encoder.layer)
        for layer in range(max(0, layers - ADAPTED_LAYERS), layers):
            yield from (f"base.encoder.layer.{layer}.{name}" for name in _ADAPTED_MAPS)

    @torch.no_grad()
    def merge(self, learned: dict[str, Tensor]) -> None:
        """Take on what training learned. Each adapter is added into the map that it adapts."""
        learned = {name: weights.float() for name, weights in learned.items()}
        for name in self.adapted_maps():
            change = learned[f"{name}.up"] @ learned[f"{name}.down"]
            self.get_parameter(f"{name}.weight").add_(change)
        for name in ("mean", "deviation", "to_senses.weight", "to_senses.bias"):
            self.state_dict()[name].copy_(learned[name])


def _through(layer: Any, states: Tensor, real: Tensor, kept: Tensor) -> Tensor:
    """One layer over states that have a row for each real piece, with rows for the kept ones."""
    attention = layer.attention.self

    def by_head(rows: Tensor, where: Tensor) -> Tensor:
        padded = rows.new_zeros(*where.shape, rows.shape[1])
        padded[where] = rows
        return padded.view(*where.shape, attention.num_attention_heads, -1).transpose(1, 2)

    asking = states if kept is real else states[kept[real]]
    heard = functional.scaled_dot_product_attention(
        by_head(attention.query(asking), kept),
        by_head(attention.key(states), real),
        by_head(attention.value(states), real),
        attn_mask=real[:, None, None, :],
    )
    attended = layer.attention.output(heard.transpose(1, 2)[kept].flatten(1), asking)
    result: Tensor = layer.output(layer.intermediate(attended), attended)
    return result
