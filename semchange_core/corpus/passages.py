"""Stretches of the original text, with where they come from."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from semchange_core.arrays import Ints, concatenated_ranges, offsets_of
from semchange_core.corpus.dates import format_date
from semchange_core.corpus.document import Date
from semchange_core.corpus.store import Corpus

WIDTH = 20  # tokens on each side of a word
MAX_WIDTH = 250_000  # the same for a whole text, which a browser has to hold


@dataclass(frozen=True)
class Excerpt:
    parts: list[str]  # text and a use, in turn
    here: int  # the part that was asked for
    source: Any  # a row of `sources`
    is_whole: bool


def sources(corpus: Corpus, rows: Ints) -> pd.DataFrame:
    """Period, date, author and title of these documents, as text. Unknown values are empty."""
    distinct, which = np.unique(rows, return_inverse=True)
    documents = corpus.documents.iloc[distinct].reset_index(drop=True)
    parts = documents[["first_year", "last_year", "month", "day"]].to_numpy(object, na_value=None)
    table = pd.DataFrame(
        {
            "period": [corpus.periods[period] for period in documents["period"]],
            "date": ["" if date[0] is None else format_date(Date(*date)) for date in parts],
            "author": documents["author"].fillna(""),
            "title": documents["title"].fillna(""),
        },
        dtype="str",
    )
    return table.iloc[which].reset_index(drop=True)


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
    spaced = texts_of(corpus, positions, ends)
    match = spaced.str.rstrip()
    gap = spaced.str.replace(r"(?s)^.*[^\s\p{Z}]", "", regex=True)
    after = (gap + texts_of(corpus, ends, stops)).str.rstrip()
    quoted = {"before": texts_of(corpus, starts, positions), "match": match, "after": after}
    return pd.concat([pd.DataFrame(quoted), sources(corpus, rows)], axis=1)


def whole_text(corpus: Corpus, position: int, uses: Ints, lengths: Ints) -> Excerpt:
    """The text around one of these uses, cut at each of them."""
    row = corpus.document_at(np.array([position]))
    first, last = corpus.bounds[row[0] : row[0] + 2]
    start, stop = max(first, position - MAX_WIDTH), min(last, position + MAX_WIDTH)
    inside = (uses >= start) & (uses + lengths <= stop)
    edges = np.r_[start, np.column_stack([uses[inside], (uses + lengths)[inside]]).ravel(), stop]
    here = 2 * int(np.searchsorted(uses[inside], position)) + 1
    parts = texts_of(corpus, edges[:-1], edges[1:]).tolist()
    return Excerpt(parts, here, sources(corpus, row).iloc[0], (start, stop) == (first, last))


def texts_of(corpus: Corpus, starts: Ints, stops: Ints) -> pd.Series:
    """The original text of many ranges of positions, each with the space after it."""
    originals, sizes = corpus.originals, stops - starts
    buffers = (pa.py_buffer(np.asarray(originals.offsets, np.int64)), pa.py_buffer(originals.utf8))
    forms = pa.LargeStringArray.from_buffers(len(originals.offsets) - 1, *buffers)
    tokens = forms.take(originals.sequence[concatenated_ranges(starts, sizes)])
    return pd.Series(
        pc.binary_join(
            pa.LargeListArray.from_arrays(offsets_of(sizes), tokens),
            pa.scalar("", pa.large_string()),
        ),
        dtype="str",
    )
