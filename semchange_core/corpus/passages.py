"""Stretches of the original text, with where they come from."""

from typing import Any

import numpy as np
import pandas as pd

from semchange_core.arrays import Ints
from semchange_core.corpus.dates import format_date
from semchange_core.corpus.document import Date
from semchange_core.corpus.store import Corpus

WIDTH = 20  # tokens on each side of a word


def sources(corpus: Corpus, rows: Ints) -> pd.DataFrame:
    """Period, date, author and title of these documents, as text. Unknown values are empty."""
    documents = corpus.documents.iloc[rows].reset_index(drop=True)
    parts = documents[["first_year", "last_year", "month", "day"]].to_numpy(object, na_value=None)
    return pd.DataFrame(
        {
            "period": [corpus.periods[period] for period in documents["period"]],
            "date": ["" if date[0] is None else format_date(Date(*date)) for date in parts],
            "author": documents["author"].fillna(""),
            "title": documents["title"].fillna(""),
        },
        dtype="str",
    )


def citation(source: Any) -> str:
    """From a row of `sources`."""
    return ", ".join(filter(None, (source.author, source.title, source.date or source.period)))


def passages_at(
    corpus: Corpus, positions: Ints, width: int = WIDTH, lengths: Ints | int = 1
) -> pd.DataFrame:
    """Each use in its original spelling (before, match, after), with its source."""
    positions = np.asarray(positions, np.int64)
    rows = corpus.document_at(positions)
    starts = np.maximum(positions - width, corpus.bounds[rows])
    ends = positions + lengths
    stops = np.minimum(ends + width, corpus.bounds[rows + 1])
    parts = []
    for start, position, end, stop in zip(starts, positions, ends, stops, strict=True):
        match = corpus.text(position, end)
        after = corpus.text(position, stop)[len(match) :]
        parts.append((corpus.originals.text(start, position), match, after))
    quoted = pd.DataFrame(parts, columns=["before", "match", "after"], dtype="str")
    return pd.concat([quoted, sources(corpus, rows)], axis=1)
