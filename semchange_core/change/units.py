"""Which texts a comparison uses, and what counts as one independent piece of evidence."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from semchange_core.arrays import Bools, Ints, concatenated_ranges, offsets_of, sorted_set
from semchange_core.change.groups.sources import contemporaries, sources_of
from semchange_core.corpus.fitness import MIN_SOURCES, enough_on_both_sides, lasting
from semchange_core.corpus.selection import Selection
from semchange_core.corpus.store import Corpus
from semchange_core.errors import TooLittleTextError

MIN_UNITS = MIN_SOURCES
LONG_FILE = 100_000  # words; a period's only text counts as a collection from this size on
MAX_UNITS = 100_000  # between groups; with more, several sources make one, which bounds memory
_POOLS, _POOLS_A_PERIOD = 128, 16  # in all, and at least
_BLOCKS = 40  # that a period's text is cut into, when it has to be


@dataclass(frozen=True)
class Units:
    """The corpus as stretches of text. Each belongs to one unit, and each unit to one step."""

    starts: Ints  # the position at which each stretch starts
    of_stretch: Ints  # its unit, or -1 where the text is not compared or is set aside
    steps: Ints  # for each unit, an index into `periods`
    owners: Ints  # for each unit, its author, or else a number of its own
    periods: Ints  # the periods compared, as indices into the corpus's
    kept: Bools  # the documents that are compared
    testable: bool
    name: str  # author, text or block
    all_named: bool  # whether every text has an author
    # A test must exchange units only within a stratum. Over time, that is a unit's author where
    # they are too few to test across, and otherwise 0.
    strata: Ints
    sides: Ints  # for each unit, 1 in the second of two groups, and otherwise 0
    groups: tuple[str, ...] = ()  # their names, if groups are compared
    work_column: str | None = None  # the column that joins rows into texts
    pooled: int = 1  # sources in a unit, between groups

    def at(self, positions: Ints) -> Ints:
        return self.of_stretch[np.searchsorted(self.starts, positions, "right") - 1]

    @cached_property
    def cells(self) -> Ints:
        """For each unit, its step. A second group's steps are numbered on from the first's."""
        return np.asarray(self.steps + len(self.periods) * self.sides)

    @property
    def cell_count(self) -> int:
        return len(self.periods) * (len(self.groups) or 1)

    @property
    def pools_a_period(self) -> int:
        """Over time, many units are tested in this many pools, which is much quicker. Or 0."""
        pools = max(_POOLS // len(self.periods), _POOLS_A_PERIOD)
        return pools if not self.groups and np.bincount(self.steps).max() > 2 * pools else 0

    def count(self, positions: Ints) -> Ints:
        """How many of these lie in each cell."""
        units = self.at(positions)
        return np.bincount(self.cells[units[units >= 0]], minlength=self.cell_count)

    def word_counts(self, corpus: Corpus, min_count: int) -> Ints:
        """Uses by id and cell, up to the last id that has `min_count` in the whole corpus."""
        if not self.groups:
            return corpus.period_counts(min_count, self.kept)[:, self.periods]
        units = np.maximum.reduceat(
            self.of_stretch, np.searchsorted(self.starts, corpus.bounds[:-1])
        )
        return np.hstack(
            [
                corpus.period_counts(min_count, self.kept & (self.sides[units] == side))[
                    :, self.periods
                ]
                for side in (0, 1)
            ]
        )

    @property
    def description(self) -> str:
        """What the unit is, and what that leaves unchecked."""
        if self.name == "block":
            return (
                "Where a period has too few texts, blocks of text count as the units, so a "
                "difference between its authors or topics cannot be told from a change over time."
            )
        joined = f" (the rows with one “{self.work_column}”)" * bool(self.work_column)
        if self.pooled > 1:
            return (
                f"There are too many {self.name}s{joined} to test one by one, so they are pooled "
                f"{self.pooled:,} at a time, and each pool counts once in a period."
            )
        if self.name == "author":
            others = "" if self.all_named else f", and so does each text{joined} without one"
            return f"Each author counts once in a period{others}."
        if self.groups:
            return (
                f"Each text{joined} counts once; with no or too few authors to test across, a "
                "finding holds for these writers alone."
            )
        if authors := int(self.strata.max()):
            return (
                f"With {authors + 1} authors or outlets, too few to test across, each text{joined} "
                "counts once and is tested against others of the same one. A finding holds for "
                "these alone."
            )
        return (
            f"Each text{joined} counts once; with no authors to tell apart, one writer's habits "
            "can pass for change."
        )


def find_units(corpus: Corpus, selection: Selection) -> Units:
    corpus = corpus.under(selection.where)
    if selection.between:
        return _of_groups(corpus, selection)
    kept, periods = _compared(corpus, selection)
    steps = np.searchsorted(periods, corpus.document_periods[kept])
    owners, known, strata = _owners(corpus, kept, steps)
    owners = pd.factorize(owners * (strata.max() + 1) + strata)[0]
    units = np.unique(steps * (owners.max() + 1) + owners, return_inverse=True)[1]

    units_in_step = np.bincount(steps[np.unique(units, return_index=True)[1]])[steps]
    step_words = np.bincount(steps, corpus.sources.words[kept])[steps]
    long_file = (units_in_step == 1) & ~known & (step_words >= LONG_FILE)
    testable = enough_on_both_sides(steps, owners, np.where(long_file, MIN_UNITS, 1))
    # Without a test, blocks at least let a word be scored where a side has one author or text.
    in_blocks = long_file if testable else units_in_step < 2
    sizes = np.diff(corpus.bounds)
    block_size = np.maximum(np.bincount(steps, sizes[kept])[steps] // _BLOCKS, 200)
    pieces = np.ones(len(kept), np.int64)
    pieces[kept] = np.where(in_blocks, np.ceil(sizes[kept] / block_size), 1).clip(1)

    rows = np.repeat(np.arange(len(kept)), pieces)
    within = concatenated_ranges(np.zeros(len(kept), np.int64), pieces)
    compared = kept[rows]
    source = offsets_of(kept)[rows[compared]]
    starts = corpus.bounds[rows] + within * sizes[rows] // pieces[rows]
    blocks = (starts[compared] // block_size[source]).astype(int) * len(periods) + steps[source]
    keys = np.where(in_blocks[source], len(units) + blocks, units[source])
    _, firsts, numbered = np.unique(keys * len(periods) + steps[source], True, True)
    of_stretch = np.full(len(rows), -1, np.int32)
    of_stretch[compared] = numbered
    return Units(
        *_less_aside(corpus, starts, of_stretch),
        steps=steps[source][firsts],
        owners=pd.factorize(np.where(in_blocks[source], -1 - keys, owners[source])[firsts])[0],
        periods=periods,
        kept=kept,
        testable=testable,
        name="block" if in_blocks.any() else "author" if known.any() else "text",
        all_named=bool(known.all()),
        strata=strata[source][firsts],
        sides=np.zeros(len(firsts), np.int64),
        work_column=None if known.all() else corpus.sources.work_column,
    )


def _of_groups(corpus: Corpus, selection: Selection) -> Units:
    """A unit is a source's texts in one period and group."""
    kept = contemporaries(corpus, selection)
    periods, steps = np.unique(corpus.document_periods[kept], return_inverse=True)
    sides = selection.sides(corpus)[kept]
    owners, known, strata = sources_of(corpus, kept, sides, MIN_UNITS)
    cells, pooled = steps + len(periods) * sides, 1
    while len(pd.unique(owners // pooled * 2 * len(periods) + cells)) > MAX_UNITS:
        pooled *= 2
    if pooled > 1:
        owners = pd.factorize((owners // pooled * (strata.max() + 1) + strata) * 2 + sides)[0]
    _, firsts, numbered = np.unique(owners * 2 * len(periods) + cells, True, True)
    of_document = np.full(len(kept), -1, np.int32)
    of_document[kept] = numbered
    return Units(
        *_less_aside(corpus, corpus.bounds[:-1], of_document),
        steps=steps[firsts],
        owners=owners[firsts],
        periods=periods,
        kept=kept,
        testable=all(len(pd.unique(owners[sides == side])) >= MIN_UNITS for side in (0, 1)),
        name="author" if known.any() else "text",
        all_named=bool(known.all()),
        strata=strata[firsts],
        sides=sides[firsts],
        groups=selection.groups,
        work_column=None if known.all() else corpus.sources.work_column,
        pooled=pooled,
    )


def _less_aside(corpus: Corpus, starts: Ints, of_stretch: Ints) -> tuple[Ints, Ints]:
    edges = sorted_set(starts, corpus.sources.aside.edges)
    of_stretch = of_stretch[np.searchsorted(starts, edges, "right") - 1]
    return edges, np.where(corpus.sources.aside.holds(edges), -1, of_stretch)


def _owners(corpus: Corpus, kept: Bools, steps: Ints) -> tuple[Ints, Bools, Ints]:
    """For each kept document: its source's number, whether that is an author, and its stratum."""
    authors = pd.factorize(pd.Series(corpus.sources.authors[kept]).replace(-1, np.nan))[0]
    known, same = (authors >= 0) & (authors.max() > 0), np.zeros(len(steps), np.int64)
    owners = pd.factorize(corpus.sources.owners[kept])[0]
    if known.any() and enough_on_both_sides(steps, owners):
        return owners, known, same
    strata = pd.factorize(authors)[0] if known.any() else same
    works = pd.factorize(corpus.sources.works[kept] * (strata.max() + 1) + strata)[0]
    if not known.any():
        return works, known, same
    if lasting(steps, strata, works):
        return works, np.zeros(len(steps), bool), strata
    return owners, known, same


def _compared(corpus: Corpus, selection: Selection) -> tuple[Bools, Ints]:
    kept = selection.texts(corpus) & corpus.sources.counted
    periods = np.unique(corpus.document_periods[kept])
    if len(periods) < 2:
        empty = [corpus.periods[p] for p in selection.periods(corpus.periods) if p not in periods]
        raise TooLittleTextError(
            f"A comparison needs two periods, but no text is left in {', '.join(empty[:8])} once "
            f"{'the filter is applied and ' if selection.where else ''}repeats and other "
            "languages are set aside. Choose other periods or another filter, or add texts."
        )
    return kept, periods
