"""The texts of two groups that can be compared, and their sources."""

import numpy as np
import pandas as pd

from semchange_core.arrays import Bools, Ints
from semchange_core.corpus.selection import Selection
from semchange_core.corpus.store import Corpus
from semchange_core.errors import TooLittleTextError

_APART = 2.5  # standard errors between the groups' dates inside a period


def contemporaries(corpus: Corpus, selection: Selection) -> Bools:
    """The selected texts, less those of times from which the other group has none."""
    kept, sides = selection.texts(corpus) & corpus.sources.counted, selection.sides(corpus)
    texts = pd.DataFrame(
        {
            "year": corpus.documents["first_year"].to_numpy(float, na_value=np.nan),
            "side": sides,
            "owner": corpus.sources.owners,
        }
    )[kept]
    for _, own in texts.groupby(corpus.document_periods[kept]):
        if _one_is_later(own):
            years = own.groupby("side")["year"]
            kept[own.index] = own["year"].between(years.min().max(), years.max().min())
    size, periods = len(corpus.periods), corpus.document_periods
    both = [np.bincount(periods[kept & (sides == side)], minlength=size) > 0 for side in (0, 1)]
    kept &= np.logical_and(*both)[periods]
    if not kept.any():
        raise TooLittleTextError(
            f"{' and '.join(selection.groups)} have no texts from the same time, so a difference "
            "between them cannot be told from a change over time. Choose other groups or periods."
        )
    return np.asarray(kept)


def _one_is_later(texts: pd.DataFrame) -> bool:
    """Beyond what a random dealing of the sources would give."""
    years = texts.groupby(["side", "owner"])["year"].mean().dropna()
    sides = years.groupby("side").agg(["mean", "size"])
    if len(sides) < 2:
        return False
    error = years.std() * np.sqrt((1 / sides["size"]).sum())
    return bool(abs(sides["mean"].iloc[1] - sides["mean"].iloc[0]) > _APART * error)


def sources_of(corpus: Corpus, kept: Bools, sides: Ints, fewest: int) -> tuple[Ints, Bools, Ints]:
    """For each kept text: its source's number, whether that is an author, and its stratum.

    A source is permuted whole, among those that have most of their text in the same period.
    """
    authors, owners = corpus.sources.authors[kept], corpus.sources.owners[kept]
    known, within = authors >= 0, np.zeros(len(owners), np.int64)
    first, second = (np.unique(owners[sides == side]) for side in (0, 1))
    in_both = np.isin(owners, np.intersect1d(first, second))
    # Texts can stand in for too few authors only where no author's habits pass for a group's:
    # the groups are two authors, or each author is compared with themselves.
    if min(len(first), len(second)) < fewest and (len(first) == len(second) == 1 or in_both.all()):
        within = pd.factorize(owners * in_both)[0]
        owners, known = corpus.sources.works[kept] * (within.max() + 1) + within, known & False
    owners = pd.factorize(owners)[0]
    words = pd.Series(corpus.sources.words[kept]).groupby([owners, corpus.document_periods[kept]])
    largest = words.sum().sort_values(kind="stable").index.to_frame().groupby(level=0).last()
    home = largest[1].to_numpy()[owners]
    return owners, known, pd.factorize(home * (within.max() + 1) + within)[0]
