"""The quality of comparisons between groups: python -m benchmarks.groups DATA [PART ...]"""

import sys
from dataclasses import replace

import numpy as np
import pandas as pd

from benchmarks.common import header, row, study_of
from semchange_core.change.context.measure import analyse
from semchange_core.change.context.space import context_space
from semchange_core.change.planted import trade_uses
from semchange_core.change.ranking import SIGNIFICANT
from semchange_core.corpus.selection import Selection

PLANTED = 100
DEALINGS = (
    ("Authors dealt at random", "author", 0),
    ("Texts dealt by date, from 10% to 90%", "text", 0.4),
    ("Authors dealt by date, from 10% to 90%", "author", 0.4),
)
BETWEEN = Selection(between=(("group", "a"), ("group", "b")))


def dealt(corpus, seed, by="author", lean=0.0):
    """Whether each text is in the second group. With a lean, later ones more often are."""
    sources = corpus.sources.owners if by == "author" else np.arange(len(corpus.documents))
    years = corpus.documents["first_year"].groupby(sources).transform("mean").rank(pct=True)
    lots = np.random.default_rng(seed).random(sources.max() + 1)[sources]
    return lots < 0.5 + lean * (2 * years.to_numpy(float) - 1)


def passing(corpus, space, second, seed):
    corpus = replace(corpus)
    groups = pd.DataFrame({"group": np.where(second, "b", "a")}, corpus.documents.index)
    vars(corpus)["metadata"] = groups
    scores = analyse(corpus, space, BETWEEN, seed).scores
    return scores["word"][scores["q"] < SIGNIFICANT]


def null(data, runs=40, kinds=DEALINGS):
    header("The demo's groups", "Runs with any q < 0.05")
    demo = study_of(data, "demo").folder.corpus
    space = context_space(demo)
    for name, by, lean in kinds:
        found = [passing(demo, space, dealt(demo, seed, by, lean), seed) for seed in range(runs)]
        row(name, f"{sum(len(words) > 0 for words in found)} of {runs}")


def planted(data, runs=2):
    header("Uses in each group, at least", "Found", "Other words among those found")
    demo = study_of(data, "demo").folder.corpus
    for least in (40, 80, 160):
        found = others = 0
        for seed in range(runs):
            second = dealt(demo, seed)
            made = trade_uses(demo.with_periods(second * 1, "ab"), PLANTED, seed, 0.5, 1, least)
            corpus = demo.with_tokens(made.corpus.tokens)
            hits = passing(corpus, context_space(corpus), second, seed).isin(made.table["word"])
            found, others = found + hits.sum(), others + (~hits).sum()
        row(least, f"{found / runs / PLANTED:.0%}", f"{others / max(found + others, 1):.1%}")


PARTS = {part.__name__: part for part in (null, planted)}

if __name__ == "__main__":
    for part in sys.argv[2:] or PARTS:
        PARTS[part](sys.argv[1])
