"""The vectors read so far, on disk, so that reading goes on after a stop and is never repeated."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from semchange_core.arrays import Bools, Floats, Ints
from semchange_core.errors import StudyError

_ASKED = "FROM json_each(?) AS asked CROSS JOIN uses ON uses.key = asked.value"
_PATIENCE = 600  # seconds to wait for another process that is writing


@dataclass(frozen=True)
class KeptVectors:
    """Only their directions are kept."""

    file: Path
    coarse: bool  # a byte for each number, which suits vectors with no outsize dimension

    def has(self, keys: Ints) -> Bools:
        found = np.zeros(len(keys), bool)
        if self.file.exists():
            with self._opened() as database:
                places = database.execute(f"SELECT asked.key {_ASKED}", [json.dumps(keys.tolist())])
                found[[place for (place,) in places]] = True
        return found

    def get(self, keys: Ints) -> Floats:
        """All of them must be there."""
        if not len(keys):
            return np.zeros((0, 1), np.float32)
        with self._opened() as database:
            query = f"SELECT asked.key, vector {_ASKED}"
            found = dict(database.execute(query, [json.dumps(keys.tolist())]))
        joined = b"".join(found[place] for place in range(len(keys)))
        vectors = np.frombuffer(joined, "i1" if self.coarse else "<f2")
        return vectors.reshape(len(keys), -1).astype(np.float32)

    def add(self, keys: Ints, vectors: Floats) -> None:
        if self.coarse:
            largest = np.abs(vectors).max(axis=1, keepdims=True)
            vectors = (127 * vectors / np.maximum(largest, 1e-9)).round()
        rows = map(np.ndarray.tobytes, vectors.astype("i1" if self.coarse else "<f2"))
        with self._opened() as database:
            database.executemany(
                "INSERT OR IGNORE INTO uses VALUES (?, ?)", zip(keys.tolist(), rows, strict=True)
            )

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        try:
            self.file.parent.mkdir(exist_ok=True)
            with closing(sqlite3.connect(self.file, _PATIENCE)) as database, database:
                database.execute("CREATE TABLE IF NOT EXISTS uses (key INT UNIQUE, vector BLOB)")
                yield database
        except (OSError, sqlite3.Error) as error:
            raise StudyError(
                f"The model's vectors in {self.file} cannot be used: {error}. Check the free disk "
                "space and the folder's permissions. If the file is damaged, delete it, and the "
                "texts are read again."
            ) from error
