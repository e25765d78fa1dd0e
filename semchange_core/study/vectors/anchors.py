"""What a choice of anchors does to the ranking."""

from dataclasses import dataclass, replace

import pandas as pd

from semchange_core.change.question import Question
from semchange_core.change.ranking import Ranking
from semchange_core.study.folder import StudyFolder
from semchange_core.study.ranking import rank
from semchange_core.study.vectors.store import measured, spaces
from semchange_core.vectors.options import VectorOptions

TOP = 25


@dataclass(frozen=True)
class Effect:
    summary: str
    anchors: pd.DataFrame  # word, steps (that it anchors), score
    top: pd.DataFrame  # rank, word, score, rank_on_all_words
    ranking: Ranking


def effect(folder: StudyFolder, asked: VectorOptions) -> Effect:
    ranking = rank(folder, Question(options=asked))
    plain = replace(asked, method="procrustes", anchors=(), not_anchors=())
    baseline = rank(folder, Question(options=plain)).table["word"]
    top = ranking.table[["word", "score"]][:TOP]
    places = baseline[baseline.isin(top["word"])]
    top.insert(0, "rank", top.index + 1)
    top["rank_on_all_words"] = top["word"].map(dict(zip(places, places.index + 1, strict=True)))
    result = measured(folder, asked)
    basis = "Your choice" if asked.anchors else f"k = {asked.k}"
    summary = (
        f"{basis} makes {max(map(len, result.anchors)):,} of {len(baseline):,} words anchors. Of "
        f"the {len(top)} most shifted words, {(top['rank_on_all_words'] <= TOP).sum()} would be "
        "there too if all words were used to align."
    )
    return Effect(summary, result.anchor_table(spaces(folder, asked.protocol)), top, ranking)
