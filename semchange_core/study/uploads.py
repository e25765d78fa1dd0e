"""Small files that the user gave a page, kept so that an address can name them by a key."""

import hashlib
import re
from collections import deque
from dataclasses import dataclass

from semchange_core.errors import SettingError
from semchange_core.storage.files import write_text, writing
from semchange_core.storage.stored import Mode
from semchange_core.study.folder import StudyFolder
from semchange_core.study.kept import KEPT, check_writable

FOLDER = f"{KEPT}/uploads"
_of_visitors: deque[tuple[str, str]] = deque(maxlen=8)  # a read-only dashboard writes nothing


@dataclass(frozen=True)
class Uploads:
    folder: StudyFolder

    def keep(self, text: str) -> str:
        key = hashlib.sha256(text.encode()).hexdigest()[:16]
        if self.folder.mode is Mode.READ_ONLY:
            _of_visitors.append((key, text))
        else:
            check_writable(self.folder)
            with writing(self.folder.path):
                (self.folder.path / FOLDER).mkdir(parents=True, exist_ok=True)
            write_text(self.folder.path / FOLDER / f"{key}.txt", text)
        return key

    def read(self, key: str) -> str:
        path = self.folder.path / FOLDER / f"{key}.txt"
        if re.fullmatch("[0-9a-f]{16}", key) and path.is_file():
            return path.read_text(encoding="utf-8")
        if (text := dict(_of_visitors).get(key)) is None:
            raise SettingError("This study does not hold that file. Upload it again.")
        return text
