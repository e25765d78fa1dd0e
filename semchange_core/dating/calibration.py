"""Probabilities and 90% ranges for texts of any length, learned from held-out groups.

A long text is scored in parts, and their mean is its evidence. Parts by one author err together,
so how far that mean can be trusted is learned from held-out runs of paragraphs of that length.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from semchange_core.arrays import Bools, Floats, Ints, offsets_of
from semchange_core.dating.chronology import Chronology
from semchange_core.dating.models.joiner import Doubt, Joiner, doubted, fit_joiner

COVERAGE = 0.9
# Long texts are calibrated on few authors, and must not hold the truth less often than short ones.
LONG_COVERAGE = 0.92
RUNS = (4, 16, 64)  # paragraphs
FEWEST_RUNS = 40


@dataclass(frozen=True)
class Level:
    """The calibration for texts of at least `parts` parts."""

    parts: int
    sharpness: float
    doubt: Doubt
    line: Floats  # the regression that places a text within a period
    spread: float  # its error
    reach: float  # the conformal share of probability on each side of the median


@dataclass(frozen=True)
class Estimates:
    probabilities: Floats
    first: Ints  # the steps at which each range starts and ends
    last: Ints
    centres: Floats  # the mean of each text's time, and its standard deviation
    spreads: Floats

    @classmethod
    def joined(cls, parts: Sequence[Estimates]) -> Estimates:
        return cls(*map(np.concatenate, zip(*(vars(one).values() for one in parts), strict=True)))

    def take(self, rows: Ints) -> Estimates:
        return Estimates(*(values[rows] for values in vars(self).values()))

    def under(self, prior: Floats | None, chronology: Chronology) -> Estimates:
        """With the periods weighed by the prior, and ranges that agree with the probabilities."""
        probabilities = self.probabilities
        if prior is not None:
            probabilities = probabilities * prior / (probabilities @ prior)[:, None]
        first, last = _least_range(probabilities, chronology)
        first, last = np.minimum(self.first, first), np.maximum(self.last, last)
        return replace(self, probabilities=probabilities, first=first, last=last)


@dataclass(frozen=True)
class Calibration:
    joiner: Joiner
    levels: list[Level]
    chronology: Chronology
    possible: Bools  # the periods that had examples

    def estimates(
        self, scores: Floats, parts: int = 1, prior: Floats | None = None, doubt: float = 0.0
    ) -> Estimates:
        """For texts whose scores are each the mean over this many parts.

        `prior` weighs the periods' probabilities; ranges are calibrated without it. `doubt` is
        the chance that the scores say nothing about these texts.
        """
        level = [level for level in self.levels if level.parts <= parts][-1]
        anywhere = doubt + (1 - doubt) * level.doubt.anywhere
        level = replace(level, doubt=replace(level.doubt, anywhere=anywhere))
        probabilities = self._probabilities(scores, level)
        shares = self._shares(scores, probabilities, level)
        # Held-out texts may show that less will do, but they say nothing of a doubted one.
        reach = max(level.reach, COVERAGE / 2) if doubt else level.reach
        inside = self._distances(shares, probabilities) <= reach
        centres = shares @ self.chronology.times
        spreads = np.sqrt(np.maximum(shares @ self.chronology.times**2 - centres**2, 0))
        found = Estimates(
            probabilities, inside.argmax(axis=1), _last_true(inside), centres, spreads
        )
        return found.under(prior, self.chronology)

    def _probabilities(self, scores: Floats, level: Level) -> Floats:
        return doubted(level.sharpness * self.joiner.logits(scores), level.doubt, self.possible)

    def _shares(self, scores: Floats, probabilities: Floats, level: Level) -> Floats:
        """The probability of every step."""
        periods, times = self.chronology.periods, self.chronology.times
        centres = _clues(scores, probabilities) @ level.line
        shape = 1 / (1 + ((times - centres[:, None]) / level.spread) ** 2 / 4) ** 3
        totals = np.add.reduceat(shape, offsets_of(np.bincount(periods))[:-1], axis=1)
        return np.asarray(shape * (probabilities / totals)[:, periods])

    def _distances(self, shares: Floats, probabilities: Floats) -> Floats:
        """The probability between each step and the median; none if every range holds the step."""
        sides = shares.cumsum(axis=1) - shares / 2 - 0.5
        first, last = _least_range(probabilities, self.chronology)
        steps = np.arange(shares.shape[1])
        held = np.where(sides < 0, steps >= first[:, None], steps <= last[:, None])
        return np.where(held, -1, np.abs(sides) - shares / 2)

    def with_level(self, level: Level, scores: Floats, times: Floats, units: int) -> Calibration:
        """Complete a level from held-out texts, of which `units` are independent."""
        every = slice(None, None, 1 + len(times) * len(self.chronology.periods) // 2_000_000)
        scores, times = scores[every], times[every]
        probabilities = self._probabilities(scores, level)
        clues = _clues(scores, probabilities)
        line = np.linalg.lstsq(clues, times)[0]
        level = replace(level, line=line, spread=max(float(np.std(clues @ line - times)), 0.1))
        distances = self._distances(self._shares(scores, probabilities, level), probabilities)
        misses = distances[np.arange(len(times)), self.chronology.steps_at(times)]
        coverage = COVERAGE if level.parts == 1 else LONG_COVERAGE
        reach = np.quantile(misses, min(1, coverage * (units + 1) / units), method="higher")
        return replace(self, levels=[*self.levels, replace(level, reach=max(float(reach), 0.0))])


def calibrated(
    scores: Floats, times: Floats, groups: Ints, chronology: Chronology, possible: Bools
) -> Calibration:
    """The calibration for single paragraphs."""
    joiner = fit_joiner(scores, times.astype(int), groups, possible)
    level = Level(1, 1.0, joiner.doubt, np.zeros(0), 1.0, 0.5)
    return Calibration(joiner, [], chronology, possible).with_level(
        level, scores, times, len(times)
    )


def with_long_texts(
    calibration: Calibration, scores: Floats, times: Floats, groups: Ints, sizes: Ints
) -> Calibration:
    """Add a level for each length of which enough groups have runs from one time."""
    order = np.lexsort((times, groups))
    sources = pd.Series(order).groupby([groups[order], times[order]])
    places = sources.cumcount().to_numpy()
    for parts in RUNS:
        runs = order[np.flatnonzero(places % parts == parts - 1)[:, None] - np.arange(parts)]
        run_times, run_groups = times[runs[:, 0]], groups[runs[:, 0]]
        periods = run_times.astype(int)
        if len(runs) < FEWEST_RUNS or len(np.unique(periods)) < 0.75 * calibration.possible.sum():
            break
        means = np.array([np.average(scores[run], axis=0, weights=sizes[run]) for run in runs])
        logits = calibration.joiner.logits(means)[:, None]
        joiner = fit_joiner(logits, periods, run_groups, calibration.possible, shared_only=True)
        sharpness = min(float(joiner.shared[0]), parts)
        level = replace(calibration.levels[0], parts=parts, sharpness=sharpness, doubt=joiner.doubt)
        calibration = calibration.with_level(level, means, run_times, len(np.unique(run_groups)))
    return calibration


def trend(values: Floats) -> Floats:
    """How much values rise from the first period to the last, along the last axis."""
    places = np.linspace(-0.5, 0.5, values.shape[-1])
    return np.asarray(values @ places / (places @ places))


def _least_range(probabilities: Floats, chronology: Chronology) -> tuple[Ints, Ints]:
    """The latest step at which a range may start, and the earliest at which it may end.

    It must reach the likeliest period, and any that is too likely to lie outside it. The first
    period reads “or earlier” and the last “or later”, so there it must be open as well.
    """
    likeliest, periods = probabilities.argmax(axis=1), chronology.periods
    needed = probabilities > 1 - COVERAGE
    needed[np.arange(len(needed)), likeliest] = True
    first = np.searchsorted(periods, needed.argmax(axis=1), "right") - 1
    last = np.searchsorted(periods, _last_true(needed))
    return (
        np.where(likeliest == 0, 0, first),
        np.where(likeliest == periods[-1], len(periods) - 1, last),
    )


def _clues(scores: Floats, probabilities: Floats) -> Floats:
    expected = probabilities @ np.arange(probabilities.shape[1])
    return np.column_stack([trend(scores), expected, np.ones(len(scores))])


def _last_true(flags: Bools) -> Ints:
    return np.asarray(flags.shape[1] - 1 - flags[:, ::-1].argmax(axis=1))
