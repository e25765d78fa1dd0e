"""The speed of dating against the usual way, in processor time on one thread, on the demo.

python -m benchmarks.dating_speed DATA_FOLDER
"""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
from threadpoolctl import threadpool_limits

from benchmarks.dating import corpus_study
from semchange_core.corpus.periods import PeriodRule
from semchange_core.dating.contract import columns_of
from semchange_core.dating.material import paragraphs_of, texts_of
from semchange_core.dating.models import networks
from semchange_core.dating.models.word_vectors import DIMENSIONS
from semchange_core.study.study import Study

SHARE = 12  # one batch in so many of an epoch is timed


class Bucketed(networks.Windows):
    def batches(self, size, random=None):
        by_length = sorted(
            super().batches(size, random), key=lambda batch: self.lengths[batch].max()
        )
        return by_length[SHARE // 2 :: SHARE]


class Padded(networks.Windows):
    """The usual batches: drawn at random, and all of the full width."""

    def batches(self, size, random=None):
        order = random.permutation(len(self.lengths))
        return [order[start : start + size] for start in range(0, len(order), size)][
            SHARE // 2 :: SHARE
        ]

    def width(self, lengths):
        return networks.WINDOW


def seconds(work, *arguments):
    started = time.process_time()
    work(*arguments)
    return time.process_time() - started


def row(work, ours, usual, theirs):
    print(f"| {work} | {ours:.2f} s | {usual} | {theirs:.2f} s | {ours / theirs:.2f} |")


def epochs(corpus, passages):
    """The time does not depend on what the vectors hold, so they are random."""
    size, periods = len(corpus.words), passages["period"].to_numpy()
    vectors = np.random.default_rng(0).standard_normal((size + 1, DIMENSIONS), np.float32) / 2
    weights = {"columns": columns_of(np.arange(size), size), "vectors": vectors}
    for name, batch_size in (("cnn", 32), ("gru", 64)):
        times = []
        for batching in (Bucketed, Padded):
            with networks.repeatable(0):
                trainer = networks.Trainer(name, np.zeros(4, np.float32), batch_size, 0)
                windows = batching(texts_of(corpus, passages), weights)
                # torch prepares a kernel once for each width; a whole epoch hardly notices.
                trainer.epoch(windows, periods, lambda share: None)
                times.append(seconds(trainer.epoch, windows, periods, lambda share: None))
        work = f"{name.upper()}, every {SHARE}th batch of an epoch"
        row(work, times[0], "Batches padded to 256", times[1])


def growth(data, work):
    """Texts of fourteen words from the UN speeches. Building the corpus is not timed."""
    speeches = pd.read_json(Path(data, "corpora/ungdc/corpus.jsonl.gz"), lines=True)[::4]
    rows = [
        (" ".join(words[start : start + 14]), year)
        for words, year in zip(
            speeches["text"].str[:9000].str.split(), speeches["year"], strict=True
        )
        for start in range(0, len(words) - 14, 14)
    ]
    table, times = pd.DataFrame(rows, columns=["text", "year"]).sample(frac=1, random_state=0), []
    for count in (200_000, 20_000):
        rule = PeriodRule(edges=(1965, 1985, 2005))
        study = Study.build(table[:count], Path(work, str(count)), periods=rule, only=["corpus"])
        _ = study.folder.corpus.screening
        times.append(seconds(study.evaluate_dating))
    row("Train on 200,000 short texts", times[0], "20,000 of them", times[1])


def main(data):
    print("| Work | Ours | Against | Its time | Ours ÷ its |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as work, threadpool_limits(1):
        study = corpus_study("demo", data, work)
        corpus = study.folder.corpus
        passages = paragraphs_of(corpus, 0).passages
        texts = list(map(corpus.text, passages["start"], passages["stop"]))
        ours = seconds(study.evaluate_dating)
        for longest, features in ((1, "words"), (2, "words and pairs")):
            counter = TfidfVectorizer(ngram_range=(1, longest), sublinear_tf=True)
            plain = seconds(make_pipeline(counter, LinearSVC()).fit, texts, passages["period"])
            row("Train, calibrate and test the default", ours, f"TF-IDF and SVM, {features}", plain)
        epochs(corpus, passages)
        growth(data, work)
        times = [seconds(study.date, text) for text in texts[::200]]
        print(f"\nDating a paragraph: median {np.median(times):.3f} s, most {max(times):.3f} s.")


if __name__ == "__main__":
    main(sys.argv[1])
