"""The user's starred words and notes, under the spellings on which they were made."""

from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from typing import Any

from semchange_core.errors import SemchangeError
from semchange_core.storage.stored import Mode
from semchange_core.study.folder import StudyFolder
from semchange_core.study.kept import Kept


@dataclass(frozen=True)
class Note:
    starred: bool = False
    text: str = ""


@dataclass(frozen=True)
class Notes:
    folder: StudyFolder

    def read(self) -> dict[str, Note]:
        """Visitors to a read-only dashboard get none: they are the owner's."""
        return {} if self.folder.mode is Mode.READ_ONLY else self._parsed(self._file.read())

    def on(self, word: str) -> dict[str, Note]:
        """A word's note, if only an empty one, and those on spellings that count as this word."""
        found = {word: Note()}
        for spelling, note in self.read().items():
            with suppress(SemchangeError):  # such as a phrase that is no longer joined
                if spelling == word or self.folder.spelled(spelling) == word:
                    found[spelling] = note
        return found

    def change(self, word: str, *, seen: str | None = None, **changes: Any) -> None:
        """Set `starred`, `text` or both, and leave the rest.

        `seen` is the text that the user edited. If another tab has changed it since, both stay.
        """
        with self._file.editing() as stored:
            old = self._parsed(stored).get(word, Note())
            new = replace(old, **changes)
            if seen is not None and old.text != seen and old.text not in new.text:
                new = replace(new, text=f"{old.text}\n\n{new.text}".strip())
            stored[word] = asdict(new)
            if new == Note():
                del stored[word]

    @property
    def _file(self) -> Kept:
        return Kept(self.folder, "notes")

    def _parsed(self, stored: dict[str, Any]) -> dict[str, Note]:
        try:
            return {word: Note(bool(n["starred"]), str(n["text"])) for word, n in stored.items()}
        except (KeyError, TypeError):
            raise self._file.unreadable() from None
