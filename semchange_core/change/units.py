"""Which texts a comparison uses, and what counts as one independent piece of evidence."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from semchange_core.arrays import Bools, Ints, concatenated_ranges, offsets_of
from semchange_core.corpus.selection import Selection
from semchange_core.corpus.store import Corpus
from semchange_core.errors import TooLittleTextError

MIN_UNITS = 5  # on each side, for a test
LONG_FILE = 100_000  # words; a period's only text counts as a collection from this size on
MAX_UNITS = 100_000  # more are bundled with their neighbours, which bounds memory
_BLOCKS = 40  # that a period's text is cut into, when it has to be


@dataclass(frozen=True)
class Units:
    """The corpus as stretches of text. Each belongs to one unit, and each unit to one step."""

    starts: Ints  # the position at which each stretch starts
    of_stretch: Ints  # its unit, or -1 where the text is not compared
    steps: Ints  # for each unit, an index into `periods`
    owners: Ints  # for each unit, its author, or else a number of its own
    periods: Ints  # the periods compared, as indices into the corpus's
    kept: Bools  # the documents that are compared
    testable: bool
    name: str  # author, text or block
    all_named: bool  # whether every text has an author

    def at(self, positions: Ints) -> Ints:
        return self.of_stretch[np.searchsorted(self.starts, positions, "right") - 1]

    @property
    def description(self) -> str:
        """What the unit is, and what that leaves unchecked."""
        if self.name == "block":
            return (
                "Where a period has too few texts, blocks of text count as the units, so a "
                "difference between its authors or topics cannot be told from a change over time."
            )
        if self.name == "author":
            others = "" if self.all_named else ", and so does each text without one"
            return f"Each author counts once in a period{others}."
        return (
            "Each text counts once; with no authors to tell apart, one writer's habits can pass "
            "for change."
        )


def find_units(corpus: Corpus, selection: Selection) -> Units:
    kept, periods = _compared(corpus, selection)
    documents = corpus.documents[kept]
    steps = np.searchsorted(periods, documents["period"])
    authors = pd.factorize(pd.Series(corpus.sources.authors[kept]).replace(-1, np.nan))[0]
    by_author = authors.max() > 0
    known = (authors >= 0) & by_author
    owners = np.where(known, authors, authors.max() + 1 + corpus.sources.works[kept])
    units = np.unique(steps * (owners.max() + 1) + owners, return_inverse=True)[1]

    units_in_step = np.bincount(steps[np.unique(units, return_index=True)[1]])[steps]
    step_words = np.bincount(steps, documents["words"])[steps]
    long_file = (units_in_step == 1) & ~known & (step_words >= LONG_FILE)
    testable = _enough_on_both_sides(steps, owners, np.where(long_file, MIN_UNITS, 1))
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
    keys = np.unique(keys, return_inverse=True)[1] // -(-len(np.unique(keys)) // MAX_UNITS)
    _, firsts, numbered = np.unique(keys * len(periods) + steps[source], True, True)
    of_stretch = np.full(len(rows), -1, np.int32)
    of_stretch[compared] = numbered
    return Units(
        starts=starts,
        of_stretch=of_stretch,
        steps=steps[source][firsts],
        owners=pd.factorize(np.where(in_blocks[source], -1 - keys, owners[source])[firsts])[0],
        periods=periods,
        kept=kept,
        testable=testable,
        name="block" if in_blocks.any() else "author" if known.any() else "text",
        all_named=bool(known.all()),
    )


def _compared(corpus: Corpus, selection: Selection) -> tuple[Bools, Ints]:
    kept = selection.texts(corpus) & corpus.sources.counted
    periods = np.unique(corpus.document_periods[kept])
    if len(periods) < 2:
        empty = [corpus.periods[p] for p in selection.periods(corpus.periods) if p not in periods]
        raise TooLittleTextError(
            f"A comparison needs two periods, but no text is left in {', '.join(empty[:8])} once "
            f"{'the filter is applied and ' if selection.where else ''}copies of earlier texts "
            "are set aside. Choose other periods or another filter, or add texts."
        )
    return kept, periods


def _enough_on_both_sides(steps: Ints, owners: Ints, worth: Ints) -> bool:
    """Whether some cut has enough distinct authors or texts before it and from it on."""
    spans = pd.DataFrame({"step": steps, "worth": worth}).groupby(owners)
    worth = spans["worth"].max()
    before = np.cumsum(np.bincount(spans["step"].min(), worth, steps.max() + 1))[:-1]
    after = worth.sum() - np.cumsum(np.bincount(spans["step"].max(), worth))[:-1]
    return bool((np.minimum(before, after) >= MIN_UNITS).any())
