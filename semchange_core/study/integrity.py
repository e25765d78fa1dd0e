"""Whether a study's input is as it was written. Unlike its results, it cannot be made again."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from semchange_core.corpus.store import CHUNK, mapped
from semchange_core.storage import checks
from semchange_core.storage.jobs import Job


def check_input(folder: Path, manifest: Mapping[str, Any], may_write: bool) -> None:
    """Raise a ValueError that names the damaged file."""

    def check() -> None:
        if "checksums" in manifest:
            checks.compare(folder, manifest["checksums"])
        else:
            _check_unsummed(folder, manifest)

    memo = Job(folder.parents[1], "build").file("checked")
    checks.check_if_touched((folder / name for name in manifest["files"]), check, memo, may_write)


def _check_unsummed(folder: Path, manifest: Mapping[str, Any]) -> None:
    """Version 0.1.0 stored no checksums, but its files must be legible and agree."""
    for name in manifest["files"]:
        try:
            if name.endswith(".parquet"):
                pd.read_parquet(folder / name)
            elif name.endswith(".json"):
                json.loads((folder / name).read_bytes())
            elif name.endswith(".npy"):
                np.load(folder / name, mmap_mode="r", allow_pickle=False)
        except (OSError, ValueError, EOFError) as error:
            raise ValueError(f"{name} cannot be read") from error
    for name, sound in (_texts if manifest["has_texts"] else _vectors)(folder):
        if not sound:
            raise ValueError(f"{name}.npy does not fit the other files")


def _texts(folder: Path) -> Iterator[tuple[str, bool]]:
    tokens, forms, offsets = (mapped(folder, name) for name in ("tokens", "forms", "form_offsets"))
    counts = pd.read_parquet(folder / "vocabulary.parquet")["count"].to_numpy(copy=True)
    parts = [slice(at, min(at + CHUNK, len(tokens))) for at in range(0, len(tokens), CHUNK)]
    word_of_form = np.zeros(len(offsets), tokens.dtype)
    for part in parts:
        np.subtract.at(counts, tokens[part], 1)
        word_of_form[forms[part]] = tokens[part]
    yield "tokens", not counts.any()
    yield "forms", all((word_of_form[forms[part]] == tokens[part]).all() for part in parts)
    positions = mapped(folder, "postings").sum(dtype=np.int64)
    yield "postings", positions == len(tokens) * (len(tokens) - 1) // 2
    yield "paragraphs", bool((np.diff(mapped(folder, "paragraphs")) > 0).all())
    letters = mapped(folder, "form_text")
    yield "form_offsets", bool((np.diff(offsets) >= 0).all() and offsets[-1] == len(letters))
    yield "form_text", bool(np.count_nonzero(letters) > 0.9 * len(letters))


def _vectors(folder: Path) -> Iterator[tuple[str, bool]]:
    yield "1", bool(mapped(folder, "1").any(axis=1).all())  # rows of zeros were never imported
    yield "4", bool(mapped(folder, "4").all())
