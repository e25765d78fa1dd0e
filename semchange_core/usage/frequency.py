"""How often a term is used."""

import numpy as np
import pandas as pd

from semchange_core.arrays import Ints
from semchange_core.corpus.terms import Term
from semchange_core.usage.breakdown import Breakdown
from semchange_core.usage.intervals import rate_intervals


def frequency(term: Term, cells: Breakdown) -> pd.DataFrame:
    """For each period and group: uses, per_million with its 95% interval, and what it rests on.

    `texts` have the term; `words` and `sources` (authors, or else texts) are the whole cell's.
    Uses that are `set_aside` count nowhere else.
    """
    units, count = cells.units, len(cells.labels)
    uses, words = term.counted_by_document, cells.corpus.sources.words

    def by_cell(values: Ints) -> Ints:
        return np.bincount(cells.cell + 1, values, count + 1)[1:].astype(np.int64)

    rate, low, high = rate_intervals(units.summed(uses), units.summed(words), units.cell, count)
    return cells.labels.assign(
        uses=by_cell(uses),
        per_million=rate * 1e6,
        low=low * 1e6,
        high=high * 1e6,
        texts=by_cell(uses > 0),
        words=by_cell(words),
        sources=np.pad(units.sources, (0, count - len(units.sources))),
        set_aside=by_cell(term.by_document - uses),
    )
