"""Names for texts and for uses of words that survive a rebuild, so that labels can be kept."""

import hashlib

import numpy as np
import pandas as pd

from semchange_core.arrays import Ints, offsets_of
from semchange_core.corpus.store import Corpus

_DESCRIBED = ["first_year", "last_year", "month", "day", "named_period", "author", "title"]


def document_ids(corpus: Corpus, rows: Ints) -> list[str]:
    """From each text, its date and its source. Periods and word lists play no part."""
    described = corpus.documents[_DESCRIBED].iloc[rows].astype("str").fillna("").to_numpy()
    return [
        hashlib.sha256(
            "\0".join([*cells, corpus.text(*corpus.bounds[row : row + 2])]).encode()
        ).hexdigest()[:12]
        for row, cells in zip(rows.tolist(), described, strict=True)
    ]


def use_ids(corpus: Corpus, positions: Ints) -> list[str]:
    """The text's id and the byte at which the use starts. Copies of one text share their ids."""
    ids = np.empty(len(positions), object)
    by_row = pd.Series(positions).groupby(corpus.document_at(positions)).indices
    names, originals = document_ids(corpus, np.array(list(by_row), int)), corpus.originals
    for name, (row, places) in zip(names, by_row.items(), strict=True):
        start, stop = corpus.bounds[row : row + 2]
        forms = originals.sequence[start:stop]
        offsets = offsets_of(originals.offsets[forms + 1] - originals.offsets[forms])
        ids[places] = [f"u{name}-{byte}" for byte in offsets[positions[places] - start].tolist()]
    return list(ids)
