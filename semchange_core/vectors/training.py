"""The two training protocols: a model a period, each on its own or each from the last."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from semchange_core.arrays import Bools, Ints, concatenated_ranges, offsets_of, slices_by_size
from semchange_core.corpus.spelling import Kind
from semchange_core.corpus.store import CHUNK, Corpus
from semchange_core.errors import TooLittleTextError
from semchange_core.parallel import in_processes
from semchange_core.progress import report
from semchange_core.vectors.settings import VectorSettings
from semchange_core.vectors.skipgram import LONGEST_PIECE, PeriodTask, train_period
from semchange_core.vectors.spaces import Spaces

_FEWEST_WORDS = 10  # a period with a smaller vocabulary gets no vectors
_WORTH_PROCESSES = 2_000_000  # words times epochs; each process takes seconds to import gensim


def train(
    corpus: Corpus,
    settings: VectorSettings,
    protocol: str,
    seed: int,
    scratch: Path,
    texts: Bools | None = None,
) -> Spaces:
    """Train every period, on all texts or these. What `scratch` holds finished is not redone."""
    texts = np.ones(len(corpus.documents), bool) if texts is None else texts
    label = f"Training {protocol} vectors"
    report(label, 0.0)
    sizes = _sizes(corpus, texts)
    threshold = threshold_of(corpus, settings, texts)
    counts = corpus.period_counts(threshold, texts).T
    trained = (counts >= threshold) & corpus.is_term[: counts.shape[1]]
    # Numbers serve as company for words, but are not ranked or offered as neighbours.
    kept = trained & (corpus.kinds[: counts.shape[1]] == Kind.WORD)
    kept[kept.sum(axis=1) < _FEWEST_WORDS] = False
    usable = np.flatnonzero(kept.any(axis=1)).tolist()
    if len(usable) < 2:
        raise TooLittleTextError(
            f"Word vectors need two periods in which at least {_FEWEST_WORDS} words are used "
            f"{threshold} times or more, and this corpus has {len(usable)}. Add text, or build "
            "with wider periods."
        )

    scratch.mkdir(parents=True, exist_ok=True)
    jobs = {period: PeriodTask(scratch, period, settings, seed) for period in usable}
    if protocol == "continuous":
        jobs = {p: replace(jobs[p], after=tuple(usable[:place])) for place, p in enumerate(usable)}
    for period, job in jobs.items():
        if not job.is_done:
            documents = np.flatnonzero(texts & (corpus.document_periods == period))
            _write_text(corpus, job, documents, np.flatnonzero(trained[period]), counts[period])
    done = 0.0
    for job in _run(list(jobs.values()), sizes):
        done += sizes[job.period]
        report(label, done / sizes[usable].sum())

    ids = np.flatnonzero(kept.any(axis=0))
    spaces = Spaces.of(
        corpus.periods,
        corpus.vocabulary["word"].array.take(ids),
        [np.flatnonzero(row) for row in kept[:, ids]],
        (job.load("weights")[0][kept[period, trained[period]]] for period, job in jobs.items()),
    )
    thin = [name for period, name in enumerate(corpus.periods) if period not in jobs]
    notes = [f"Left out, with too little text for vectors: {', '.join(thin)}."] if thin else []
    return replace(spaces, counts=counts[:, ids], threshold=threshold, notes=notes)


def threshold_of(corpus: Corpus, settings: VectorSettings, texts: Bools | bool = True) -> int:
    """The uses that a word needs in a period to get a vector there."""
    return settings.threshold(float(np.median(_sizes(corpus, texts))))


def _sizes(corpus: Corpus, texts: Bools | bool) -> Ints:
    words = corpus.sources.words * texts
    return np.bincount(corpus.document_periods, words, len(corpus.periods))


def _run(jobs: list[PeriodTask], sizes: Ints) -> Iterator[PeriodTask]:
    if any(job.after for job in jobs):
        rounds = [[job] for job in jobs]
    else:
        rounds = [sorted(jobs, key=lambda job: -sizes[job.period])]
    small = sizes.sum() * jobs[0].settings.epochs < _WORTH_PROCESSES
    for together in rounds:
        results = in_processes(train_period, together, len(jobs) + 1 if small else 2)
        yield from (job for job, _ in zip(together, results, strict=True))


def _write_text(corpus: Corpus, job: PeriodTask, documents: Ints, ids: Ints, counts: Ints) -> None:
    """A period's trained words, in pieces that never cross from one document to the next."""
    index_of = np.full(len(corpus.vocabulary), -1, np.int32)
    index_of[ids] = np.arange(len(ids))
    starts, sizes = corpus.bounds[documents], np.diff(corpus.bounds)[documents]
    text = np.empty(counts[ids].sum(), np.int32)
    lengths, filled = [], 0
    for rows in slices_by_size(sizes, CHUNK):
        positions = concatenated_ranges(starts[rows], sizes[rows])
        indices = index_of[corpus.tokens[positions]]
        known = (indices >= 0) & ~corpus.sources.aside.holds(positions)
        ends = offsets_of(known)[offsets_of(sizes[rows])]
        text[filled : filled + ends[-1]] = indices[known]
        filled += ends[-1]
        lengths.append(np.diff(ends))
    bounds = offsets_of(np.concatenate(lengths))
    pieces = -(-np.diff(bounds) // LONGEST_PIECE)
    within = LONGEST_PIECE * concatenated_ranges(np.zeros_like(pieces), pieces)
    job.save("pieces", np.append(np.repeat(bounds[:-1], pieces) + within, len(text)))
    job.save("text", text)
    job.save("ids", ids)
    job.save("counts", counts[ids])
