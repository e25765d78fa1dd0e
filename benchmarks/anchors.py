"""What k does to quality: on planted change, on the demo's list, and against human judgements.

python -m benchmarks.anchors [DATA_FOLDER] [--seeds 3] [--corpora demo,ungdc] [--sets dwug-de]
"""

import argparse
import gzip
import json
import random
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import scipy

from benchmarks.baseline import token_lists
from benchmarks.common import CHANGE_SETS, header, row, source_of
from semchange_core import PeriodRule, Study
from semchange_core.arrays import unit_rows
from semchange_core.corpus.readers import ReadOptions
from semchange_core.study.vectors import store
from semchange_core.study.vectors.bench import Known, labels_from
from semchange_core.vectors.alignment.anchors import ALL_WORDS, K_STEPS
from semchange_core.vectors.bench.mu_rank import relative_ranks

PLANTED, WORDS = 100, 2.2e6
SIZES = {"dadoeval": 3.1e6, "ungdc": 31.1e6, "hebrew_rabbinic": 5.4e6}
KS = (*K_STEPS, ALL_WORDS)


def sample_of(data, name, in_two):
    """About as many words as the demo has, in the corpus's own periods or in two."""
    draws = random.Random(0)
    with gzip.open(source_of(data, name), "rt", encoding="utf-8") as lines:
        table = pd.DataFrame(
            json.loads(one) for one in lines if draws.random() < WORDS / SIZES[name]
        )
    if "period" not in table:
        edges = np.array([1946, 1970, 1980, 1990, 2000])
        table["period"] = edges[np.searchsorted(edges, table["year"], "right") - 1].astype(str)
    if in_two:
        periods = sorted(set(table["period"]))
        table["period"] = np.where(
            table["period"].isin(periods[: len(periods) // 2]), "1900", "1950"
        )
    return table[["text", "period"]]


def built(data, name, in_two, seed, out):
    if name == "demo":
        rule = PeriodRule(edges=(1910,)) if in_two else None
        return Study.build(name, out, periods=rule, seed=seed, only=["corpus"])
    source, read = sample_of(data, name, in_two), ReadOptions(period="period")
    return Study.build(source, out, read=read, seed=seed, only=["corpus"])


def by_k(study, known, column="overall", **options):
    """Procrustes, and then diachronic anchors at each k."""
    table = study.anchoring(study.question(k="1%", **options)).scored_on(known).against_k().table
    return table.loc[table["method"] != "anchors", column].tolist()


def plain_gensim(study, words):
    """The μ-rank that gensim's own training and Procrustes on unit vectors give."""
    from gensim.models import Word2Vec

    planted, sides = store.planted(study.folder, PLANTED), []
    least = store.spaces(study.folder, plant=PLANTED).threshold
    for texts in token_lists(planted.corpus):
        pieces = [text[at : at + 1000] for text in texts for at in range(0, len(text), 1000)]
        model = Word2Vec(pieces, sg=1, min_count=least, workers=1, seed=study.settings.seed)
        sides.append(unit_rows(model.wv[words]))
    turn, _ = scipy.linalg.orthogonal_procrustes(sides[1], sides[0])
    distances = 1 - (sides[0] * (sides[1] @ turn)).sum(axis=1)
    return relative_ranks(
        distances[None], pd.Index(words).get_indexer(planted.table["word"])
    ).mean()


def planted_row(study):
    known = Known(plant=PLANTED)
    rows = study.anchoring().scored_on(known).rows
    if len(study.periods) == 2:
        baseline = plain_gensim(study, rows["word"].tolist())
    else:
        baseline = by_k(study, known, as_published=True)[0]
    with_frequency = scipy.stats.spearmanr(rows["score"], rows["count_from"] + rows["count_to"])
    numbers = (f"{number:.1f}" for number in (baseline, *by_k(study, known)))
    return *numbers, f"{with_frequency.statistic:+.2f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?")
    parser.add_argument("--seeds", type=int, default=1)
    parser.add_argument("--corpora", default="demo", help=f"Of demo, {', '.join(SIZES)}.")
    parser.add_argument("--sets", default=",".join(CHANGE_SETS))
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        baseline = "As published or, in two periods, plain gensim"
        header("μ-rank", baseline, "Procrustes", *KS, "Spearman with frequency")
        for name in given.corpora.split(","):
            for seed, in_two in np.ndindex(given.seeds, 2):
                study = built(
                    given.data, name, in_two, seed, Path(scratch, f"{name}{seed}{in_two}")
                )
                row(f"{name}, {len(study.periods)} periods, seed {seed}", *planted_row(study))
                if name == "demo" and not in_two:
                    listed = by_k(study, Known(), as_published=True)[0], *by_k(study, Known())
                    row(f"the demo's list, seed {seed}", *(f"{one:.1f}" for one in listed), "")
        if given.data:
            header("Spearman with human judgements", "Procrustes", *KS)
            for name in filter(None, given.sets.split(",")):
                source, read = source_of(given.data, name), ReadOptions(period="period")
                study = Study.build(source, Path(scratch, name), read=read, only=["corpus"])
                gold = labels_from(study.folder, source.with_name("gold.tsv"))
                row(name, *(f"{one:.2f}" for one in by_k(study, Known(gold), "spearman")))


if __name__ == "__main__":
    main()
