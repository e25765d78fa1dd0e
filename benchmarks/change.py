"""The quality of the context measure: python -m benchmarks.change DATA [PART ...]"""

import sys

import numpy as np
import pandas as pd
from scipy.stats import spearmanr

from benchmarks import baseline
from benchmarks.common import CHANGE_SETS, WORK, header, row, source_of, study_of
from semchange_core import Study
from semchange_core.change.context.measure import analyse, rank_by_context
from semchange_core.change.context.space import context_space
from semchange_core.change.planted import plant_change, shuffle_dates
from semchange_core.change.ranking import SIGNIFICANT
from semchange_core.corpus.selection import ALL, Selection

PLANTED = 100
# gensim takes a quarter of an hour on all the UN speeches, so their runs use a sample.
SAMPLES = {"ungdc": lambda table: table[::20]}


def gold(data, method="context"):
    header("Set", "Words", f"Spearman, {method}")
    found = []
    for name in CHANGE_SETS:
        study = study_of(data, name)
        labels = pd.read_csv(
            source_of(data, name).with_name("gold.tsv"), sep="\t", keep_default_na=False
        )
        labels["word"] = labels["word"].map(study.spelled)
        scored = labels.merge(study.rank(method, words=labels["word"]).table, on="word")
        found.append(spearmanr(scored["score_x"], scored["score_y"]).statistic)
        row(name, f"{len(scored)} of {len(labels)}", f"{found[-1]:.2f}")
    row("Mean", "", f"{np.mean(found):.3f}")


def encoder(data):
    gold(data, "encoder")


def planted(data, names=("demo", "hebrew_rabbinic", "ungdc", "eltec_deu"), runs=3):
    header("Corpus", "μ-rank, context", "gensim and Procrustes", "Best possible", "Each run")
    for name in names:
        study = _sample(data, name) if name in SAMPLES else study_of(data, name)
        found = np.array([_mu_ranks(_halves(study.folder.corpus), seed) for seed in range(runs)])
        each = ", ".join(f"{ours:.1f} : {theirs:.1f}" for ours, theirs, _ in found)
        row(name, *(f"{value:.1f}" for value in found.mean(axis=0)), each)


def _mu_ranks(corpus, seed):
    made = plant_change(corpus, PLANTED, seed, min_count=20)
    ours = rank_by_context(made.corpus, seed).table.set_index("word")["score"]
    theirs = baseline.displacement(list(baseline.train(baseline.token_lists(made.corpus), 1)))
    scores = pd.concat([ours, pd.Series(theirs)], axis=1, join="inner")
    places = (scores.rank(ascending=False) - 1) / len(scores) * 100
    changed = places[places.index.isin(made.table["word"])]
    return *changed.mean(), 50 * (len(changed) - 1) / len(scores)


def null(data, runs=40, kinds=("document", "author"), uneven=True):
    header("Demo, dates shuffled by", "Periods", "Runs with any q < 0.05", "Spearman, frequency")
    demo = study_of(data, "demo").folder.corpus
    space = context_space(demo)
    for periods, corpus in (("8", demo), ("2, sized 5 to 1", _halves(demo, 5 / 6)))[: 1 + uneven]:
        for by in kinds:
            alarms, correlations = 0, []
            for seed in range(runs):
                table = analyse(shuffle_dates(corpus, seed, by), space, ALL, seed)
                table = table.scores
                alarms += (table["q"] < SIGNIFICANT).any()
                uses = table["count_from"] + table["count_to"]
                correlations.append(spearmanr(table["score"], uses).statistic)
            spread = f"{np.mean(correlations):+.2f} ± {np.std(correlations):.2f}"
            row(by, periods, f"{alarms} of {runs}", spread)


def onsets(data, runs=3):
    header("Uses a period, at least", "Found", "Exact period", "In the range", "Its width", "False")
    demo = study_of(data, "demo").folder.corpus
    index = {label: place for place, label in enumerate(demo.periods)}
    for least in (10, 20, 40):
        found, false = [], 0
        for seed in range(runs):
            made = plant_change(demo, PLANTED, seed, min_count=least)
            passed = rank_by_context(made.corpus, seed).top(None).set_index("word")
            truth = made.table.set_index("word")["onset"].rename("truth")
            timing = passed[["onset", "onset_first", "onset_last"]].map(index.get)
            found.append(timing.join(truth, how="inner"))
            false += len(passed) - len(found[-1])
        found = pd.concat(found)
        row(
            least,
            f"{len(found) / runs / PLANTED:.0%}",
            f"{(found['onset'] == found['truth']).mean():.0%}",
            f"{found['truth'].between(found['onset_first'], found['onset_last']).mean():.0%}",
            f"{(found['onset_last'] - found['onset_first'] + 1).mean():.1f}",
            f"{false / (false + len(found)):.1%}",
        )


def intervals(data):
    header("Truth", "Intervals", "Share that hold it")
    shuffled = shuffle_dates(study_of(data, "demo").folder.corpus, 0)
    table = rank_by_context(shuffled, 0).table
    row("0, in the demo with dates shuffled", len(table), f"{(table['low'] <= 0).mean():.1%}")

    corpus = _halves(study_of(data, "ungdc", 10).folder.corpus)
    space = context_space(corpus)
    truth = analyse(corpus, space, ALL, 0).scores.set_index("word")["score"]
    countries = corpus.documents["author"].unique()
    parts = []
    for tenth in range(3):
        where = tuple(("author", country) for country in countries[tenth::10])
        parts.append(analyse(corpus, space, Selection(where=where), 0).scores)
    table = pd.concat(parts).join(truth.rename("truth"), on="word", how="inner")
    table["held"] = table["truth"].clip(0).between(table["low"], table["high"])
    for name, rows in (("all", table), ("the top 200", table.nlargest(200, "score"))):
        label = f"The whole UN corpus's score, from a tenth of its countries: {name}"
        row(label, len(rows), f"{rows['held'].mean():.1%}")


def _sample(data, name):
    table = SAMPLES[name](pd.read_json(source_of(data, name), lines=True, dtype=False))
    return Study.build(table, WORK / f"{name}-sample", only=["corpus"], overwrite=True)


def _halves(corpus, share=0.5):
    """Two periods, the first with this share of the words. Texts are stored in time order."""
    late = corpus.documents["start"] >= share * len(corpus.tokens)
    return corpus.with_periods(late.to_numpy(np.int32), ("early", "late"))


PARTS = {part.__name__: part for part in (gold, planted, null, onsets, intervals, encoder)}

if __name__ == "__main__":
    for part in sys.argv[2:] or list(PARTS)[:-1]:
        PARTS[part](sys.argv[1])
