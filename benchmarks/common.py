"""What the benchmarks share: studies of the public data, and Markdown tables."""

import os
import tempfile
from pathlib import Path

from semchange_core import PeriodRule, Study

# Studies are kept between runs, since building them is not what most benchmarks measure.
WORK = Path(os.environ.get("SEMCHANGE_BENCHMARKS", Path(tempfile.gettempdir()) / "semchange-bench"))
CHANGE_SETS = (
    "latin",
    "english-150k",
    "german-150k",
    "swedish-150k",
    "dwug-en",
    "dwug-de",
    "english-usages",
    "norwegian1-usages",
    "russian1",
)


def source_of(data, name):
    if name == "demo":
        return name
    return Path(data) / ("change" if name in CHANGE_SETS else "corpora") / name / "corpus.jsonl.gz"


def study_of(data, name, every=None, seed=0):
    return Study.build(
        source_of(data, name),
        WORK / f"{name}-{every or 'auto'}-{seed}",
        periods=PeriodRule(every=every),
        seed=seed,
        only=["corpus"],
        overwrite=True,
    )


def header(*names):
    print()
    row(*names)
    row(*["---"] * len(names))


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)
