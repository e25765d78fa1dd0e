"""The answers that a user gets for unseen authors: their ranges, and which texts are declined.

    python -m benchmarks.dating_answers DATA_FOLDER

For each fifth of the demo's authors, a study is built from the other authors alone, and dates
that fifth's texts as a user would. So nothing, not even the vocabulary, has seen them.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.dating import corpus_study
from semchange_core.dating import splits
from semchange_core.dating.evaluation import classification
from semchange_core.dating.material import paragraphs_of
from semchange_core.study.study import Study

SAMPLE = 400
FOREIGN = ("corpora/dadoeval", "corpora/hebrew_rabbinic", "change/latin", "change/german-150k")


def held_out_answers(demo, work):
    corpus = demo.folder.corpus
    speeches = splits.passages_of(corpus, whole=True)
    paragraphs = paragraphs_of(corpus, 0).passages.sample(10 * SAMPLE, random_state=0)
    authors = splits.groups_of(corpus, speeches)["author"]
    folds = splits.assign_folds(authors, speeches["period"].to_numpy(), 5, 0)
    for table in (speeches, paragraphs):
        table["text"] = list(map(corpus.text, table["start"], table["stop"]))
        table["year"] = corpus.documents["first_year"].to_numpy(int)[table["document"]]
        table["author"] = authors[table["document"]]
    for fold in range(5):
        known = speeches.loc[folds != fold, ["text", "year", "author"]]
        rule = demo.folder.settings.periods
        study = Study.build(known, Path(work, str(fold)), periods=rule, only=["corpus"])
        for kind, table in (("Paragraphs", paragraphs), ("Whole speeches", speeches)):
            unseen = table[folds[table["document"]] == fold]
            # The first and last periods' labels depend on which authors are left.
            names = {f"p({label})": f"p({place})" for place, label in enumerate(study.periods)}
            yield (
                study.date_many(unseen["text"])
                .rename(columns=names)
                .assign(
                    kind=kind,
                    truth=unseen["period"].to_numpy(),
                    year=unseen["year"].to_numpy(),
                    author=unseen["author"].to_numpy(),
                )
            )


def print_ranges(answers):
    print("| Unseen | Texts | Declined | Macro-F1 | Calibration error | In range | Median years |")
    print("|---|---|---|---|---|---|---|")
    for kind, every in answers.groupby("kind"):
        dated = every[every["period"].notna()]
        probabilities = dated.filter(like="p(").to_numpy()
        scores = classification.scores(dated["truth"].to_numpy(), probabilities, dated["author"], 0)
        inside = dated["year"].between(dated["first_year"], dated["last_year"]).mean()
        width = (dated["last_year"] - dated["first_year"] + 1).median()
        print(
            f"| {kind} | {len(every):,} | {1 - len(dated) / len(every):.1%} | {scores['f1']:.3f} "
            f"| {scores['ece']:.3f} | {inside:.1%} | {width:.0f} |"
        )


def openings(path):
    """The first sixty words of texts that have at least twenty."""
    words = pd.read_json(path / "corpus.jsonl.gz", lines=True, nrows=3000)["text"].str[:900]
    words = words.str.split()
    return (
        words[words.str.len() >= 20].sample(frac=1, random_state=0)[:SAMPLE].str[:60].str.join(" ")
    )


def print_declined(studies, data):
    random = np.random.default_rng(0)
    texts = {name: openings(Path(data, name)) for name in ("corpora/ungdc", *FOREIGN)}
    texts["random letters"] = [
        " ".join("".join(random.choice(list("etaoinshrdlu"), size)) for size in sizes)
        for sizes in random.integers(1, 9, (SAMPLE, 30))
    ]
    print("\n| Declined by |", " | ".join(studies), "|\n|---|" + "---|" * len(studies))
    for name, passages in texts.items():
        shares = [study.date_many(passages)["period"].isna().mean() for study in studies.values()]
        print(f"| {name} |", " | ".join(f"{share:.1%}" for share in shares), "|")


def main(data):
    with tempfile.TemporaryDirectory() as work:
        studies = {name: corpus_study(name, data, work) for name in ("demo", "dadoeval", "hebrew")}
        print_ranges(pd.concat(held_out_answers(studies["demo"], work)))
        print_declined(studies, data)


if __name__ == "__main__":
    main(sys.argv[1])
