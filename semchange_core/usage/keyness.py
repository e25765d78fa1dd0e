"""The words that one side uses more than another, by more than its sources differ."""

from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd
import scipy

from semchange_core.arrays import Bools, Floats
from semchange_core.corpus.spelling import Kind
from semchange_core.corpus.store import Corpus, find_period
from semchange_core.errors import SettingError, TooLittleTextError
from semchange_core.usage.breakdown import Breakdown, Units
from semchange_core.usage.intervals import benjamini_hochberg

MIN_USES = 5
Side = tuple[Any, Floats]  # sparse counts, sources × ids, and the size of each source


def contrast(corpus: Corpus, first: Side, second: Side) -> pd.DataFrame:
    """By id: word, the log₂ ratio of the sides' rates with Fieller's 95% interval, and q.

    An end of the interval is infinite where a side's rate cannot be told from zero.
    """
    totals = first[0].sum(axis=0) + second[0].sum(axis=0)
    ids = np.flatnonzero((totals >= MIN_USES) & (corpus.kinds == Kind.WORD))
    (a, var_a, free_a), (b, var_b, free_b) = (_rates(*side, ids) for side in (first, second))
    freedom = (var_a + var_b) ** 2 / (var_a**2 / free_a + var_b**2 / free_b)
    critical = scipy.special.stdtrit(freedom, 0.975) ** 2
    clear_a, clear_b = a**2 - critical * var_a, b**2 - critical * var_b
    root = a * b + np.sqrt(np.maximum((a * b) ** 2 - clear_a * clear_b, 0))
    p = 2 * scipy.special.stdtr(freedom, -np.abs(a - b) / np.sqrt(var_a + var_b))
    with np.errstate(divide="ignore"):
        low, high = np.log2(clear_a.clip(0) / root), np.log2(root / clear_b.clip(0))
    q = benjamini_hochberg(p)
    words = corpus.vocabulary["word"].array.take(ids)
    columns = {"word": words, "log_ratio": np.log2(a / b), "low": low, "high": high, "q": q}
    return pd.DataFrame(columns, ids).assign(differs=(low > 0) | (high < 0))


def _rates(counts: Any, sizes: Floats, ids: Any) -> tuple[Floats, Floats, float]:
    """Each word's rate, its variance over the sources, and the degrees of freedom."""
    counts, shares = counts[:, ids].astype(float), sizes / sizes.sum()
    total, inflation = counts.sum(axis=0), 1 / np.maximum(1 - shares, 1e-9)
    variance = (
        inflation @ counts.power(2)
        - 2 * total * ((inflation * shares) @ counts)
        + total**2 * (inflation @ shares**2)
    )
    total = np.maximum(total, 0.5)  # half a use keeps the ratio finite
    freedom = max(1 / (shares @ shares) - 1, 1)
    return total / sizes.sum(), np.maximum(variance, total) / sizes.sum() ** 2, freedom


def strongest_first(table: pd.DataFrame) -> pd.DataFrame:
    """By the end of the interval that is nearer to no difference."""
    least = np.where(table["log_ratio"] > 0, table["low"], -table["high"])
    return table.iloc[np.lexsort((table["q"], -least))].reset_index(drop=True)


@lru_cache(maxsize=4)
def keywords(cells: Breakdown, first: str, second: str | None) -> pd.DataFrame:
    """Of one period or group against another, or against all the others.

    Groups are compared in the periods that have both, weighted to the same mix of periods.
    """
    corpus, by_group = cells.corpus, first.strip().lower() in map(_lower, cells.groups)
    words = corpus.sources.words

    def spelled(name: str) -> str:
        if by_group:
            return str(cells.groups[cells.group_index(name)])
        return cells.periods[find_period(cells.periods, name)]

    def texts(name: str) -> Bools:
        return cells.texts(group=name) if by_group else cells.texts(period=name)

    first, second = spelled(first), second and spelled(second)
    own = texts(first)
    other = cells.kept & ~own if second is None else texts(second)
    if (own & other).any():
        raise SettingError(f"Keywords need two different sides, not “{first}” twice.")
    side = np.select([own, other], [0, 1], -1)
    weights = _same_mix(cells, side) if by_group else np.ones(len(side))
    units = Units.of(corpus, np.where(weights > 0, side, -1), cells.owner)
    if len(units.sources) < 2 or units.sources.min() < 2:
        raise TooLittleTextError(
            f"Keywords need two {cells.source_name}s on each side"
            f"{', in periods that have both groups' * by_group}, or one writer's habits would "
            "pass for them. Choose other sides, or use wider periods."
        )
    plain, sizes = units.word_counts(), units.summed(words * weights)
    counts = units.word_counts(weights) if by_group else plain
    sides = [np.flatnonzero(units.cell == number) for number in (0, 1)]
    table = contrast(corpus, *((counts[rows], sizes[rows]) for rows in sides))
    for suffix, rows in zip(("", "_other"), sides, strict=True):
        table[f"uses{suffix}"] = plain[rows].sum(axis=0)[table.index].astype(np.int64)
        table[f"per_million{suffix}"] = (
            counts[rows].sum(axis=0)[table.index] / sizes[rows].sum() * 1e6
        )
    table.insert(1, "key_in", np.where(table["log_ratio"] > 0, first, second or "the rest"))
    return strongest_first(table)


def _lower(group: str | None) -> str | None:
    return group and group.lower()


def _same_mix(cells: Breakdown, side: Any) -> Floats:
    """Weights for the documents, which cut each period down to its smaller side."""
    words, steps = cells.corpus.sources.words, cells.step.clip(0)
    sizes = np.array([np.bincount(steps, words * (side == number)) for number in (0, 1)])
    return np.asarray((sizes.min(axis=0) / sizes.clip(1))[side, steps] * (side >= 0))
