"""Noticing damaged files, without reading large ones at every command."""

import zlib
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from semchange_core.storage.files import key_of

ALWAYS_CHECKED = 8_000_000  # bytes
_PROBES = 16
_passed: set[str] = set()


def checksums(folder: Path) -> dict[str, int]:
    return {file.name: _checksum(file) for file in sorted(folder.iterdir()) if file.is_file()}


def compare(folder: Path, expected: Mapping[str, int]) -> None:
    for name, checksum in expected.items():
        if _checksum(folder / name) != checksum:
            raise ValueError(f"{name} has changed since it was written")


def check_if_touched(
    files: Iterable[Path], check: Callable[[], None], memo: Path, may_write: bool
) -> None:
    """Run `check`, unless it passed and the files' times and a few of their blocks are the same.

    The memo tells other processes of a pass. A study that was copied is checked once more.
    """
    stats = {file: file.stat() for file in files}
    times = key_of([(str(f), s.st_size, s.st_mtime_ns, s.st_ctime_ns) for f, s in stats.items()])
    if times in _passed:
        return
    if sum(stat.st_size for stat in stats.values()) < ALWAYS_CHECKED:
        check()
    elif (stamp := key_of(times, [_probed(file) for file in stats]).encode()) != _read(memo):
        check()
        if may_write:
            with suppress(OSError):
                memo.parent.mkdir(exist_ok=True)
                memo.write_bytes(stamp)
    _passed.add(times)


def _checksum(file: Path) -> int:
    checksum = 0
    with file.open("rb") as stream:
        while block := stream.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return checksum


def _probed(file: Path) -> int:
    checksum, size = 0, file.stat().st_size
    with file.open("rb", buffering=0) as stream:
        for probe in range(_PROBES):
            stream.seek(size * probe // _PROBES)
            checksum = zlib.crc32(stream.read(4096), checksum)
    return checksum


def _read(memo: Path) -> bytes | None:
    try:
        return memo.read_bytes()
    except OSError:
        return None
