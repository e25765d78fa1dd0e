"""One period's skip-gram model: a job that reads and writes files, and is safe to run twice."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from uuid import uuid4

import numpy as np

from semchange_core.arrays import Floats, Ints, concatenated_ranges, offsets_of, slices_by_size
from semchange_core.corpus.store import mapped
from semchange_core.vectors.settings import VectorSettings

# gensim trains at most 10,000 words a call and drops the rest without a word.
LONGEST_PIECE = 500
_BATCH = 10_000 - LONGEST_PIECE
_SAMPLE, _FIRST_RATE, _LAST_RATE = 1e-3, 0.025, 0.0001  # gensim's defaults
_ENOUGH = 5_000_000  # words times epochs


@dataclass(frozen=True)
class PeriodTask:
    """The folder holds, for period p: p-ids (its words), p-text (as indices into those) and
    p-pieces (where each piece of text starts). The job adds p-weights.
    """

    folder: Path
    period: int
    settings: VectorSettings
    seed: int
    after: tuple[int, ...] = ()  # finished periods whose weights it starts from, latest last

    @property
    def is_done(self) -> bool:
        return (self.folder / f"{self.period}-weights.npy").exists()

    def load(self, name: str, period: int | None = None) -> Ints:
        return mapped(self.folder, f"{self.period if period is None else period}-{name}")

    def save(self, name: str, array: Ints) -> None:
        draft = self.folder / f"{uuid4().hex}.npy"
        np.save(draft, array)
        draft.replace(self.folder / f"{self.period}-{name}.npy")


def train_period(job: PeriodTask) -> None:
    """Feed gensim's training routine directly: one thread, so a seed gives one answer."""
    if job.is_done:
        return
    from gensim.models import Word2Vec
    from gensim.models.word2vec_inner import train_batch_sg

    settings, counts = job.settings, job.load("counts")
    random = np.random.default_rng([job.seed % 2**63, job.period])
    model = Word2Vec(
        vector_size=settings.dimensions,
        window=settings.window,
        sg=1,
        sample=0,  # `_batches` thins out frequent words, at array speed
        min_count=1,
        sorted_vocab=0,
        workers=1,
        seed=int(random.integers(2**31)),
    )
    model.build_vocab_from_freq({str(index): count for index, count in enumerate(counts.tolist())})
    model.wv.key_to_index = {int(key): row for key, row in model.wv.key_to_index.items()}
    _inherit(job, model.wv.vectors, model.syn1neg)
    scratch = np.zeros(settings.dimensions, np.float32)
    first_rate = _first_rate(int(counts.sum()) * settings.epochs)
    for pieces, done in _batches(job, random):
        rate = first_rate - (first_rate - _LAST_RATE) * done
        train_batch_sg(model, pieces, rate, scratch, False)
    job.save("weights", np.stack([model.wv.vectors, model.syn1neg]))


def _first_rate(words_seen: int) -> float:
    """At gensim's rate, a small period ends with all its vectors pointing nearly one way."""
    return _FIRST_RATE * float(np.clip(np.sqrt(_ENOUGH / words_seen), 1, 3))


def _inherit(job: PeriodTask, vectors: Floats, contexts: Floats) -> None:
    """Start each word from the last period that had it. New words keep their random start."""
    ids = job.load("ids")
    for earlier in job.after:
        _, here, there = np.intersect1d(ids, job.load("ids", earlier), True, True)
        vectors[here], contexts[here] = job.load("weights", earlier)[:, there]


def _batches(
    job: PeriodTask, random: np.random.Generator
) -> Iterator[tuple[list[list[int]], float]]:
    """Pieces of text in a new order each epoch, lest the last author count most."""
    text, bounds, counts = job.load("text"), job.load("pieces"), job.load("counts")
    ratio = _SAMPLE * len(text) / counts
    keep = (np.sqrt(ratio) + ratio).astype(np.float32)
    sizes = np.diff(bounds)
    done = 0
    for _ in range(job.settings.epochs):
        order = random.permutation(len(sizes))
        for batch in slices_by_size(sizes[order], _BATCH):
            chosen = order[batch]
            words = text[concatenated_ranges(bounds[chosen], sizes[chosen])]
            kept = random.random(len(words), np.float32) < keep[words]
            edges = offsets_of(kept)[offsets_of(sizes[chosen])].tolist()
            flat = words[kept].tolist()
            share = done / (job.settings.epochs * len(text))
            yield [flat[start:stop] for start, stop in pairwise(edges)], share
            done += len(words)
