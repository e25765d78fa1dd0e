"""Cutting a corpus into passages, and dividing those so that a test is one on unseen text."""

from __future__ import annotations

import numpy as np
import pandas as pd
import scipy

from semchange_core.arrays import Ints, concatenated_ranges, offsets_of, slices_by_size
from semchange_core.corpus.store import CHUNK, Corpus
from semchange_core.corpus.stretches import pieces
from semchange_core.phrasing import some_of

SPLITS = ("author", "document", "paragraph")  # strictest first
FOLDS = 5
MIN_WORDS = 10
LONGEST = 1000  # tokens; a longer paragraph is more likely a text that lost its line breaks
PIECE = 200


def passages_of(corpus: Corpus, whole: bool = False) -> pd.DataFrame:
    """Every paragraph, or with `whole` every document: start, stop, words, document and period."""
    bounds = corpus.bounds if whole else pieces(np.asarray(corpus.paragraphs), LONGEST, PIECE)[0]
    words = [
        np.diff(offsets_of(corpus.is_term[corpus.tokens[part[0] : part[-1]]])[part - part[0]])
        for rows in slices_by_size(np.diff(bounds), CHUNK)
        for part in [bounds[rows.start : rows.stop + 1]]
    ]
    documents = np.arange(len(bounds) - 1) if whole else corpus.document_at(bounds[:-1])
    return pd.DataFrame(
        {
            "start": bounds[:-1],
            "stop": bounds[1:],
            "words": np.concatenate(words),
            "document": documents,
            "period": corpus.document_periods[documents],
        }
    )


def tokens_of(corpus: Corpus, passages: pd.DataFrame) -> tuple[Ints, Ints]:
    """The passages' tokens end to end, and where each passage starts."""
    starts = passages["start"].to_numpy()
    sizes = passages["stop"].to_numpy() - starts
    parts = [
        corpus.tokens[concatenated_ranges(starts[rows], sizes[rows])]
        for rows in slices_by_size(sizes, CHUNK)
    ]
    return np.concatenate([np.zeros(0, np.int32), *parts]), offsets_of(sizes)


def groups_of(corpus: Corpus, passages: pd.DataFrame) -> dict[str, Ints]:
    """For each split, what must stay on one side. A text with no author is its own author."""
    documents = passages["document"].to_numpy()
    groups = {"document": corpus.sources.works[documents], "paragraph": np.arange(len(passages))}
    return {"author": corpus.sources.owners[documents], **groups} if corpus.has_authors else groups


def obstacles(corpus: Corpus, passages: pd.DataFrame) -> dict[str, str | None]:
    """For each split, strictest first, why it cannot put every period on both sides."""
    found: dict[str, str | None] = dict.fromkeys(SPLITS)
    if not corpus.has_authors:
        found["author"] = (
            "Whole authors cannot be held out, because this corpus names none. Build it again "
            "with an author column, or use another split."
        )
    periods, count = passages["period"].to_numpy(), len(corpus.periods)
    for split, groups in groups_of(corpus, passages).items():
        pairs = np.unique(groups.astype(np.int64) * count + periods)
        thin = np.array(corpus.periods)[np.bincount(pairs % count, minlength=count) == 1]
        if len(thin):
            found[split] = (
                f"Whole {split}s cannot be held out, because there is only one {split} in "
                f"{some_of(thin, 5)}. Use wider periods, or another split."
            )
    return found


def assign_folds(groups: Ints, periods: Ints, count: int, seed: int) -> Ints:
    """A fold for each passage. Groups stay whole, and each period is spread over the folds."""
    random = np.random.default_rng(seed)
    members = np.unique(groups, return_inverse=True)[1]
    sizes = scipy.sparse.csr_array((np.ones(len(members)), (members, periods)))
    if sizes.shape[0] > 5000:
        # So many groups even out when they are dealt in turn, period by period.
        main_period = np.rint(sizes @ np.arange(sizes.shape[1]) / sizes.sum(axis=1))
        turn: Ints = np.argsort(np.lexsort((random.random(len(main_period)), main_period)))
        return turn[members] % count
    shares = sizes.toarray() / np.maximum(sizes.sum(axis=0), 1)
    load = np.zeros((count, shares.shape[1]))
    folds = np.zeros(len(shares), np.int64)
    # Large groups go first, in an order that the seed disturbs, each where its periods lack most.
    for group in np.argsort(-shares.sum(axis=1) * random.uniform(0.5, 1.5, len(shares))):
        folds[group] = np.argmin(load @ shares[group] + 1e-9 * load.sum(axis=1))
        load[folds[group]] += shares[group]
    return folds[members]
