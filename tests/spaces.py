"""Generated vectors, and the paper's alignment written plainly from its text."""

import numpy as np
import scipy

from semchange_core.vectors.alignment.anchors import FirstPass
from semchange_core.vectors.alignment.panel import Panel
from semchange_core.vectors.spaces import Spaces


def rotation(rng, size):
    return np.linalg.qr(rng.standard_normal((size, size)))[0]


def drifting(words=300, size=6, periods=4, changed=10, seed=0):
    """A rotated matrix a period. The first `changed` words take a step into period 2."""
    rng = np.random.default_rng(seed)
    space, matrices = rng.standard_normal((words, size)) + 0.5, []
    for period in range(periods):
        if period == 2:
            space[:changed] = rng.standard_normal((changed, size))
        matrices.append((space + 0.15 * rng.standard_normal(space.shape)) @ rotation(rng, size))
    return matrices


def as_spaces(matrices, members=None):
    """Word i is called wi. `members` lists the rows that each period has, in its order."""
    members = members or [np.arange(len(matrix)) for matrix in matrices]
    return Spaces.of(
        [str(2000 + period) for period in range(len(matrices))],
        [f"w{number}" for number in range(len(matrices[0]))],
        members,
        [matrix[ids] for matrix, ids in zip(matrices, members, strict=True)],
    )


def first_pass(spaces):
    return FirstPass.of(Panel.of(spaces))


def paper_displacement(earlier, later, learned_on=slice(None)):
    def standardised(matrix):
        centred = matrix - matrix[learned_on].mean(axis=0)
        return centred / np.linalg.norm(centred[learned_on])

    earlier, later = standardised(earlier), standardised(later)
    turn, scale = scipy.linalg.orthogonal_procrustes(later[learned_on], earlier[learned_on])
    return np.diag(scipy.spatial.distance.cdist(earlier, scale * later @ turn, "cosine"))
