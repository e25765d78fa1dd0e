"""Imported vectors as they lie in a study. They cannot be computed again, so this is a format.

result.json    {"fields": {"periods": {"tuple": [labels]}, "notes": [sentences]}}
0.parquet      the words, in a column `word`
1.npy … 5.npy  the arrays of `Spaces`, in the order of `_ARRAYS`
"""

import json
from pathlib import Path

import numpy as np
import pandas as pd

from semchange_core.corpus.store import mapped
from semchange_core.vectors.spaces import Spaces

_ARRAYS = {"vectors": "1", "offsets": "2", "members": "3", "lengths": "4", "rows": "5"}


def save_imported(spaces: Spaces, folder: Path) -> None:
    described = {"fields": {"periods": {"tuple": spaces.periods}, "notes": spaces.notes}}
    (folder / "result.json").write_text(json.dumps(described), encoding="utf-8")
    spaces.vocabulary.to_parquet(folder / "0.parquet")
    for name, file in _ARRAYS.items():
        np.save(folder / f"{file}.npy", getattr(spaces, name))


def load_imported(folder: Path) -> Spaces:
    fields = json.loads((folder / "result.json").read_text(encoding="utf-8"))["fields"]
    vectors, offsets, members, lengths, rows = (mapped(folder, file) for file in _ARRAYS.values())
    return Spaces(
        tuple(fields["periods"]["tuple"]),
        pd.read_parquet(folder / "0.parquet"),
        vectors,
        offsets,
        members,
        lengths,
        rows,
        notes=fields["notes"],
    )
