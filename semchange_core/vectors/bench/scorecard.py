"""Every method's μ-rank on the same words, at every k."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from semchange_core.arrays import Floats
from semchange_core.corpus.selection import Selection
from semchange_core.errors import TooLittleTextError
from semchange_core.progress import tracked
from semchange_core.vectors.alignment.anchors import FirstPass, mean_displacement
from semchange_core.vectors.alignment.panel import Panel
from semchange_core.vectors.bench.answers import Answers
from semchange_core.vectors.bench.mu_rank import (
    averaged,
    held_out,
    interval,
    known_mean,
    relative_ranks,
)
from semchange_core.vectors.displacement import measure
from semchange_core.vectors.options import ANCHOR_METHODS, VectorOptions
from semchange_core.vectors.spaces import Spaces


@dataclass(frozen=True)
class Scorecard:
    """`mu_rank` is the paper's: taken from each period to the next, and then averaged.

    `overall` is the μ-rank in the method's one ranking over all periods. A method that chooses
    no anchors has one row, and no k.
    """

    table: pd.DataFrame  # method, k, mu_rank, low, high, overall, overall_low, _high, spearman
    steps: pd.DataFrame  # method, k, step, mu_rank
    chosen: pd.DataFrame  # method, k (the best), mu_rank (there), held_out (on other labels)
    words: int
    changed: int
    missing: list[str]


def score_vectors(
    spaces: Spaces,
    first: FirstPass,
    answers: Answers,
    asked: VectorOptions,
    ks: Sequence[str],
    seed: int,
) -> Scorecard:
    """The papers' methods, measured by the code that ranks with them."""
    plain = ["procrustes", *["continuous"] * (asked.protocol == "continuous")]
    models: list[tuple[str, str | None]] = [(method, None) for method in plain]
    if asked.anchors:
        models.append(("anchors", None))
    else:
        models += [(method, k) for method in ANCHOR_METHODS for k in ks]

    def scores(method: str, k: str | None) -> tuple[Floats, Floats]:
        model = (
            VectorOptions(method) if method in plain else replace(asked, method=method, k=k or "")
        )
        moved = measure(spaces, first, model, first).moved
        return moved, mean_displacement(moved)

    return _scorecard(spaces, first.panel, answers, models, scores, seed)


def score_context(
    spaces: Spaces,
    panel: Panel,
    answers: Answers,
    scored: Callable[[Selection], pd.DataFrame],
    seed: int,
) -> Scorecard:
    """The context measure, on the words that have vectors."""

    def scores(method: str, k: str | None) -> tuple[Floats, Floats]:
        overall = answers.scores_in(scored(Selection()))
        if len(panel.pairs) == 1:
            return overall[None], overall
        steps = np.where(panel.present[:-1] & panel.present[1:], -np.inf, np.nan)
        for pair in np.flatnonzero(answers.truth.sought.any(axis=1)).tolist():
            earlier, later = (spaces.periods[period] for period in panel.periods[pair : pair + 2])
            try:
                table = scored(Selection((earlier, later)))
            except TooLittleTextError:
                continue  # all words tie in this step, which is chance
            steps[pair, panel.shared(pair)] = answers.scores_in(table)[panel.shared(pair)]
        return steps, overall

    return _scorecard(spaces, panel, answers, [("context", None)], scores, seed)


def best_ks(ranks: Floats, ks: Sequence[str], seed: int) -> pd.DataFrame:
    """From ranks by model (each anchor method at each k), pair and changed word."""
    rows = []
    for method, by_k in zip(ANCHOR_METHODS, np.split(ranks, 2), strict=True) if len(ranks) else ():
        scores = averaged(by_k)
        rows.append((method, ks[int(scores.argmin())], scores.min(), held_out(by_k, seed)))
    return pd.DataFrame(rows, columns=["method", "k", "mu_rank", "held_out"])


def _scorecard(
    spaces: Spaces,
    panel: Panel,
    answers: Answers,
    models: Sequence[tuple[str, str | None]],
    scores: Callable[[str, str | None], tuple[Floats, Floats]],
    seed: int,
) -> Scorecard:
    truth, by_step, overall, spearman = answers.truth, [], [], []
    for model in tracked(models, "Scoring the methods", len(models)):
        moved, whole = scores(*model)
        by_step.append(np.where(truth.sought, relative_ranks(moved, truth.places), np.nan))
        overall.append(relative_ranks(whole[None], truth.places))
        spearman.append(answers.spearman(whole))
    ranks, names = np.array(by_step), pd.DataFrame(models, columns=["method", "k"], dtype="str")
    table = names.assign(mu_rank=averaged(ranks))
    table["low"], table["high"] = interval(ranks, seed)
    table["overall"] = averaged(np.array(overall))
    table["overall_low"], table["overall_high"] = interval(np.array(overall), seed)
    table["spearman"] = spearman
    steps = names.merge(pd.DataFrame({"step": panel.steps(spaces.periods)}), how="cross")
    steps["mu_rank"] = known_mean(ranks).ravel()
    swept = names["k"].notna().to_numpy()
    chosen = best_ks(ranks[swept], names["k"][swept].tolist(), seed)
    return Scorecard(table, steps, chosen, len(panel.ids), len(truth.places), answers.missing)
