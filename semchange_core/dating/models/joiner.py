"""From a model's scores to probabilities that can be believed.

A logistic regression on held-out scores. Each member has one weight for all periods; weights for
single periods are let in only as far as there are independent groups to learn them from. Some
authors write like the period next to theirs, and some like any other, however clear the scores.
A share of each answer is set aside for both; without that, those few would flatten every answer.
"""

from dataclasses import dataclass

import numpy as np
import scipy

from semchange_core.arrays import Bools, Floats, Ints

MOST_SCORES = 120_000  # examples × periods; so few weights need no more
MOST_PERIODS = 12  # beyond this a period gets a bias, but no weights of its own
STIFFNESS = 10_000
RESTRAINT = 1


@dataclass(frozen=True)
class Doubt:
    anywhere: float
    next_door: float

    def mixing(self, possible: Bools) -> Floats:
        """How each period's probability is shared out."""
        even, beside, same = _destinations(possible)
        near = self.next_door * beside + (1 - self.next_door) * same
        return self.anywhere * even + (1 - self.anywhere) * near


@dataclass(frozen=True)
class Joiner:
    shared: Floats  # a weight for each member
    slopes: Floats  # members and periods × periods
    biases: Floats
    doubt: Doubt

    def logits(self, scores: Floats) -> Floats:
        centred = _centred(scores)
        return np.asarray(self.shared @ centred + _own_inputs(centred) @ self.slopes + self.biases)


def doubted(logits: Floats, doubt: Doubt, possible: Bools) -> Floats:
    sharp = scipy.special.softmax(np.where(possible, logits, -np.inf), axis=1)
    return np.asarray(sharp @ doubt.mixing(possible))


def fit_joiner(
    scores: Floats, periods: Ints, groups: Ints, possible: Bools, shared_only: bool = False
) -> Joiner:
    """Every period weighs the same, so the probabilities are those of an equal prior."""
    group_count = len(np.unique(groups))
    rows = np.random.default_rng(0).permutation(len(periods))[: MOST_SCORES // len(possible)]
    centred, periods = _centred(scores[rows].astype(float)), periods[rows]
    scales = centred.std(axis=(0, 2)) + 1e-9
    own = _own_inputs(centred / scales[:, None])
    means = own.mean(axis=0)
    inputs = np.column_stack([own - means, np.ones(len(own))]) * (not shared_only)
    doubt, shared, matrix = _minimise(
        centred / scales[:, None], inputs, periods, group_count, possible
    )
    slopes = matrix[:-1] / np.repeat(scales, own.shape[1] // len(scales))[:, None]
    return Joiner(shared / scales, slopes, matrix[-1] - means @ matrix[:-1], doubt)


def _minimise(
    members: Floats, inputs: Floats, periods: Ints, group_count: int, possible: Bools
) -> tuple[Doubt, Floats, Floats]:
    size, member_count, period_count = members.shape
    # Periods run down and examples across, which makes the sums over periods quick.
    flat = np.ascontiguousarray(members.transpose(1, 2, 0)).reshape(member_count, -1)
    weights = 1 / np.bincount(periods)[periods]
    weights /= weights.sum()
    even, beside, same = (np.take(table, periods, axis=1) for table in _destinations(possible))
    barred = np.where(possible, 0, -np.inf)[:, None]
    stiffness = STIFFNESS / group_count**2 + 1 / size
    # The first member is the one to fall back on, so it is held back least.
    restraint = np.where(np.arange(member_count) > 0, RESTRAINT / group_count, 0.1 / size)
    # The search would crawl unless all its steps had effects of a like size.
    doubt_unit, matrix_unit = 0.1, 1 / np.sqrt(1 + 10 * stiffness)

    def unpacked(point: Floats) -> tuple[Doubt, Floats, Floats]:
        doubts, shared, matrix = np.split(point, [2, 2 + member_count])
        doubt = Doubt(*(doubt_unit * doubts).tolist())
        return doubt, shared, matrix_unit * matrix.reshape(-1, period_count)

    def loss(point: Floats) -> tuple[float, Floats]:
        doubt, shared, matrix = unpacked(point)
        logits = (shared @ flat).reshape(period_count, size) + matrix.T @ inputs.T + barred
        sharp = scipy.special.softmax(logits, axis=0)
        ways = sharp * np.take(doubt.mixing(possible), periods, axis=1)
        likelihood = ways.sum(axis=0)
        errors = weights * (sharp - ways / likelihood)
        to_even, to_beside, to_same = (
            np.einsum("pn,pn->n", sharp, table) @ (weights / likelihood)
            for table in (even, beside, same)
        )
        to_near = doubt.next_door * to_beside + (1 - doubt.next_door) * to_same
        gradient = [
            doubt_unit
            * np.array([to_near - to_even, (1 - doubt.anywhere) * (to_same - to_beside)]),
            flat @ errors.ravel() + restraint * shared,
            matrix_unit * ((errors @ inputs).T + stiffness * matrix).ravel(),
        ]
        penalty = stiffness * (matrix**2).sum() + restraint @ shared**2
        return penalty / 2 - weights @ np.log(likelihood), np.concatenate(gradient)

    start = np.zeros(2 + member_count + inputs.shape[1] * period_count)
    start[:3] = 0.3 / doubt_unit, 0.1 / doubt_unit, 2
    # With n groups, one in n + 1 may be unlike all that were seen.
    bounds = [(1 / (group_count + 1) / doubt_unit, 0.99 / doubt_unit), (0, 0.5 / doubt_unit)]
    bounds += [(0.01, np.inf), *[(0, np.inf)] * (member_count - 1)]
    bounds += [(-np.inf, np.inf)] * (len(start) - len(bounds))
    options = {"maxiter": 100, "ftol": 1e-6}
    found = scipy.optimize.minimize(
        loss, start, jac=True, method="L-BFGS-B", bounds=bounds, options=options
    )
    return unpacked(found.x)


def _destinations(possible: Bools) -> tuple[Floats, Floats, Floats]:
    """Tables that send a period's probability to all periods, to its neighbours, and to itself."""
    same, places = np.eye(len(possible)), np.flatnonzero(possible)
    padded = np.pad(places, 1, "edge")
    beside = same.copy()
    beside[places] = (same[padded[:-2]] + same[padded[2:]]) / 2
    return np.ones_like(same) * possible / len(places), beside, same


def _centred(scores: Floats) -> Floats:
    return np.asarray(scores - scores.mean(axis=2, keepdims=True))


def _own_inputs(centred: Floats) -> Floats:
    flat = centred.reshape(len(centred), -1)
    return flat if centred.shape[2] <= MOST_PERIODS else flat[:, :0]
