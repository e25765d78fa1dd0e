"""Experiments 1 and 2 of Tsakalidis et al. (2019, section 5)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from semchange_core.arrays import Floats, Ints
from semchange_core.errors import TooLittleTextError
from semchange_core.parallel import in_threads
from semchange_core.progress import report
from semchange_core.vectors.alignment.anchors import (
    FirstPass,
    anchor_count,
    mean_displacement,
    nested_alignments,
    steadiest,
)
from semchange_core.vectors.alignment.panel import Panel
from semchange_core.vectors.alignment.procrustes import Moments, displacements
from semchange_core.vectors.bench.mu_rank import Truth, averaged, relative_ranks
from semchange_core.vectors.bench.scorecard import best_ks
from semchange_core.vectors.displacement import choose_anchors
from semchange_core.vectors.options import ANCHOR_METHODS, VectorOptions
from semchange_core.vectors.spaces import Spaces

EVALUATION_SHARES = (10, 20, 30, 40, 50)
EXPERIMENT_KS = ("0.1%", "0.5%", "1%", "5%", "10%", "50%")
RUNS = 40
TRAINING_WORDS = "procrustes-training"  # the paper's PROCR_90


@dataclass(frozen=True)
class Curve:
    """μ-rank against k. A method without anchors has one row a share, and no k."""

    table: pd.DataFrame  # evaluation_share, method, k, mu_rank, sd (over the runs), runs
    chosen: pd.DataFrame  # method, k (the best), mu_rank (there), held_out (on other labels)
    notes: list[str]


@dataclass(frozen=True)
class Overlap:
    table: pd.DataFrame  # step, anchors, diachronic (per cent of them), distinct (so far)
    summary: str


def experiment_1(
    first: FirstPass,
    truth: Truth,
    seed: int,
    as_published: bool = False,
    runs: int = RUNS,
    shares: Sequence[int] = EVALUATION_SHARES,
    ks: Sequence[str] = EXPERIMENT_KS,
) -> Curve:
    """Align on a training set of static words, and rank the rest. Reports its curve as it goes."""
    size = len(first.panel.ids)
    crowded = [f"{share}%" for share in shares if size * share // 100 <= len(truth.places)]
    notes = [f"Too small to hold the changed words: {', '.join(crowded)}."] if crowded else []
    shares = shares[len(crowded) :]
    if not shares:
        raise TooLittleTextError(
            f"Experiment 1 hides the {len(truth.places):,} changed words among at most half of the "
            f"{size:,} common words, which leaves no room for others. Use fewer changed words."
        )
    models = _models(ks)
    totals = np.zeros((len(shares), len(models), *truth.sought.shape))
    scores: list[list[Floats]] = [[] for _ in shares]

    def table() -> pd.DataFrame:
        parts = [
            models.assign(mu_rank=np.mean(done, axis=0), sd=np.std(done, axis=0), runs=len(done))
            for done in scores
        ]
        joined = pd.concat(parts, keys=shares, names=["evaluation_share"])
        return joined.reset_index(level=0).reset_index(drop=True)

    splits = evaluation_sets(size, truth.places, shares, runs, seed)
    results = in_threads(lambda held: _split(first, truth, held, ks, as_published), splits)
    report("Experiment 1", 0.0)
    for index, ranks in enumerate(results):
        run, share = divmod(index, len(shares))
        totals[share] += ranks
        scores[share].append(averaged(ranks))
        if share == len(shares) - 1:
            label = f"Experiment 1: μ-rank against k, after {run + 1} of {runs} random splits"
            report(label, (run + 1) / runs, _so_far(np.mean(scores, axis=(0, 1)), ks))
    return Curve(table(), best_ks(totals.mean(axis=0)[2:] / runs, ks, seed), notes)


def _so_far(means: Floats, ks: Sequence[str]) -> list[dict[str, str | float]]:
    baseline, anchored = float(means[0]), means[2:].reshape(2, -1).T.tolist()
    return [
        # Padded, because a chart sorts its labels as text.
        {
            "k": f"{float(k[:-1]):4.1f}%",
            "All words": baseline,
            "Anchors": own,
            "Diachronic anchors": lasting,
        }
        for k, (own, lasting) in zip(ks, anchored, strict=True)
    ]


def evaluation_sets(
    size: int, changed: Ints, shares: Sequence[int], runs: int, seed: int
) -> Iterator[Ints]:
    """Run by run and share by share: all changed words, and static ones to fill the share."""
    random = np.random.default_rng(seed)
    static = np.setdiff1d(np.arange(size), changed)
    for _ in range(runs):
        for share in shares:
            drawn = random.choice(static, size * share // 100 - len(changed), replace=False)
            yield np.sort(np.concatenate([changed, drawn]))


def anchor_overlap(spaces: Spaces, first: FirstPass, asked: VectorOptions) -> Overlap:
    """How many of each step's own anchors are diachronic anchors too, at the same k."""
    own, lasting = (
        choose_anchors(spaces, first, replace(asked, method=method), first)
        for method in ANCHOR_METHODS
    )
    shares = np.array([100 * np.isin(places, lasting[0]).mean() for places in own])
    sizes = [len(places) for places in own]
    distinct = (
        (~pd.Series(np.concatenate(own)).duplicated()).cumsum().to_numpy()[np.cumsum(sizes) - 1]
    )
    table = pd.DataFrame(
        {
            "step": first.panel.steps(spaces.periods),
            "anchors": sizes,
            "diachronic": shares,
            "distinct": distinct,
        }
    )
    summary = (
        f"On average {shares.mean():.0f}% (deviation {shares.std():.1f}) of a step's anchors are "
        f"diachronic anchors too. The steps use {distinct[-1]:,} distinct anchors, of a possible "
        f"{sum(sizes):,}."
    )
    return Overlap(table, summary)


def _split(
    first: FirstPass, truth: Truth, held: Ints, ks: Sequence[str], as_published: bool
) -> Floats:
    """By model, pair and changed word, the ranks within one evaluation set."""
    panel, evaluated = first.panel, first.panel.narrowed(held)
    training = [Moments(first.sums[pair]) - Moments.of(evaluated, pair) for pair in panel.pairs]
    moved = np.vstack([displacements(panel, p, [training[p].align()]) for p in panel.pairs])
    baselines = np.stack([first.moved[:, held], moved[:, held]], axis=1)
    moved[:, held] = np.nan
    steady = mean_displacement(moved)
    places = np.searchsorted(held, truth.places)
    ranks = np.full((2 + 2 * len(ks), *truth.sought.shape), np.nan)
    for pair in np.flatnonzero(truth.sought.any(axis=1)).tolist():
        all_words = None if as_published else training[pair]
        anchored = _anchored(panel, evaluated, pair, (moved[pair], steady), ks, all_words)
        ranks[:, pair] = relative_ranks(np.vstack([baselines[pair], anchored]), places)
    return np.where(truth.sought, ranks, np.nan)


def _anchored(
    panel: Panel,
    evaluated: Panel,
    pair: int,
    steadiness: Sequence[Floats],
    ks: Sequence[str],
    all_words: Moments | None,
) -> Floats:
    """Displacements of the evaluated words, for each way to choose anchors and each k."""
    alignments = []
    for moved in steadiness:
        counts = [anchor_count(k, max(2, int(np.count_nonzero(~np.isnan(moved))))) for k in ks]
        order = steadiest(moved, counts[-1])
        alignments += nested_alignments(panel, pair, order, counts, all_words)
    return displacements(evaluated, pair, alignments)


def _models(ks: Sequence[str]) -> pd.DataFrame:
    rows = [(method, None) for method in ("procrustes", TRAINING_WORDS)]
    return pd.DataFrame(
        [*rows, *((method, k) for method in ANCHOR_METHODS for k in ks)], columns=["method", "k"]
    )
