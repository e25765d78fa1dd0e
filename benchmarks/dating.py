"""Period classifiers on three corpora: macro-F1, with the calibration error in brackets.

    python -m benchmarks.dating DATA_FOLDER [--models stack,cnn] [--tests hebrew-paragraphs]
                                            [--seeds 1] [--slow-tokens N]

With several seeds a cell also gives the lowest and highest macro-F1. `--slow-tokens` gives the
slow models a sample of that size. Each result also goes to standard error as it is finished.
"""

import argparse
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np

from semchange_core.corpus.periods import PeriodRule
from semchange_core.dating.evaluation import testing
from semchange_core.dating.material import MOST_TOKENS, paragraphs_of
from semchange_core.dating.models.catalogue import MODELS
from semchange_core.study.study import Study

TESTS = ("demo-authors", "hebrew-authors", "hebrew-paragraphs", "dadoeval")


def corpus_study(name, data, work):
    """The demo in four periods, or a corpus of the data folder in its own."""
    if name == "demo":
        source, rule = "demo", PeriodRule(edges=(1850, 1900, 1950))
    else:
        source, rule = next(Path(data, "corpora").glob(f"{name}*/corpus.jsonl.gz")), PeriodRule()
    return Study.build(source, Path(work, name), periods=rule, only=["corpus"])


def evaluations(corpus, test, model, seed, most_tokens):
    if test == "dadoeval":
        return testing.by_column(corpus, "split", model, seed, most_tokens)
    material = paragraphs_of(corpus, seed, most_tokens)
    if test.endswith("paragraphs"):
        return [testing.on_random_paragraphs(corpus, material, model, seed)]
    return [testing.with_groups_held_out(corpus, material, model, "author", seed)[1]]


def cell(results):
    f1, ece = np.array([(result.scores["f1"], result.scores["ece"]) for result in results]).T
    spread = f", {f1.min():.3f}–{f1.max():.3f}" if len(results) > 1 else ""
    return f"{f1.mean():.3f} ({ece.mean():.3f}){spread}".replace("0.", ".")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("--models", default=",".join(MODELS))
    parser.add_argument("--tests", default=",".join(TESTS))
    parser.add_argument("--seeds", type=int, default=1)
    parser.add_argument("--slow-tokens", type=int, default=MOST_TOKENS)
    options = parser.parse_args()
    models, columns = options.models.split(","), defaultdict(lambda: defaultdict(list))
    with tempfile.TemporaryDirectory() as work:
        for test in options.tests.split(","):
            name = test.partition("-")[0]
            corpus = corpus_study(name, options.data, work).folder.corpus
            for seed in range(options.seeds):
                for model in models:
                    size = options.slow_tokens if MODELS[model].slow else MOST_TOKENS
                    for result in evaluations(corpus, test, model, seed, size):
                        columns[f"{name}, {result.split}"][model].append(result)
                        curve = [round(row["accuracy"], 3) for row in result.curve]
                        seconds = result.scores["training_seconds"]
                        done = (name, result.split, model, cell([result]), f"{seconds} s", *curve)
                        print(*done, file=sys.stderr)
    print("| Model |", " | ".join(columns), "|\n|---|" + "---|" * len(columns))
    for model in models:
        print(f"| `{model}` |", " | ".join(cell(column[model]) for column in columns.values()), "|")


if __name__ == "__main__":
    main()
