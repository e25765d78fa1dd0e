"""Generalised Procrustes (Gower 1975): all periods turned into one space at once."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from semchange_core.arrays import Bools, Floats, Ints, unit_rows
from semchange_core.vectors.alignment.panel import Panel
from semchange_core.vectors.alignment.procrustes import anchored_rotation, best_rotation

_ROUNDS = 20
_ANCHORED_ROUNDS = 2  # they start from where all words put the periods
_SETTLED = 3e-4  # the consensus moves by less than this share of its size


@dataclass(frozen=True, eq=False)
class Frame:
    """In the shared space, a vector of layer t is (vector - centres[t]) @ rotations[t]."""

    periods: Ints
    centres: Floats
    rotations: Floats

    @classmethod
    def unturned(cls, panel: Panel) -> Frame:
        """For continuous vectors, which share a space already."""
        layers, size = panel.means.shape
        rotations = np.tile(np.eye(size, dtype=np.float32), (layers, 1, 1))
        return cls(panel.periods, panel.means, rotations)

    def directions(self, vectors: Floats, present: Bools) -> Floats:
        """Vectors by layer and word, as unit vectors in the shared space; zero where absent."""
        turned = (vectors - self.centres[:, None]) @ self.rotations
        lengths = np.sqrt(np.einsum("tij,tij->ti", turned, turned))
        turned *= (present / np.where(lengths > 0, lengths, 1))[..., None]
        return np.asarray(turned)

    def displacements(self, panel: Panel) -> Floats:
        """By pair and place, the cosine distance in this space; NaN where a word is absent."""
        turns = self.rotations[1:] @ self.rotations[:-1].transpose(0, 2, 1)
        products = np.einsum("tij,tij->ti", panel.vectors[:-1], panel.vectors[1:] @ turns)
        lengths = np.sqrt(panel.squares[:-1] * panel.squares[1:])
        return np.asarray(1 - products / np.where(lengths > 0, lengths, np.nan))


def align_all(panel: Panel) -> Frame:
    """Turn each period towards the mean of the others, until that mean stays where it is.

    No period is the reference, so their order does not matter.
    """
    blocks, shares = unit_rows(panel.vectors), _shares(panel)
    rotations = np.zeros((len(blocks), *(blocks.shape[2],) * 2), np.float32)
    rotations[0], total = np.eye(blocks.shape[2]), blocks[0].copy()
    for done in range(_ROUNDS):
        earlier = total.copy()
        # In the first round, each period joins those before it.
        for layer in range(0 if done else 1, len(blocks)):
            total -= blocks[layer] @ rotations[layer]
            rotations[layer] = best_rotation(blocks[layer].T @ (total * shares))
            total += blocks[layer] @ rotations[layer]
        if np.linalg.norm(total - earlier) < _SETTLED * np.linalg.norm(total):
            break
    # Any common turn fits as well; this one leaves the last period as it is.
    return Frame(panel.periods, panel.means, rotations @ rotations[-1].T)


@dataclass(frozen=True, eq=False)
class Consensus:
    """Where all words put the periods. No k changes this, so it is computed once."""

    frame: Frame
    pulls: Floats  # by layer, its covariance with the other layers

    @classmethod
    def of(cls, panel: Panel) -> Consensus:
        frame, blocks, shares = align_all(panel), unit_rows(panel.vectors), _shares(panel)
        turned = blocks @ frame.rotations
        total = turned.sum(axis=0)
        pulls = [one.T @ ((total - own) * shares) for one, own in zip(blocks, turned, strict=True)]
        return cls(frame, np.array(pulls))

    def on_anchors(self, panel: Panel, anchors: Sequence[Ints]) -> Frame:
        """Turn each period again, to fit the others on the anchors of the steps that it is in."""
        places = np.unique(np.concatenate(anchors))
        chosen, rotations = panel.narrowed(places), self.frame.rotations.copy()
        blocks, shares = unit_rows(chosen.vectors), _shares(chosen)
        turned = blocks @ rotations
        total = turned.sum(axis=0)
        for layer in [*range(len(blocks))] * _ANCHORED_ROUNDS:
            own = np.isin(places, np.concatenate(anchors[max(layer - 1, 0) : layer + 1]))
            total -= turned[layer]
            pull = blocks[layer].T @ (total * (shares * own[:, None]))
            rotations[layer] = anchored_rotation(pull, int(own.sum()), self.pulls[layer])
            turned[layer] = blocks[layer] @ rotations[layer]
            total += turned[layer]
        return replace(self.frame, rotations=rotations @ rotations[-1].T)


def _shares(panel: Panel) -> Floats:
    """By place, one over the number of layers that have the word."""
    return np.asarray(1 / panel.present.sum(axis=0, dtype=np.float32)[:, None])
