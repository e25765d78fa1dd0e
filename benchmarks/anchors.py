"""What k does to quality: on planted change in the demo, and against human judgements.

python -m benchmarks.anchors DATA_FOLDER [--plant 100] [--seeds 1] [--sets dwug-de,latin]
"""

import argparse
import tempfile
from pathlib import Path

from semchange_core.corpus.periods import PeriodRule
from semchange_core.corpus.readers import ReadOptions
from semchange_core.study.study import Study
from semchange_core.vectors.alignment.anchors import K_STEPS

DIVISIONS = {"8 periods": None, "2 periods": PeriodRule(edges=(1910,))}


def print_rows(name, study, column, digits, **known):
    for published in (False, True):
        result = study.evaluate_change(**known, protocol="independent", as_published=published)
        table = result.details["every_k"].set_index("method")[column]
        for method in ("anchors", "diachronic-anchors")[: len(study.periods) - 1]:
            cells = [table.get("context"), table["procrustes"], *table[method]]
            numbers = " | ".join("–" if cell is None else f"{cell:.{digits}f}" for cell in cells)
            print(f"| {name} | {method}{', as published' * published} | {numbers} |", flush=True)


def print_heading(title):
    print(f"\n| {title} | Method | Context | All words | {' | '.join(K_STEPS)} |")
    print("|---" * (4 + len(K_STEPS)) + "|")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?")
    parser.add_argument("--plant", type=int, default=100)
    parser.add_argument("--seeds", type=int, default=1)
    parser.add_argument("--sets", help="Folders of DATA_FOLDER/change (all).")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        print_heading("μ-rank, planted")
        for seed in range(given.seeds):
            for name, rule in DIVISIONS.items():
                out = Path(scratch, f"{name}-{seed}")
                study = Study.build("demo", out, periods=rule, seed=seed, only=["corpus"])
                print_rows(f"{name}, seed {seed}", study, "mu_rank", 1, plant=given.plant)
        if given.data:
            print_heading("Spearman")
            for gold in sorted(given.data.glob("change/*/gold.tsv")):
                name = gold.parent.name
                if not given.sets or name in given.sets.split(","):
                    source = gold.with_name("corpus.jsonl.gz")
                    read = ReadOptions(period="period")
                    study = Study.build(source, Path(scratch, name), read=read, only=["corpus"])
                    print_rows(name, study, "spearman", 2, labels=gold)


if __name__ == "__main__":
    main()
