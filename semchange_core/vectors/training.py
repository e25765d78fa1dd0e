"""The two training protocols: a model a period, each on its own or each from the last."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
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


@dataclass(frozen=True)
class _Prepared:
    """The arrays are by period, and then by id."""

    tasks: list[PeriodTask]
    threshold: int
    sizes: Ints
    counts: Ints
    trained: Bools
    kept: Bools


def train(
    corpus: Corpus,
    settings: VectorSettings,
    protocol: str,
    seed: int,
    scratch: Path,
    texts: Bools | None = None,
) -> Spaces:
    """Train every period, on all texts or these. What `scratch` holds finished is not redone."""
    label = f"Training {protocol} vectors"
    report(label, 0.0)
    ready = _prepare(corpus, settings, protocol, seed, scratch, texts)
    if protocol == "continuous":
        rounds = [[task] for task in ready.tasks]
    else:
        rounds = [sorted(ready.tasks, key=lambda task: -ready.sizes[task.period])]
    _run(rounds, ready.sizes, label)

    kept, ids = ready.kept, np.flatnonzero(ready.kept.any(axis=0))
    spaces = Spaces.of(
        corpus.periods,
        corpus.vocabulary["word"].array.take(ids),
        [np.flatnonzero(row) for row in kept[:, ids]],
        (
            one.load("weights")[0][kept[one.period, ready.trained[one.period]]]
            for one in ready.tasks
        ),
    )
    thin = [name for name, row in zip(corpus.periods, kept, strict=True) if not row.any()]
    notes = [f"Left out, with too little text for vectors: {', '.join(thin)}."] if thin else []
    return replace(spaces, counts=ready.counts[:, ids], threshold=ready.threshold, notes=notes)


def train_side_by_side(
    corpus: Corpus, settings: VectorSettings, seed: int, scratches: Mapping[str, Path]
) -> None:
    """Fill each protocol's scratch folder, so that `train` finds its periods finished.

    Continuous periods wait for one another, so each runs beside its independent twin, which takes
    as long. Then no core idles, however large one period is.
    """
    report("Training vectors", 0.0)
    each = [_prepare(corpus, settings, name, seed, path, None) for name, path in scratches.items()]
    rounds = [list(twins) for twins in zip(*(ready.tasks for ready in each), strict=True)]
    _run(rounds, each[0].sizes, "Training vectors")


def _prepare(
    corpus: Corpus,
    settings: VectorSettings,
    protocol: str,
    seed: int,
    scratch: Path,
    texts: Bools | None,
) -> _Prepared:
    texts = np.ones(len(corpus.documents), bool) if texts is None else texts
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
    return _Prepared(list(jobs.values()), threshold, _sizes(corpus, texts), counts, trained, kept)


def threshold_of(corpus: Corpus, settings: VectorSettings, texts: Bools | bool = True) -> int:
    """The uses that a word needs in a period to get a vector there."""
    return settings.threshold(float(np.median(_sizes(corpus, texts))))


def _sizes(corpus: Corpus, texts: Bools | bool) -> Ints:
    words = corpus.sources.words * texts
    return np.bincount(corpus.document_periods, words, len(corpus.periods))


def _run(rounds: list[list[PeriodTask]], sizes: Ints, label: str) -> None:
    """The tasks of a round run together."""
    waiting = [[task for task in tasks if not task.is_done] for tasks in rounds]
    total, done = sum(sizes[task.period] for tasks in waiting for task in tasks), 0.0
    small = total * rounds[0][0].settings.epochs < _WORTH_PROCESSES
    for tasks in waiting:
        results = in_processes(train_period, tasks, len(tasks) + 1 if small else 2)
        for task, _ in zip(tasks, results, strict=True):
            done += sizes[task.period]
            report(label, done / total)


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
