"""Finding the files of a source. Archives are read in place, never unpacked."""

import os
import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path, PurePosixPath

from semchange_core.corpus import limits
from semchange_core.corpus.readers.files import InputFile, open_zip
from semchange_core.corpus.readers.reading import LimitError, Reading
from semchange_core.errors import InputError

_LITTER = {"__macosx", "thumbs.db", "desktop.ini"}


def _hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in _LITTER


def _is_study(folder: Path) -> bool:
    """One that was built, or is being built, inside the folder of its own texts."""
    finished = (folder / "study.json").is_file() and any(folder.glob("data-*/input"))
    return finished or (folder / "jobs" / "build.lock").is_file()


def paths_in(paths: Sequence[Path]) -> Iterator[tuple[str, Path]]:
    """The files on disk and their names within the source, in a fixed order."""
    root = Path(os.path.commonpath([path.parent for path in paths]))
    if len(paths) == 1 and paths[0].is_dir():
        root = paths[0]
    for path in paths:
        for file in _files_below(path) if path.is_dir() else [path]:
            yield _printable(file.relative_to(root)), file


def _files_below(top: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise InputError(
            f"The folder “{error.filename}” cannot be read ({error.strerror}). "
            "Check its permissions, or move it away."
        )

    seen = set()
    for name, folders, files in os.walk(top, onerror=refuse, followlinks=True):
        folder = Path(name)
        if folder.resolve() in seen or _is_study(folder):  # a link can lead back
            folders.clear()
            continue
        seen.add(folder.resolve())
        folders[:] = sorted(name for name in folders if not _hidden(name))
        paths = (folder / name for name in sorted(files) if not _hidden(name))
        yield from (path for path in paths if path.is_file())


def _printable(path: Path) -> str:
    return os.fsencode(path.as_posix()).decode(errors="replace")


def find_files(paths: Sequence[Path], reading: Reading, stack: ExitStack) -> list[InputFile]:
    """Every file that is not hidden, those inside zips too. The stack closes the zips."""
    files: list[InputFile] = []
    for name, path in paths_in(paths):
        if path.suffix.lower() == ".zip":
            try:
                archive = stack.enter_context(open_zip(name, path))
                files += _members(archive, "" if [path] == list(paths) else name[:-4])
            except InputError as error:
                reading.fail(name, error)
        else:
            files.append(disk_file(name, path))
        if len(files) > limits.MAX_FILES:
            raise LimitError(
                f"There are over {limits.MAX_FILES:,} files, the limit. "
                "Name a smaller folder, or gather the texts in a CSV or JSON Lines file."
            )
    return files


def disk_file(name: str, path: Path) -> InputFile:
    return InputFile(name, path.stat().st_size, lambda: path.open("rb"))


def safe_parts(name: str) -> list[str]:
    """The parts of a path from a zip or an upload, with none that leads out of its folder."""
    parts = re.split(r"[/\\]", re.sub("[:\0]", "_", name))
    return [part for part in parts if part.strip(". ")]


def _members(archive: zipfile.ZipFile, folder: str) -> Iterator[InputFile]:
    for member in sorted(archive.infolist(), key=lambda member: member.filename):
        written = member.filename
        with suppress(UnicodeError):  # macOS writes names in UTF-8 without saying so
            written = written if member.flag_bits & 0x800 else written.encode("cp437").decode()
        parts = safe_parts(written)
        if parts and not member.is_dir() and not any(map(_hidden, parts)):
            name = PurePosixPath(folder, *parts).as_posix()
            yield InputFile(name, member.file_size, partial(archive.open, member))
