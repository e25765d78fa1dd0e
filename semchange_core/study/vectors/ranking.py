"""The build stage for vectors, and what rankings, the word command and the report ask of it."""

from contextlib import suppress
from dataclasses import replace

import pandas as pd

from semchange_core.change.contract import Comparison, Ranking
from semchange_core.errors import TooLittleTextError
from semchange_core.study.folder import StudyFolder
from semchange_core.study.vectors.store import (
    at_slider_steps,
    measured,
    protocols,
    spaces,
    word_id,
)
from semchange_core.study.vectors.word import WordVectors
from semchange_core.vectors import displacement, series


def build(folder: StudyFolder) -> None:
    from semchange_core.study.vectors import bench, drift

    for protocol in protocols(folder):
        at_slider_steps(folder, protocol)
        drift.heatmaps(folder, protocol)
        drift.groups(folder, protocol)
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
    """Method, periods, score, rank (from 1), words (ranked) and percentile (that moved less).

    A word that the ranking over all periods lacks is ranked between its first and last period.
    With only one, it has no score, rank or percentile.
    """
    rows = []
    for method in displacement.VECTOR_METHODS if folder.has_texts else displacement.ALIGNED_METHODS:
        asked = Comparison(
            method, protocol="continuous" if method == "continuous" else "independent"
        )
        known = word_id(folder, word, asked.protocol)
        periods = spaces(folder, asked.protocol).periods_of(known).tolist()
        standing, span = measured(folder, asked).standing(known), "All"
        if pd.isna(standing[0]) and len(periods) > 1:
            standing = measured(
                folder, replace(asked, first=periods[0], last=periods[-1])
            ).standing(known)
            span = f"{folder.periods[periods[0]]} and {folder.periods[periods[-1]]}"
        rows.append((method, span, *standing))
    table = pd.DataFrame(
        rows, columns=["method", "periods", "score", "rank", "words", "percentile"]
    )
    return table.astype({"rank": "Int64"})


def change_point(folder: StudyFolder, word: str) -> str | None:
    return WordVectors.of(folder, word).change_point()
