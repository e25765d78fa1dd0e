"""Aligning on the words that moved least (Tsakalidis et al. 2019, section 3.2)."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import regex

from semchange_core.arrays import Floats, Ints
from semchange_core.errors import SettingError
from semchange_core.parallel import in_threads
from semchange_core.vectors.alignment.generalised import Consensus
from semchange_core.vectors.alignment.panel import Panel
from semchange_core.vectors.alignment.procrustes import Alignment, Moments, displacements, uncentred

FEWEST_ANCHORS = 2  # centring one word on itself leaves nothing to rotate
K_STEPS = ("0.1%", "0.2%", "0.5%", "1%", "2%", "5%", "10%", "20%", "50%")
ALL_WORDS = "100%"  # what a k must beat


@dataclass(frozen=True, eq=False)
class FirstPass:
    """Every pair aligned on all its words. No k changes this, so it is computed once."""

    panel: Panel
    sums: Floats  # by pair, the `Moments` of all words
    moved: Floats  # by pair and place, the displacement
    consensus: Consensus | None  # of three periods or more

    @classmethod
    def of(cls, panel: Panel) -> FirstPass:
        def align(pair: int) -> tuple[Floats, Floats]:
            moments = Moments.of(panel, pair)
            return moments.sums, displacements(panel, pair, [moments.align()])[0]

        sums, moved = zip(*in_threads(align, panel.pairs), strict=True)
        consensus = Consensus.of(panel) if len(panel.periods) > 2 else None
        return cls(panel, np.array(sums), np.array(moved), consensus)

    def realigned(self, anchors: Sequence[Ints], as_published: bool = False) -> Floats:
        """By pair and place, the displacement after aligning each pair on its anchors."""

        def align(pair: int) -> Floats:
            chosen, all_words = (
                Moments.of(self.panel, pair, anchors[pair]),
                Moments(self.sums[pair]),
            )
            if as_published:
                alignment = chosen.align()
            elif len(self.panel.periods) == 2:
                alignment = uncentred(self.panel, chosen, all_words)
            else:
                alignment = chosen.align(all_words)
            return np.asarray(displacements(self.panel, pair, [alignment])[0])

        return np.array(list(in_threads(align, self.panel.pairs)))


def nested_alignments(
    panel: Panel, pair: int, order: Ints, counts: Sequence[int], all_words: Moments | None
) -> list[Alignment]:
    """An alignment on the first words of `order` for each count. Counts must not fall."""
    moments, used, alignments = Moments.of(panel, pair, order[:0]), 0, []
    for count in counts:
        moments += Moments.of(panel, pair, order[used:count])
        alignments.append(moments.align(all_words))
        used = count
    return alignments


def steadiest(moved: Floats, count: int) -> Ints:
    """The places of the words that moved least, steadiest first. NaN is never chosen."""
    count = min(count, int(np.count_nonzero(~np.isnan(moved))))
    chosen = np.sort(np.argpartition(moved, count - 1)[:count])
    return chosen[np.argsort(moved[chosen], kind="stable")]


def mean_displacement(moved: Floats) -> Floats:
    """Each word's mean over the pairs; NaN for a word that no pair has.

    Some pairs lie further apart than others for every word, so a word that some pairs lack is
    measured against the pairs that have it.
    """
    known = ~np.isnan(moved)
    if known.all():
        return np.asarray(moved.mean(axis=0, dtype=np.float64))
    used = known.any(axis=1)
    moved, known = moved[used], known[used]
    levels = np.nanmean(moved, axis=1, keepdims=True, dtype=np.float64)
    pairs = np.where(known.any(axis=0), known.sum(axis=0), np.nan)
    means = np.nansum(moved - levels, axis=0) / pairs + levels.sum() / max(len(moved), 1)
    return np.asarray(np.maximum(means, 0))


def anchor_count(k: str | int, words: int) -> int:
    """The number of anchors that k stands for. A share is rounded down, as in the paper."""
    typed = str(k).strip()
    if share := regex.fullmatch(r"([0-9]{1,9}(?:\.[0-9]{0,9})?|\.[0-9]{1,9}) ?%", typed):
        if 0 < Fraction(share[1]) <= 100 and words >= FEWEST_ANCHORS:
            return max(FEWEST_ANCHORS, math.floor(Fraction(share[1]) * words / 100))
    elif regex.fullmatch(r"[0-9]{1,12}", typed) and FEWEST_ANCHORS <= int(typed) <= words:
        return int(typed)
    raise SettingError(
        f"k is “{typed}”, which is out of range: {words:,} words can be anchors here. Give a "
        f"count from {FEWEST_ANCHORS} to {words:,}, or a share above 0% and up to 100%, such as 1%."
    )
