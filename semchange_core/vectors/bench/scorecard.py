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
from semchange_core.vectors.alignment.anchors import ALL_WORDS
from semchange_core.vectors.alignment.panel import Panel
from semchange_core.vectors.bench.answers import Answers
from semchange_core.vectors.bench.mu_rank import (
    averaged,
    clearly_better,
    held_out,
    interval,
    known_mean,
    relative_ranks,
)
from semchange_core.vectors.displacement import Measured
from semchange_core.vectors.options import ANCHOR_METHODS, VectorOptions
from semchange_core.vectors.spaces import Spaces


@dataclass(frozen=True)
class Scorecard:
    """`overall` is the μ-rank in the method's one ranking over all periods.

    `mu_rank` is the paper's: taken from each period to the next, and then averaged. A method that
    chooses no anchors has one row, and no k.
    """

    table: pd.DataFrame  # method, k, overall, overall_low, _high, mu_rank, low, high, spearman
    steps: pd.DataFrame  # method, k, step, mu_rank
    chosen: pd.DataFrame  # as `best_ks` gives, in the overall ranking, and beats_all_words


def score_vectors(
    spaces: Spaces,
    measured: Callable[[VectorOptions], Measured],
    answers: Answers,
    asked: VectorOptions,
    ks: Sequence[str],
    seed: int,
) -> Scorecard:
    """The papers' methods, measured by the code that ranks with them."""
    plain = asked.plain_methods
    models: list[tuple[str, str | None]] = [(method, None) for method in plain]
    if asked.anchors:
        models.append(("anchors", None))
    else:
        models += [(method, k) for method in ANCHOR_METHODS for k in ks]
    unanchored = replace(asked, anchors=(), not_anchors=(), k=VectorOptions.k)

    def scores(method: str, k: str | None) -> tuple[Floats, Floats]:
        own = unanchored if method in plain else replace(asked, k=k or asked.k)
        found = measured(replace(own, method=method))
        return found.moved, found.scores

    panel = measured(replace(unanchored, method="procrustes")).panel
    return _scorecard(panel.steps(spaces.periods), answers, models, scores, seed)


def score_context(
    spaces: Spaces,
    panel: Panel,
    answers: Answers,
    scored: Callable[[Selection], pd.DataFrame],
    seed: int,
) -> Scorecard:
    """The context measure, on the words that have vectors."""

    def scores(method: str, k: str | None) -> tuple[Floats, Floats]:
        overall = _scores_of(answers.ranked, scored(Selection()))
        if len(panel.pairs) == 1:
            return overall[None], overall
        steps = np.where(panel.present[:-1] & panel.present[1:], -np.inf, np.nan)
        for pair in np.flatnonzero(answers.truth.sought.any(axis=1)).tolist():
            earlier, later = (spaces.periods[period] for period in panel.periods[pair : pair + 2])
            try:
                table = scored(Selection((earlier, later)))
            except TooLittleTextError:
                continue  # all words tie in this step, which is chance
            steps[pair, panel.shared(pair)] = _scores_of(answers.common, table)[panel.shared(pair)]
        return steps, overall

    return _scorecard(panel.steps(spaces.periods), answers, [("context", None)], scores, seed)


def _scores_of(words: pd.Index, ranking: pd.DataFrame) -> Floats:
    """A word that the measure could not score comes last."""
    return np.asarray(ranking.set_index("word")["score"].reindex(words).fillna(-np.inf), float)


def best_ks(ranks: Floats, ks: Sequence[str], seed: int) -> pd.DataFrame:
    """Method, k (the best), mu_rank (there) and held_out (on other labels).

    From ranks by model (each anchor method at each k), pair and changed word.
    """
    rows = []
    for method, by_k in zip(ANCHOR_METHODS, np.split(ranks, 2), strict=True) if len(ranks) else ():
        scores = averaged(by_k)
        rows.append((method, ks[int(scores.argmin())], scores.min(), held_out(by_k, seed)))
    return pd.DataFrame(rows, columns=["method", "k", "mu_rank", "held_out"])


def _scorecard(
    steps: list[str],
    answers: Answers,
    models: Sequence[tuple[str, str | None]],
    scores: Callable[[str, str | None], tuple[Floats, Floats]],
    seed: int,
) -> Scorecard:
    truth, by_step, in_ranking, spearman = answers.truth, [], [], []
    for model in tracked(models, "Scoring the methods", len(models)):
        moved, whole = scores(*model)
        by_step.append(np.where(truth.sought, relative_ranks(moved, truth.places), np.nan))
        in_ranking.append(relative_ranks(whole[None], answers.changed))
        spearman.append(answers.spearman(whole))
    ranks, overall = np.array(by_step), np.array(in_ranking)
    names = pd.DataFrame(models, columns=["method", "k"], dtype="str")
    table = names.assign(overall=averaged(overall))
    table["overall_low"], table["overall_high"] = interval(overall, seed)
    table["mu_rank"] = averaged(ranks)
    table["low"], table["high"] = interval(ranks, seed)
    table["spearman"] = spearman
    each_step = names.merge(pd.DataFrame({"step": steps}), how="cross")
    each_step["mu_rank"] = known_mean(ranks).ravel()
    return Scorecard(table, each_step, _chosen(names, overall, seed))


def _chosen(models: pd.DataFrame, overall: Floats, seed: int) -> pd.DataFrame:
    is_all = (models["k"] == ALL_WORDS).to_numpy()
    swept = models["k"].notna().to_numpy() & ~is_all
    chosen = best_ks(overall[swept], models["k"][swept].tolist(), seed)
    baseline = overall[is_all.argmax(), 0]  # Procrustes, if no row has all words as anchors
    by_method = (overall[swept & (models["method"] == name), 0] for name in chosen["method"])
    return chosen.assign(beats_all_words=[clearly_better(own, baseline) for own in by_method])
