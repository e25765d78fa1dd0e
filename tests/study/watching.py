"""Stepping in when a file is about to be written, moved or removed."""

import errno
import os
import sys
from contextlib import contextmanager
from pathlib import Path

import psutil

_watchers = []


def _audit(event, arguments):
    if _watchers and event in ("open", "os.rename", "os.remove"):
        watcher = _watchers.pop()  # so that it can use files itself
        try:
            watcher(event, arguments)
        finally:
            _watchers.append(watcher)


sys.addaudithook(_audit)


@contextmanager
def watching(watcher):
    _watchers.append(watcher)
    try:
        yield
    finally:
        _watchers.remove(watcher)


def files_in_use():
    """Open or mapped in this process."""
    mapped = (
        line.split(maxsplit=5)[-1] for line in Path("/proc/self/maps").read_text().split("\n")[:-1]
    )
    return {*mapped, *(file.path for file in psutil.Process().open_files())}


def as_on_windows(event, arguments):
    """A file that is open or mapped cannot be removed, moved or replaced, nor can its folder."""
    if event == "open":
        return
    *paths, folder = arguments[:2] if event == "os.remove" else (*arguments[:2], -1)
    for path in map(os.fsdecode, paths):
        full = str(Path(f"/proc/self/fd/{folder}" if folder >= 0 else ".").resolve() / path)
        if any(used == full or used.startswith(f"{full}/") for used in files_in_use()):
            raise PermissionError(errno.EACCES, "The file is being used by another process", full)


def contents(study):
    files = (file for file in study.rglob("*") if file.is_file() and file.parent.name != "jobs")
    # A dater records how long it trained.
    timeless = (file for file in files if not file.match("dating_*/*.json"))
    return {str(file.relative_to(study)): file.read_bytes() for file in timeless}
