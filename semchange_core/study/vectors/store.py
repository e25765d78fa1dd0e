"""A study's per-period vectors."""

import shutil
from contextlib import ExitStack
from dataclasses import asdict, replace
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path

import numpy as np
import pandas as pd

from semchange_core.arrays import Bools
from semchange_core.change.planted import Planted, plant_change
from semchange_core.corpus.selection import ALL, Selection, Where
from semchange_core.corpus.store import Corpus
from semchange_core.corpus.terms import find_term
from semchange_core.errors import StudyError, TooLittleTextError, WordError, unknown_choice
from semchange_core.phrasing import some_of
from semchange_core.storage.files import key_of
from semchange_core.storage.queue import Lane
from semchange_core.storage.stored import stored
from semchange_core.study.folder import StudyFolder, damaged
from semchange_core.vectors.imported import load_imported
from semchange_core.vectors.settings import PROTOCOLS
from semchange_core.vectors.spaces import Spaces
from semchange_core.vectors.training import threshold_of, train, train_side_by_side

Words = tuple[str, ...] | None


def protocols(folder: StudyFolder) -> tuple[str, ...]:
    return PROTOCOLS if folder.has_texts else PROTOCOLS[:1]


@stored("Training vectors", version=2, reads=["seed", "vectors"], lane=Lane.TRAINING)
def trained(folder: StudyFolder, protocol: str, where: Where) -> Spaces:
    corpus = folder.corpus.under(where)
    return train_in(folder, corpus, protocol, where, corpus.matching(where))


def is_trained(folder: StudyFolder, protocol: str, selection: Selection = ALL) -> bool:
    if not folder.has_texts:
        return protocol in protocols(folder)
    return trained.ready(folder, protocol, selection.where)


def train_in(
    folder: StudyFolder, corpus: Corpus, protocol: str, name: object, texts: Bools | None = None
) -> Spaces:
    """Periods are kept in the study as they finish, where a cluster and a second try find them."""
    settings = folder.settings.vectors
    scratch = _scratch(folder, protocol, name)
    found = train(corpus, settings, protocol, folder.seed, scratch, texts)
    shutil.rmtree(scratch, ignore_errors=True)
    return found


def train_both(folder: StudyFolder) -> None:
    """Ahead of asking for each protocol, which would leave cores idle."""
    missing = [protocol for protocol in protocols(folder) if not is_trained(folder, protocol)]
    if len(missing) > 1:
        with ExitStack() as holding:
            for protocol in missing:
                holding.enter_context(trained.job(folder, protocol, ()).held())
            scratches = {protocol: _scratch(folder, protocol, ()) for protocol in missing}
            if not any(is_trained(folder, protocol) for protocol in missing):
                train_side_by_side(folder.corpus, folder.settings.vectors, folder.seed, scratches)


def _scratch(folder: StudyFolder, protocol: str, name: object) -> Path:
    settings = asdict(folder.settings.vectors)
    key = key_of(trained.versions, folder.basis, protocol, name, folder.seed, settings)
    return folder.data / f"training-{key}"


def planted(folder: StudyFolder, words: int) -> Planted:
    # Twice the vectors' threshold, so that uneven periods leave the planted words their vectors.
    least = 2 * threshold_of(folder.corpus, folder.settings.vectors)
    return plant_change(folder.corpus, words, folder.seed, min_count=least)


@stored("Planting change", version=1, needs=[trained], lane=Lane.KEPT)
def planted_vectors(folder: StudyFolder, words: int, protocol: str) -> tuple[Spaces, pd.DataFrame]:
    made = planted(folder, words)
    return train_in(folder, made.corpus, protocol, ("planted", words)), made.table


def spaces(
    folder: StudyFolder, protocol: str = "independent", where: Where = (), plant: int | None = None
) -> Spaces:
    """With `plant`, those of a copy of the texts in which so many words were made to change."""
    if protocol not in PROTOCOLS:
        raise unknown_choice("protocol", protocol, PROTOCOLS)
    if plant is not None:
        return planted_vectors(folder, plant, protocol)[0]
    if folder.has_texts:
        return trained(folder, protocol, where)
    if where or protocol != "independent":
        raise StudyError(
            f"{'A filter' if where else 'Continuous training'} needs the texts, and this study "
            "holds only imported vectors. Build a study from the texts to use it."
        )
    try:
        return _imported(folder.input)
    except (OSError, ValueError, TypeError, KeyError) as error:
        raise damaged(folder.path, error) from error


_imported = lru_cache(maxsize=4)(load_imported)


def selected(folder: StudyFolder, protocol: str, selection: Selection) -> Spaces:
    """The vectors of the selected texts, in the selected periods alone. Word ids stay."""
    found = spaces(folder, protocol, selection.where)
    return _narrowed(found, pair_of(found, selection)) if selection.pair else found


def pair_of(found: Spaces, selection: Selection) -> tuple[int, int]:
    first, last = selection.periods(found.periods)
    for period in (first, last):
        if not found.sizes[period]:
            raise TooLittleTextError(
                f"{found.periods[period]} has too little text for vectors. Choose another period."
            )
    return first, last


@lru_cache(maxsize=4)
def _narrowed(found: Spaces, periods: tuple[int, int]) -> Spaces:
    spans = [found.span(period) for period in periods]
    narrow = Spaces.of(
        [found.periods[period] for period in periods],
        found.vocabulary["word"].array,
        [found.members[span] for span in spans],
        [found.vectors[span] for span in spans],
    )
    counts = None if found.counts is None else found.counts[list(periods)]
    return replace(narrow, counts=counts, threshold=found.threshold)


def word_id(folder: StudyFolder, typed: str, found: Spaces, selection: Selection = ALL) -> int:
    """A word's id among the selected vectors. The error for one that has none says why."""
    word = folder.spelled(typed)
    if (known := found.find(word)) is not None and len(found.periods_of(known)):
        return known
    if not folder.has_texts:
        if known is not None:
            raise WordError(f"“{word}” is absent from {' and '.join(found.periods)}.")
        similar = get_close_matches(word, found.vocabulary["word"][:50_000], n=5, cutoff=0.7)
        raise WordError(
            f"“{word}” is absent from the imported vectors: no file has it, or its rows are all "
            "zeros." + f" Did you mean: {', '.join(similar)}?" * bool(similar)
        )
    corpus, term = folder.corpus, find_term(folder.corpus, typed)
    uses = term.counted_by_document * selection.texts(corpus)
    counts = np.bincount(corpus.document_periods, uses, len(corpus.periods)).astype(int)
    if not term.is_word or counts.max() >= (found.threshold or 0):
        raise WordError(
            f"“{typed.strip()}” has no vector. Vectors are for single words, and not for phrases, "
            "numbers, marks or words that were left out."
        )
    used = [f"{counts[p]} in {folder.periods[p]}" for p in np.flatnonzero(counts)]
    listed = f" ({some_of(used, 12)})" * bool(used)
    raise WordError(
        f"“{word}” is too rare for a vector, which needs {found.threshold} uses in a period. It "
        f"has {counts.sum():,} in the texts{selection.description}{listed}. Build with wider "
        "periods or a lower minimum count."
    )
