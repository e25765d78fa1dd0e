"""Results as JSON, NumPy and Parquet files. Nothing here can run code from a file."""

import json
import re
from dataclasses import fields, is_dataclass
from importlib import import_module
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import scipy

from semchange_core.storage.mapping import load_array

# Only this package's own plain records are ever rebuilt from a file.
_RECORD = re.compile(
    r"(semchange_core\.(?:corpus|usage|vectors|change|dating|study)[a-z_.]*):(\w+)"
)


def encode(value: Any, folder: Path | None = None) -> Any:
    """Turn a value into JSON values, writing its arrays and tables into the folder."""
    numbers = count()

    def file_for(suffix: str) -> Path:
        if folder is None:
            raise TypeError("Arrays and tables cannot be arguments of a stored result.")
        return folder / f"{next(numbers)}{suffix}"

    def walk(part: Any) -> Any:
        if isinstance(part, np.generic):
            return part.item()
        if part is None or isinstance(part, str | int | float):
            return part
        if isinstance(part, list):
            return [walk(item) for item in part]
        if isinstance(part, tuple):
            return {"tuple": [walk(item) for item in part]}
        if isinstance(part, dict):
            return {"dict": [[walk(key), walk(item)] for key, item in part.items()]}
        if isinstance(part, np.ndarray):
            np.save(path := file_for(".npy"), part, allow_pickle=False)
            return {"array": int(path.stem)}
        if isinstance(part, pd.DataFrame):
            part.to_parquet(path := file_for(".parquet"))
            return {"table": int(path.stem)}
        if is_dataclass(part):
            values = {
                field.name: walk(getattr(part, field.name)) for field in fields(part) if field.init
            }
            return {"record": f"{type(part).__module__}:{type(part).__name__}", "fields": values}
        if scipy.sparse.issparse(part):
            rows = part.tocsr()
            return {"sparse": walk([rows.data, rows.indices, rows.indptr, rows.shape])}
        raise TypeError(f"A {type(part).__name__} cannot be stored.")

    return walk(value)


def decode(data: Any, folder: Path = Path()) -> Any:
    """The inverse of `encode`. Arrays come back read-only."""
    match data:
        case list():
            return [decode(item, folder) for item in data]
        case {"tuple": items}:
            return tuple(decode(items, folder))
        case {"dict": pairs}:
            return dict(decode(pairs, folder))
        case {"array": int(number)}:
            return load_array(folder / f"{number}.npy")
        case {"table": int(number)}:
            return pd.read_parquet(folder / f"{number}.parquet")
        case {"sparse": parts}:
            *arrays, shape = decode(parts, folder)
            return scipy.sparse.csr_array(tuple(arrays), shape=shape)
        case {"record": name, "fields": values}:
            return _record_type(name)(**{key: decode(item, folder) for key, item in values.items()})
    return data


def save(value: Any, folder: Path) -> None:
    (folder / "result.json").write_text(json.dumps(encode(value, folder)), encoding="utf-8")


def load(folder: Path) -> Any:
    return decode(json.loads((folder / "result.json").read_text(encoding="utf-8")), folder)


def _record_type(name: str) -> Any:
    if named := _RECORD.fullmatch(name):
        found = getattr(import_module(named[1]), named[2], None)
        if is_dataclass(found) and isinstance(found, type) and found.__module__ == named[1]:
            return found
    raise ValueError(f"{name} is not a kind of result")
