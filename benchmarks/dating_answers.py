"""The answers that a user gets for unseen authors: their ranges, and which texts are declined.

    python -m benchmarks.dating_answers DATA_FOLDER

For each fifth of the demo's authors, a study is built from the other authors alone, and dates
that fifth's texts as a user would. So nothing, not even the vocabulary, has seen them.
"""

import sys
import tempfile
from pathlib import Path
from pydoc_data.topics import topics

import numpy as np
import pandas as pd

from benchmarks.dating import corpus_study
from semchange_core.dating import splits, undated
from semchange_core.dating.evaluation import classification
from semchange_core.dating.material import paragraphs_of
from semchange_core.study.study import Study

SAMPLE = 400
DRAWS = 10
FOREIGN = ("corpora/dadoeval", "corpora/hebrew_rabbinic", "change/latin", "change/german-150k")


def held_out_answers(demo, work):
    corpus = demo.folder.corpus
    speeches = splits.passages_of(corpus, whole=True)
    paragraphs = paragraphs_of(corpus, 0).passages.sample(10 * SAMPLE, random_state=0)
    authors = splits.groups_of(corpus, speeches)["author"]
    folds = splits.assign_folds(authors, speeches["period"].to_numpy(), 5, 0)
    starts = np.concatenate(
        [np.arange(row.start, row.stop - 150, 900) for row in speeches.itertuples()]
    )
    passages = speeches.iloc[corpus.document_at(starts)].assign(start=starts, stop=starts + 150)
    for table in (speeches, paragraphs, passages):
        table["text"] = list(map(corpus.text, table["start"], table["stop"]))
        table["year"] = corpus.documents["first_year"].to_numpy(int)[table["document"]]
        table["author"] = authors[table["document"]]
    passages["text"] = passages["text"].str.split().str[:100].str.join(" ")
    kinds = {"Paragraphs": paragraphs, "100 words": passages, "Whole speeches": speeches}
    for fold in range(5):
        known = speeches.loc[folds != fold, ["text", "year", "author"]]
        rule = demo.folder.settings.periods
        study = Study.build(known, Path(work, str(fold)), periods=rule, only=["corpus"])
        for kind, table in kinds.items():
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


def hundreds(text):
    words = text.split()
    starts = range(0, len(words) - 99, 100)
    return [" ".join(words[start : start + 100]) for start in starts[:: 1 + len(starts) // 1000]]


def print_other_kinds(demo, data):
    def table(name, rows=None):
        return pd.read_json(Path(data, name, "corpus.jsonl.gz"), lines=True, nrows=rows)

    def files(pattern):
        upload = undated.read(Path(data, pattern))
        return " ".join(document.text for document in upload.documents)

    random, inaugural = np.random.default_rng(0), hundreds(files("files/inaugural_txt"))
    manual = (part for page in topics.values() for part in page.split("\n\n") if part[:1].isalpha())
    fiction = table("change/dwug-en").query("genre == 'fic' and period == 1")["text"]
    kinds = {
        "Inaugural addresses": inaugural,
        "UN speeches": hundreds(" ".join(table("corpora/ungdc", 500)["text"])),
        "Inaugural addresses, shuffled": [
            " ".join(random.permutation(t.split())) for t in inaugural
        ],
        "Python's reference manual": hundreds(" ".join(manual)),
        "Lemmatised fiction of 1810–1860": hundreds(" ".join(fiction)),
        "The Yellow Wallpaper": hundreds(files("archives/gutenberg")),
    }
    print("\n| 100 words of | Passages | Declined | Dated with doubt |\n|---|---|---|---|")
    for name, passages in kinds.items():
        found = demo.date_many(passages)
        shares = found["period"].isna().mean(), found["uncertain"].mean()
        print(f"| {name} | {len(found):,} |", " | ".join(f"{one:.1%}" for one in shares), "|")


def print_known(name, study, texts):
    """Each draw of 30 texts corrects the answers for the rest. A declined text is a miss."""

    def held(answers):
        return answers["year"].between(answers["first_year"], answers["last_year"]).fillna(False)

    def width(answers):
        return (answers["last_year"] - answers["first_year"] + 1).median()

    texts, draws = texts[["text", "year"]].astype({"year": int}), []
    for seed in range(DRAWS):
        known = texts.sample(30, random_state=seed)
        found = study.dating.date_many(texts.drop(known.index), known=known)
        draws.append((held(found).mean(), width(found)))
    before, (shares, widths) = study.date_many(texts), np.transpose(draws)
    print(
        f"| {name} | {len(texts)} | {held(before).mean():.0%}, {width(before):.0f} years | "
        f"{shares.mean():.0%}, {np.median(widths):.0f} years | {shares.min():.0%} |"
    )


def print_all_known(demo, data, work):
    print("\n| Texts | Number | Range held | After 30 known | Worst draw |\n|---|---|---|---|---|")
    speeches, letters = (
        pd.read_json(Path(data, "corpora", name, "corpus.jsonl.gz"), lines=True)
        for name in ("ungdc", "dadoeval")
    )
    print_known("UN speeches, 1946–2022", demo, speeches.sample(130, random_state=0))
    print_known("UN speeches of 1985", demo, speeches.query("year == 1985")[:100])
    known = letters.query("split == 'train'")[["text", "period"]]
    italian = Study.build(known, Path(work, "italian"), only=["corpus"])
    print_known("DaDoEval's letters", italian, letters.query("split == 'test_cross_genre'"))


def main(data):
    with tempfile.TemporaryDirectory() as work:
        studies = {name: corpus_study(name, data, work) for name in ("demo", "dadoeval", "hebrew")}
        print_ranges(pd.concat(held_out_answers(studies["demo"], work)))
        print_declined(studies, data)
        demo = Study.build("demo", Path(work, "default"), only=["corpus"])
        print_other_kinds(demo, data)
        print_all_known(demo, data, work)


if __name__ == "__main__":
    main(sys.argv[1])
