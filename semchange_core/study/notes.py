"""The user's starred words and notes. They lie beside the results, so a rebuild keeps them."""

import json
from dataclasses import asdict, dataclass, replace
from typing import Any

from semchange_core.errors import StudyError
from semchange_core.storage.files import write_json
from semchange_core.storage.jobs import Job
from semchange_core.storage.stored import Mode
from semchange_core.study.folder import StudyFolder

FILE = "notes.json"


@dataclass(frozen=True)
class Note:
    starred: bool = False
    text: str = ""


@dataclass(frozen=True)
class Notes:
    folder: StudyFolder

    def read(self) -> dict[str, Note]:
        """Visitors to a read-only dashboard get none: they are the owner's."""
        path = self.folder.path / FILE
        if self.folder.mode is Mode.READ_ONLY or not path.exists():
            return {}
        try:
            stored = json.loads(path.read_text(encoding="utf-8")).items()
            return {word: Note(bool(note["starred"]), str(note["text"])) for word, note in stored}
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            raise StudyError(
                f"The study's {FILE} cannot be read. Mend it in a text editor, or move it away."
            ) from None

    def change(self, word: str, **changes: Any) -> None:
        """Set `starred`, `text` or both, and leave the rest."""
        if self.folder.mode is Mode.READ_ONLY:
            raise StudyError("A read-only dashboard keeps no notes.")
        with Job(self.folder.path, "notes").held():
            notes = self.read()
            notes[word] = replace(notes.get(word, Note()), **changes)
            kept = {word: asdict(note) for word, note in notes.items() if note != Note()}
            write_json(self.folder.path / FILE, kept)
