"""Alignment, Experiment 1 and training, each against the usual way to do it.

    python -m benchmarks.alignment DATA_FOLDER [--runs 1] [--corpus corpora/ungdc/...]

The vectors are generated at the size of Tsakalidis et al. (2019). Training is timed on the demo,
or on a corpus in DATA_FOLDER by decade.
"""

import argparse
import tempfile
import time
from itertools import combinations, pairwise
from pathlib import Path

import numpy as np
import scipy

from benchmarks import baseline
from semchange_core.corpus.periods import PeriodRule
from semchange_core.parallel import job_count
from semchange_core.study.study import Study
from semchange_core.study.vectors import aligned, store
from semchange_core.vectors import displacement
from semchange_core.vectors.alignment.anchors import anchor_count
from semchange_core.vectors.alignment.sse import sse_matrix
from semchange_core.vectors.bench import experiments
from semchange_core.vectors.bench.mu_rank import Truth
from semchange_core.vectors.formats import write_word2vec
from semchange_core.vectors.importing import LABELS_FILE
from semchange_core.vectors.options import VectorOptions
from semchange_core.vectors.settings import VectorSettings
from semchange_core.vectors.training import train

CHANGED = 65


def write_generated_vectors(folder, words=47_886, dimensions=100, periods=14, seed=0):
    """Files for `semchange import`, a year each from 2000. The words are w0, w1 and so on.

    All words drift a little, each period is rotated, and the first 65 words, which the labels
    file lists, also take a step in some year.
    """
    random, names = np.random.default_rng(seed), [f"w{number}" for number in range(words)]
    changed = min(CHANGED, words // 20)
    space = random.standard_normal((words, dimensions), np.float32)
    noisiness = random.uniform(0.1, 0.4, (words, 1)).astype(np.float32)
    onsets = random.integers(1, periods, changed)
    Path(folder).mkdir(parents=True, exist_ok=True)
    for period in range(periods):
        space += 0.1 * random.standard_normal(space.shape, np.float32)
        stepping = np.flatnonzero(onsets == period)
        space[stepping] = random.permuted(space[stepping], axis=1)
        seen = space + noisiness * random.standard_normal(space.shape, np.float32)
        rotation = np.linalg.qr(random.standard_normal((dimensions,) * 2, np.float32))[0]
        write_word2vec(Path(folder, f"vectors_{2000 + period}.bin"), names, seen @ rotation, True)
    Path(folder, LABELS_FILE).write_text("".join(f"{name},change\n" for name in names[:changed]))
    return Path(folder)


def scipy_displacement(earlier, later, learned_on=slice(None), applied_to=slice(None)):
    """The paper's alignment, vectorised. Its scaling is left out, since no cosine sees it."""
    centres = [matrix[learned_on].mean(axis=0) for matrix in (earlier, later)]
    rotation, _ = scipy.linalg.orthogonal_procrustes(
        later[learned_on] - centres[1], earlier[learned_on] - centres[0]
    )
    one, other = earlier[applied_to] - centres[0], (later[applied_to] - centres[1]) @ rotation
    lengths = np.linalg.norm(one, axis=1) * np.linalg.norm(other, axis=1)
    return 1 - np.einsum("ij,ij->i", one, other) / lengths


def scipy_experiment_1(matrices, changed, runs):
    """The mean μ-rank of the 14 models, on the product's splits. All words are aligned once."""
    size, pairs, means = len(matrices[0]), list(pairwise(matrices)), []
    on_all = [scipy_displacement(*pair) for pair in pairs]
    for held in experiments.evaluation_sets(size, changed, experiments.EVALUATION_SHARES, runs, 0):
        training, sought = np.setdiff1d(np.arange(size), held), np.searchsorted(held, changed)
        first = np.array([scipy_displacement(*pair, training) for pair in pairs])
        lasting = training[np.argsort(first[:, training].mean(axis=0))]
        for pair, whole, moved in zip(pairs, on_all, first, strict=True):
            models = [whole[held], moved[held]] + [
                scipy_displacement(*pair, order[: anchor_count(k, len(training))], held)
                for order in (training[np.argsort(moved[training])], lasting)
                for k in experiments.EXPERIMENT_KS
            ]
            means += [
                np.argsort(np.argsort(-scores))[sought].mean() / len(held) for scores in models
            ]
    return 100 * np.mean(means)


def row(work, ours, theirs, target, repeats=1, agree=None):
    seconds, results = [], []
    for side in (ours, theirs):
        times = []
        for _ in range(repeats):
            start = time.perf_counter()
            result = side()
            times.append(time.perf_counter() - start)
        seconds.append(min(times))
        results.append(result)
    if agree:
        np.testing.assert_allclose(*results, atol=agree)
    ratio = seconds[1] / seconds[0]
    print(
        f"| {work} | {seconds[0]:.2f} s | {seconds[1]:.2f} s | {ratio:.1f}× | {target}× |",
        flush=True,
    )


def time_alignment(folder, runs):
    found, first = store.spaces(folder), aligned.first_pass(folder, "independent")
    # SciPy's procrustes works in double precision, so its side is given that, ready converted.
    matrices = [found.vectors[rows].astype(float) for rows in found.rows[:, first.panel.ids]]
    asked = VectorOptions("anchors", k="479", as_published=True)
    row(
        "A new k, all 13 steps, against SciPy",
        lambda: displacement.measure(found, first, asked, first).moved,
        lambda: [
            scipy_displacement(*pair, np.argsort(moved)[:479])
            for pair, moved in zip(pairwise(matrices), first.moved, strict=True)
        ],
        target=5,
        repeats=3,
        agree=1e-4,
    )
    row(
        "SSE heatmap, against SciPy",
        lambda: sse_matrix(first.panel)[np.triu_indices(len(matrices), 1)],
        lambda: [scipy.spatial.procrustes(*pair)[2] for pair in combinations(matrices, 2)],
        target=10,
        agree=1e-4,
    )
    truth = Truth(np.arange(CHANGED), np.ones((len(matrices) - 1, CHANGED), bool))
    row(
        f"Experiment 1, {runs} of its 40 runs at all five sizes, against SciPy",
        lambda: experiments.experiment_1(first, truth, 0, True, runs).table["mu_rank"].mean(),
        lambda: scipy_experiment_1(matrices, truth.places, runs),
        target=5,
        agree=1,  # with fewer anchors than dimensions, the published rotation is partly arbitrary
    )


def time_training(folder, scratch):
    import gensim  # noqa: F401  (so that neither side's time holds this import)

    corpus, settings = folder.corpus, VectorSettings(min_count=10)  # as the baseline has it
    texts = baseline.token_lists(corpus)
    row(
        f"Independent vectors of {corpus.documents['words'].sum():,} words, against gensim",
        lambda: train(corpus, settings, "independent", 0, scratch),
        lambda: list(baseline.train(texts, job_count())),
        target=1,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?", default=Path())
    parser.add_argument("--runs", type=int, default=1)
    parser.add_argument("--corpus")
    parser.add_argument("--only", choices=["alignment", "training"])
    given = parser.parse_args()
    print(f"| Work ({job_count()} cores) | semchange | Baseline | Ratio | Target |")
    print("|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        if given.only != "training":
            source = write_generated_vectors(scratch / "files")
            time_alignment(Study.import_vectors(source, scratch / "vectors").folder, given.runs)
        if given.only != "alignment":
            source = given.data / given.corpus if given.corpus else "demo"
            rule = PeriodRule(every=10) if given.corpus else None
            study = Study.build(source, scratch / "texts", periods=rule, only=["corpus"])
            time_training(study.folder, scratch / "training")


if __name__ == "__main__":
    main()
