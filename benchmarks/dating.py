"""Period classifiers on five corpora: macro-F1, with the calibration error in brackets.

    python -m benchmarks.dating DATA_FOLDER [--models stack,cnn] [--tests hebrew-paragraphs]
                                            [--seeds 1]

The model `baseline` is scikit-learn's TF-IDF and SVM on words and pairs, on the same folds. With
several seeds a cell also gives the lowest and highest macro-F1. Each result also goes to standard
error as it is finished.
"""

import argparse
import sys
import tempfile
from collections import defaultdict
from functools import cache
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.metrics import f1_score
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from semchange_core.corpus.periods import PeriodRule
from semchange_core.dating.dater import examples_of
from semchange_core.dating.evaluation import plans, testing
from semchange_core.dating.material import paragraphs_of
from semchange_core.dating.models.catalogue import MODELS
from semchange_core.dating.models.neural import shared_vectors
from semchange_core.study.study import Study

TESTS = ("demo-authors", "hebrew-authors", "hebrew-paragraphs", "dadoeval")  # or ungdc-, eltec-


def corpus_study(name, data, work):
    """The demo in four periods, or a corpus of the data folder in its own."""
    if name == "demo":
        source, rule = "demo", PeriodRule(edges=(1850, 1900, 1950))
    else:
        source, rule = next(Path(data, "corpora").glob(f"{name}*/corpus.jsonl.gz")), PeriodRule()
    return Study.build(source, Path(work, name), periods=rule, only=["corpus"])


def plan_of(corpus, test, seed):
    if test == "dadoeval":
        return plans.by_column(corpus, "split", seed)
    material = paragraphs_of(corpus, seed)
    if test.endswith("paragraphs"):
        return plans.random_paragraphs(material, seed)
    return plans.Plan(material, "author")


def baseline(corpus, plan, seed):
    """It reads the texts as they are written, with their dates, which the daters never see."""
    passages, folds = (
        plan.material.passages,
        examples_of(corpus, plan.material, plan.split, seed, False).folds,
    )
    texts = map(corpus.text, passages["start"], passages["stop"])
    counts = CountVectorizer(ngram_range=(1, 2), min_df=2).fit_transform(texts)
    machine = LinearSVC(class_weight="balanced", tol=0.1, random_state=0)
    model = make_pipeline(TfidfTransformer(sublinear_tf=True), machine)
    predicted = cross_val_predict(model, counts, passages["period"], cv=PredefinedSplit(folds))
    return f1_score(passages["period"], predicted, average="macro")


def results(corpus, test, models, seed):
    """Model, test set, macro-F1 and calibration error."""
    plan = plan_of(corpus, test, seed)

    @cache
    def vectors():
        return shared_vectors(examples_of(corpus, plan.material, plan.split, seed, True), seed)

    for model in models:
        if model != "baseline":
            for one in testing.run(corpus, plan, model, seed, vectors)[1]:
                yield model, one.split, one.scores["f1"], one.scores["ece"]
        elif not plan.tests:
            yield model, plan.split, baseline(corpus, plan, seed), np.nan


def cell(scores):
    if not scores:
        return ""
    f1, ece = np.array(scores).T
    spread = f", {f1.min():.3f}–{f1.max():.3f}" if len(scores) > 1 else ""
    return f"{f1.mean():.3f} ({ece.mean():.3f}){spread}".replace("0.", ".").replace(" (nan)", "")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("--models", default=",".join(MODELS))
    parser.add_argument("--tests", default=",".join(TESTS))
    parser.add_argument("--seeds", type=int, default=1)
    options = parser.parse_args()
    models, columns = options.models.split(","), defaultdict(lambda: defaultdict(list))
    with tempfile.TemporaryDirectory() as work:
        for test in options.tests.split(","):
            name = test.partition("-")[0]
            corpus = corpus_study(name, options.data, work).folder.corpus
            for seed in range(options.seeds):
                for model, split, *scores in results(corpus, test, models, seed):
                    columns[f"{name}, {split}"][model].append(scores)
                    print(name, split, model, cell([scores]), file=sys.stderr)
    print("| Model |", " | ".join(columns), "|\n|---|" + "---|" * len(columns))
    for model in models:
        print(f"| `{model}` |", " | ".join(cell(column[model]) for column in columns.values()), "|")


if __name__ == "__main__":
    main()
