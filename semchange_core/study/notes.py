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


def read_notes(folder: StudyFolder) -> dict[str, Note]:
    path = folder.path / FILE
    try:
        stored = json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
        return {
            word: Note(bool(note["starred"]), str(note["text"])) for word, note in stored.items()
        }
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        raise StudyError(
            f"The study's {FILE} cannot be read. Mend it in a text editor, or move it away."
        ) from None


def change_note(folder: StudyFolder, word: str, **changes: Any) -> None:
    """Set `starred`, `text` or both, and leave the rest."""
    if folder.mode is Mode.READ_ONLY:
        raise StudyError("A read-only dashboard keeps no notes.")
    with Job(folder.path, "notes").held():
        notes = read_notes(folder)
        notes[word] = replace(notes.get(word, Note()), **changes)
        kept = {word: asdict(note) for word, note in notes.items() if note != Note()}
        write_json(folder.path / FILE, kept)
