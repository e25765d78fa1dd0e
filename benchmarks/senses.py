"""Senses against planted ones, and against those that people found in DWUG.

python -m benchmarks.senses planted [--pairs 100]
python -m benchmarks.senses dwug DATA [--vectors FILE]

FILE holds the sense model's vector for each line of DWUG, or NaN, and saves reading them again.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import adjusted_rand_score

from benchmarks.common import WORK, header, row
from semchange_core import Study
from semchange_core.change.senses import editing
from semchange_core.change.senses.pool import ENCODER_USES, Pool
from semchange_core.change.senses.senses import Senses
from semchange_core.corpus.terms import Term
from semchange_core.study import change
from semchange_core.study.senses import senses

LABELS_A_PERIOD = 10


def term_at(corpus, name, positions):
    return Term(corpus, name, np.sort(positions), np.ones(len(positions), np.int16))


def before_planting(found, planted, onset):
    """Whether the planted sense stays out of the earlier periods; None if it was not found."""
    read = found.read[found.read["sense"] >= 0]
    purity = pd.Series(read.index.isin(planted)).groupby(read["sense"].to_numpy()).mean()
    names = [found.names[sense] for sense in purity.index[purity > 0.5]]
    if not 0 < len(names) < len(found.names):
        return None
    rows = found.shares[found.shares["sense"].isin(names)]
    rows = rows[rows["period"].isin(found.periods[:onset])]
    return not ((rows["share"] >= 0.05) & (rows["low"] > 0)).any()


def tell_planted(outcomes):
    found = [one for one in outcomes if one is not None]
    header("Planted", "Found as a sense", "Of those, under 5% or reaching 0 in all earlier periods")
    row(len(outcomes), len(found), sum(found))


def planted(pairs):
    """From a random period on, a random word of the demo also has the uses of another."""
    study, random, outcomes = Study.open("demo"), np.random.default_rng(1), []
    corpus = study.folder.corpus
    counts = corpus.period_counts(200)
    usable = (counts.min(axis=1) >= 8) & (counts.sum(axis=1) > 200) & (counts.sum(axis=1) < 1200)
    ids = np.flatnonzero(usable & corpus.is_term[: len(counts)])
    for _ in range(pairs):
        own, other = (
            corpus.positions(one).astype(np.int64) for one in random.choice(ids, 2, False)
        )
        onset = random.integers(2, 7)
        other = other[corpus.document_periods[corpus.document_at(other)] >= onset]
        term = term_at(corpus, "planted", np.append(own, other))
        outcomes.append(before_planting(senses(study.folder, study.question(), term), other, onset))
    tell_planted(outcomes)


def dwug_words(data, file):
    """For each word: the people's senses by position, and the model's for any of those uses."""
    lines = pd.read_json(Path(data) / "senses" / "dwug.jsonl.gz", lines=True)
    vectors = np.load(file).astype(np.float32) if file else np.zeros((len(lines), 1))
    judged = lines[lines["sense"] >= 0]
    for language, rows in judged[~np.isnan(vectors[judged.index, 0])].groupby("language"):
        late = rows["period"] != judged["period"][judged["language"] == language].min()
        table = pd.DataFrame({"text": rows["text"], "year": 1850 + 140 * late, "line": rows.index})
        study = Study.build(table, WORK / f"senses-{language}", only=["corpus"], overwrite=True)
        corpus, space = study.folder.corpus, change.space(study.folder)
        line_of = corpus.column("line").astype(int).to_numpy()
        rows = rows.loc[line_of]
        before = [len(corpus.tokeniser.split(one.text[: one.start])) for one in rows.itertuples()]
        positions = np.minimum(corpus.bounds[:-1] + before, corpus.bounds[1:] - 1)
        rows = rows.set_axis(positions)[~corpus.sources.aside.holds(positions)]

        def embed(uses, corpus=corpus, line_of=line_of):
            return vectors[line_of[corpus.document_at(uses.position)]]

        def model(positions, study=study, corpus=corpus, space=space, embed=embed):
            term, question = term_at(corpus, "word", positions), study.question("encoder")
            if not file:
                return senses(study.folder, question, term)
            return Senses(question, Pool(term, file, space, embed, limit=ENCODER_USES, tuned=True))

        for word, own in rows.groupby("word"):
            sizes = judged["sense"][judged["word"] == word].value_counts(normalize=True)
            yield own["sense"], sizes.index[sizes >= 0.1], model


def coverage(found, gold, large):
    """The people's senses stand in for the user's labels."""
    gold = gold.astype(str).where(gold.isin(large), "other")
    dealt, work = found.to_check(2 * LABELS_A_PERIOD), editing.starting_work(found)
    sheet = pd.DataFrame({"id": found.pool.ids(dealt), "sense": gold[dealt].to_numpy()})
    editing.take_labels(found, work, sheet.assign(chosen="dealt"), "DWUG")
    periods = np.array(found.periods)[found.pool.periods_at(gold.index.to_numpy())]
    true = gold.groupby(periods).value_counts(normalize=True)
    shares = replace(found, work=work).shares
    for one in shares[shares["sense"].isin(set(gold)) & (shares["checked"] > 0)].itertuples():
        share = true.get((one.period, one.sense), 0)
        yield one.low - 1e-9 <= share <= one.high + 1e-9, one.high - one.low


def dwug(data, file):
    indices, single, covered, outcomes = [], [], [], []
    for gold, large, model in dwug_words(data, file):
        positions = gold.index.to_numpy()
        found = model(positions)
        if len(large) < 2:
            single.append(len(found.names) == 1)
            continue
        indices.append(adjusted_rand_score(gold, found.at(positions)))  # unclear is one more group
        covered += coverage(found, gold, large)
        # The sense that is most of the later period is taken out of the earlier one.
        late = found.pool.periods_at(positions) > 0
        new = (gold == max(large, key=lambda sense: late[gold == sense].mean())).to_numpy()
        outcomes.append(before_planting(model(positions[late | ~new]), positions[new], 1))
    header("Words with a second sense", "Adjusted Rand index", "Other words", "Shown with one")
    row(len(indices), f"{np.mean(indices):.2f}", len(single), sum(single))
    header("Corrected intervals", "Cover the people's share", "Mean width")
    row(len(covered), *(f"{value:.2f}" for value in np.mean(covered, axis=0)))
    tell_planted(outcomes)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["planted", "dwug"])
    parser.add_argument("data", nargs="?")
    parser.add_argument("--vectors")
    parser.add_argument("--pairs", type=int, default=100)
    asked = parser.parse_args()
    planted(asked.pairs) if asked.part == "planted" else dwug(asked.data, asked.vectors)
