"""Writing files so that they appear whole or not at all."""

import gc
import hashlib
import json
import os
import shutil
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

from semchange_core.errors import StudyError
from semchange_core.storage.mapping import release_maps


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


def read_record(path: Path) -> dict[str, Any]:
    """A JSON object, or an empty one if the file is missing or damaged."""
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def write_json(path: Path, value: Any) -> None:
    write_text(path, json.dumps(value, ensure_ascii=False, indent=1))


def write_text(path: Path, text: str) -> None:
    with new_file(path) as partial, partial.open("w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())  # or a power cut could leave the new name on an empty file


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """A file to write, which becomes `path` if the block ends well."""
    partial = path.with_name(f".{uuid4().hex}.partial")
    with writing(path.parent):
        try:
            yield partial
            _move(partial, path)
        finally:
            partial.unlink(missing_ok=True)


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """An empty folder that becomes `path` if the block ends well. The caller holds a lock."""
    partial = _aside(path)
    with writing(path.parent):
        for left in path.parent.glob(f"{path.name}.*partial"):  # by a killed process
            shutil.rmtree(left, ignore_errors=True)
        path.parent.mkdir(exist_ok=True)
        partial.mkdir()
        try:
            yield partial
            discard(path)
            _move(partial, path)
        except BaseException as error:
            traceback.clear_frames(error.__traceback__)  # they may hold mapped arrays
            shutil.rmtree(partial, ignore_errors=True)
            raise


def discard(folder: Path) -> bool:
    """Remove a folder, and say whether all is gone. No half of it ever stays under its name.

    Windows keeps a file that a process has open or mapped, and the folder around it.
    """
    aside = folder if folder.suffix == ".partial" else _aside(folder)
    for again in (False, True):
        if again:
            release_maps()
        with suppress(OSError):
            folder.rename(aside)
        shutil.rmtree(aside, ignore_errors=True)
        if not folder.exists() and not aside.exists():
            return True
    return False


def _aside(path: Path) -> Path:
    return path.with_name(f"{path.name}.{uuid4().hex[:8]}.partial")


def _move(source: Path, target: Path) -> None:
    """Windows refuses for as long as a page or a virus scanner is reading either."""
    for pause in (0.01, 0.05, 0.2, 1.0):
        with suppress(PermissionError):
            source.replace(target)
            return
        gc.collect()
        time.sleep(pause)
    source.replace(target)
