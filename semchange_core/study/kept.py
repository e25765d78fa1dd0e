"""The user's own work in a study. Every rebuild, copy and addition of texts carries it along."""

import json
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from semchange_core.errors import StudyError
from semchange_core.storage.files import new_file, write_json, writing
from semchange_core.storage.jobs import Job
from semchange_core.storage.stored import Mode
from semchange_core.study.folder import MANIFEST, StudyFolder

KEPT, NOTES, MEANING = "kept", "notes.json", "meaning"
USERS_OWN = (KEPT, NOTES, MEANING)


@dataclass(frozen=True)
class Kept:
    """A JSON object. It outlives periods and spellings, so it names texts and uses by their ids."""

    folder: StudyFolder
    name: str

    @property
    def path(self) -> Path:
        return self.folder.path / (NOTES if self.name == "notes" else f"{KEPT}/{self.name}.json")

    def read(self) -> dict[str, Any]:
        try:
            return dict(json.loads(self.path.read_bytes())) if self.path.exists() else {}
        except (OSError, ValueError, TypeError):
            raise self.unreadable() from None

    @contextmanager
    def editing(self) -> Iterator[dict[str, Any]]:
        """Change the object in place. Others wait, and it is saved whole or not at all."""
        check_writable(self.folder)
        with Job(self.folder.path, "notes").locked():
            yield (contents := self.read())
            check_writable(self.folder)
            with writing(self.folder.path):
                self.path.parent.mkdir(exist_ok=True)
            write_json(self.path, contents)

    def unreadable(self) -> StudyError:
        return StudyError(
            f"The study's {self.path.name} cannot be read. "
            "Mend it in a text editor, or move it away."
        )


def check_writable(folder: StudyFolder) -> None:
    if folder.mode is Mode.READ_ONLY:
        raise StudyError("A read-only dashboard keeps no changes.")
    if not (folder.path / MANIFEST).exists():
        raise StudyError(f"The study “{folder.name}” has been deleted or moved.")


def carry(source: Path, target: Path) -> None:
    """Give one study the user's work from another. Where both have an entry, its own stays."""
    found = (file for name in USERS_OWN for file in (source / name, *(source / name).rglob("*")))
    files = [file for file in found if file.is_file() and not file.is_symlink()]
    with Job(target, "notes").locked(), writing(target):
        for file in files:
            copy = target / file.relative_to(source)
            if file.name.endswith((".partial", "-journal", "-wal", "-shm")):
                continue
            if not copy.exists():
                copy.parent.mkdir(parents=True, exist_ok=True)
                _copy(file, copy)
            elif file.suffix == ".json":
                with suppress(ValueError, TypeError):  # reading it will say what to mend
                    write_json(copy, json.loads(file.read_bytes()) | json.loads(copy.read_bytes()))


def _copy(file: Path, copy: Path) -> None:
    with file.open("rb") as stream:
        is_database = stream.read(15) == b"SQLite format 3"
    with new_file(copy) as partial:
        if is_database:  # the encoder may be writing to it
            with (
                suppress(sqlite3.Error),
                closing(sqlite3.connect(file)) as old,
                closing(sqlite3.connect(partial)) as new,
            ):
                return old.backup(new)
        shutil.copyfile(file, partial)
    return None
