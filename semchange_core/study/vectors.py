"""The build stage for vectors, and what rankings, the word command and the report ask of it."""

from contextlib import suppress

import pandas as pd

from semchange_core.change import displacement, series
from semchange_core.change.contract import Comparison, Ranking
from semchange_core.errors import TooLittleTextError
from semchange_core.study import bench, vectors_drift
from semchange_core.study.folder import StudyFolder
from semchange_core.study.vectors_spaces import (
    at_slider_steps,
    measured,
    protocols,
    spaces,
    word_id,
)
from semchange_core.study.vectors_word import WordVectors


def build(folder: StudyFolder) -> None:
    for protocol in protocols(folder):
        at_slider_steps(folder, protocol)
        vectors_drift.heatmaps(folder, protocol)
        vectors_drift.groups(folder, protocol)
    if bench.own_labels_file(folder):
        with suppress(TooLittleTextError):  # the Anchors page says so if no label has a vector
            bench.side_by_side(folder, bench.Known(), Comparison(), protocols(folder))


def rank_by_displacement(folder: StudyFolder, comparison: Comparison) -> Ranking:
    found = spaces(folder, comparison.protocol, comparison.where)
    return displacement.rank(found, measured(folder, comparison), comparison)


def neighbours(folder: StudyFolder, word: str, protocol: str = "independent") -> pd.DataFrame:
    """Period, neighbour and similarity, for each period in which the word has a vector."""
    return series.neighbours(spaces(folder, protocol), word_id(folder, word, protocol))


def agreement(folder: StudyFolder, word: str) -> pd.DataFrame:
    """Method, score, rank (from 1), words (ranked) and percentile (of words that moved less).

    Score, rank and percentile are missing for a word that too few periods have.
    """
    asked = [Comparison(method) for method in displacement.ALIGNED_METHODS]
    asked += [Comparison("continuous", protocol="continuous")] * folder.has_texts
    rows = [
        (each.method, *measured(folder, each).standing(word_id(folder, word, each.protocol)))
        for each in asked
    ]
    table = pd.DataFrame(rows, columns=["method", "score", "rank", "words", "percentile"])
    return table.astype({"rank": "Int64"})


def change_point(folder: StudyFolder, word: str) -> str | None:
    return WordVectors.of(folder, word).change_point()
