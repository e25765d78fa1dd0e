"""The user's own work in a study. Every rebuild, copy and addition of texts carries it along."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from semchange_core.errors import StudyError
from semchange_core.storage.files import write_json, writing
from semchange_core.storage.jobs import Job
from semchange_core.storage.stored import Mode
from semchange_core.study.folder import MANIFEST, StudyFolder

KEPT = "kept"


@dataclass(frozen=True)
class Kept:
    """A JSON object. It outlives periods and spellings, so it names texts and uses by their ids."""

    folder: StudyFolder
    name: str

    @property
    def path(self) -> Path:
        return self.folder.path / KEPT / f"{self.name}.json"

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
