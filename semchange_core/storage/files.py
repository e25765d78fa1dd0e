"""Writing files so that they appear whole or not at all."""

import hashlib
import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from uuid import uuid4

from semchange_core.errors import StudyError


def key_of(*parts: Any) -> str:
    """A short name for JSON values."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn a full disk or a locked folder into a message."""
    try:
        yield
    except OSError as error:
        raise StudyError(
            f"Could not write to {path}: {error.strerror or error}. Free some disk space or check "
            "the folder's permissions, then try again. Finished work is kept."
        ) from error


def write_json(path: Path, value: Any) -> None:
    write_text(path, json.dumps(value, ensure_ascii=False, indent=1))


def write_text(path: Path, text: str) -> None:
    partial = path.with_name(f".{uuid4().hex}.partial")
    with writing(path.parent):
        try:
            partial.write_text(text, encoding="utf-8")
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """An empty folder that becomes `path` if the block ends well. The caller holds a lock."""
    partial = path.with_name(f"{path.name}.partial")
    with writing(path.parent):
        shutil.rmtree(partial, ignore_errors=True)  # left by a killed process
        partial.mkdir(parents=True)
        try:
            yield partial
            shutil.rmtree(path, ignore_errors=True)
            partial.rename(path)
        finally:
            shutil.rmtree(partial, ignore_errors=True)
