"""Generalised Procrustes (Gower 1975): all periods turned into one space at once."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from semchange_core.arrays import Bools, Floats, Ints, unit_rows
from semchange_core.parallel import in_threads
from semchange_core.vectors.alignment.panel import Panel
from semchange_core.vectors.alignment.procrustes import best_rotation, centre_trust

_ROUNDS = 50
_SETTLED = 1e-4  # the consensus moves by less than this share of its size


@dataclass(frozen=True, eq=False)
class Frame:
    """In the shared space, a vector of layer t is (vector - centres[t]) @ rotations[t]."""

    periods: Ints
    centres: Floats
    rotations: Floats

    @classmethod
    def as_trained(cls, panel: Panel) -> Frame:
        """For continuous vectors, which share a space already."""
        layers, size = panel.means.shape
        rotations = np.tile(np.eye(size, dtype=np.float32), (layers, 1, 1))
        return cls(panel.periods, np.zeros_like(panel.means), rotations)

    def directions(self, vectors: Floats, present: Bools) -> Floats:
        """Vectors by layer and word, as unit vectors in the shared space; zero where absent."""
        turned = unit_rows((vectors - self.centres[:, None]) @ self.rotations)
        turned[~present] = 0
        return turned


def align_all(panel: Panel, anchors: Ints | None = None) -> Frame:
    """Turn every period towards the mean of all, until that mean stays where it is.

    No period is the reference, so their order does not matter. With anchors, all words count a
    little too, as they do for a pair.
    """
    sets = [_Shapes.of(panel)]
    if anchors is not None:
        sets.insert(0, _Shapes.of(panel.narrowed(anchors)))
    # A start that does not depend on the order: the period with the most to align to.
    start = np.argmax([np.linalg.norm(block.T @ block) for block in sets[-1].blocks])
    targets = [shapes.blocks[start] for shapes in sets]

    def turn(layer: int) -> tuple[Floats, list[Floats]]:
        blocks = [shapes.blocks[layer] for shapes in sets]
        pulls = [(b.T @ t).astype(np.float64) for b, t in zip(blocks, targets, strict=True)]
        rotation = best_rotation(*pulls).astype(np.float32)
        return rotation, [block @ rotation for block in blocks]

    rotations = np.empty((len(panel.periods), *(panel.means.shape[1],) * 2), np.float32)
    for _ in range(_ROUNDS):
        means = [np.zeros_like(target) for target in targets]
        for layer, (rotation, turned) in enumerate(in_threads(turn, range(len(rotations)))):
            rotations[layer] = rotation
            for mean, block, shapes in zip(means, turned, sets, strict=True):
                mean += block * shapes.shares
        step = np.linalg.norm(means[-1] - targets[-1]) / (np.linalg.norm(means[-1]) + 1e-30)
        targets = means
        if step < _SETTLED:
            break
    centres = centre_trust(*sets[0].blocks.shape[1:]) * sets[0].centres
    # Any common turn fits as well; this one leaves the last period as it is.
    return Frame(panel.periods, panel.means + centres, rotations @ rotations[-1].T)


@dataclass(frozen=True)
class _Shapes:
    blocks: Floats  # by layer: centred, with rows of mean square length one
    centres: Floats
    shares: Floats  # by word, one over the number of layers that have it

    @classmethod
    def of(cls, panel: Panel) -> _Shapes:
        counts = np.maximum(panel.present.sum(axis=1, dtype=np.float32), 1)
        centres = (panel.vectors.sum(axis=1, dtype=np.float64) / counts[:, None]).astype(np.float32)
        blocks = panel.vectors - centres[:, None]
        blocks[~panel.present] = 0
        for block, count in zip(blocks, counts, strict=True):
            block *= np.sqrt(count) / max(float(np.linalg.norm(block)), 1e-15)
        return cls(blocks, centres, 1 / panel.present.sum(axis=0, dtype=np.float32)[:, None])
