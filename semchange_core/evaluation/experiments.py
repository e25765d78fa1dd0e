"""Experiments 1 and 2 of Tsakalidis et al. (2019, section 5), and μ-rank against k."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from semchange_core.alignment.anchors import (
    FirstPass,
    anchor_count,
    mean_displacement,
    nested_alignments,
    steadiest,
)
from semchange_core.alignment.panel import Panel
from semchange_core.alignment.procrustes import Moments, displacements
from semchange_core.arrays import Floats, Ints
from semchange_core.change.displacement import ANCHOR_METHODS
from semchange_core.errors import TooLittleTextError
from semchange_core.evaluation.mu_rank import Truth, averaged, held_out, interval, known_mean
from semchange_core.parallel import in_threads
from semchange_core.progress import report

EVALUATION_SHARES = (10, 20, 30, 40, 50)
EXPERIMENT_KS = ("0.1%", "0.5%", "1%", "5%", "10%", "50%")
RUNS = 40
TRAINING_WORDS = "procrustes-training"  # the paper's PROCR_90


@dataclass(frozen=True)
class Curve:
    """μ-rank against k. A method without anchors has one row, and no k."""

    table: pd.DataFrame  # method, k, mu_rank, and more
    chosen: pd.DataFrame  # method, k (the best), mu_rank (there), held_out (on other labels)


def sweep(
    first: FirstPass,
    truth: Truth,
    ks: Sequence[str],
    seed: int,
    as_published: bool = False,
    barred: Ints | None = None,
) -> Curve:
    """All words are aligned and ranked, at each k in rising order."""
    ranks = _all_words(first, truth, ks, as_published, barred)
    table = _models(["procrustes"], ks).assign(mu_rank=averaged(ranks))
    table["low"], table["high"] = interval(ranks, seed)
    return Curve(table, _chosen(ranks[1:], ks, seed))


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
    shares = [share for share in shares if size * share // 100 > len(truth.places)]
    if not shares:
        raise TooLittleTextError(
            f"Experiment 1 hides the {len(truth.places):,} changed words among at most half of the "
            f"{size:,} common words, which leaves no room for others. Use fewer changed words."
        )
    models = _models(["procrustes", TRAINING_WORDS], ks)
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
            so_far = table().astype(object)
            curve = so_far.where(so_far.notna(), None).to_dict("records")
            report(f"Experiment 1: {run + 1} of {runs} random splits", (run + 1) / runs, curve)
    return Curve(table(), _chosen(totals.mean(axis=0)[2:] / runs, ks, seed))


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


def experiment_2(first: FirstPass, truth: Truth, k: str, as_published: bool = False) -> Floats:
    """By method (all words, anchors, diachronic anchors) and pair, the μ-rank at one k."""
    return known_mean(_all_words(first, truth, [k], as_published))


def anchor_overlap(anchors: Sequence[Ints], diachronic: Ints) -> tuple[Floats, int]:
    """By pair, the per cent of its anchors that are diachronic; and how many anchors differ."""
    shares = np.array([100 * np.isin(own, diachronic).mean() for own in anchors])
    return shares, len(np.unique(np.concatenate(anchors)))


def _all_words(
    first: FirstPass,
    truth: Truth,
    ks: Sequence[str],
    as_published: bool,
    barred: Ints | None = None,
) -> Floats:
    panel, moved = first.panel, first.moved.copy()
    if barred is not None:
        moved[:, barred] = np.nan
    steady = mean_displacement(moved)

    def ranks(pair: int) -> Floats:
        all_words = None if as_published else Moments(first.sums[pair])
        anchored = _anchored(panel, panel, pair, (moved[pair], steady), ks, all_words)
        return truth.ranks(np.vstack([first.moved[pair], anchored]), pair)

    return np.stack(list(in_threads(ranks, panel.pairs)), axis=1)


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
        ranks[:, pair] = truth.ranks(np.vstack([baselines[pair], anchored]), pair, places)
    return ranks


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
        counts = [anchor_count(k, max(2, np.count_nonzero(~np.isnan(moved)))) for k in ks]
        order = steadiest(moved, counts[-1])
        alignments += nested_alignments(panel, pair, order, counts, all_words)
    return displacements(evaluated, pair, alignments)


def _models(baselines: Sequence[str], ks: Sequence[str]) -> pd.DataFrame:
    rows = [(method, None) for method in baselines]
    return pd.DataFrame(
        [*rows, *((method, k) for method in ANCHOR_METHODS for k in ks)], columns=["method", "k"]
    )


def _chosen(ranks: Floats, ks: Sequence[str], seed: int) -> pd.DataFrame:
    rows = []
    for method, by_k in zip(ANCHOR_METHODS, np.split(ranks, 2), strict=True):
        scores = averaged(by_k)
        rows.append((method, ks[scores.argmin()], scores.min(), held_out(by_k, seed)))
    return pd.DataFrame(rows, columns=["method", "k", "mu_rank", "held_out"])
