"""A study's folder on disk.

study.json             format, name, settings, versions and a digest of the input
.drafts/               files and choices for a build that is not begun
plan.json              a build that was asked for, until it has finished
notes.json, kept/      the user's own work
meaning/               the vectors that the encoder has read
data-KEY/input/        the corpus, or imported vectors
data-KEY/results/      one folder for each stored result
jobs/                  locks and progress; safe to delete when nothing runs
"""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from semchange_core.corpus import screening
from semchange_core.corpus.spelling import normalise
from semchange_core.corpus.store import Corpus
from semchange_core.errors import StudyError
from semchange_core.storage.stored import Mode
from semchange_core.study.integrity import check_input
from semchange_core.study.settings import Settings

FORMAT = 1
MANIFEST = "study.json"


class DamagedError(StudyError):
    """Only the original files can mend this study."""


@dataclass(frozen=True, eq=False)
class StudyFolder:
    path: Path
    manifest: dict[str, Any]
    settings: Settings
    mode: Mode = Mode.COMPUTE

    @classmethod
    def open(cls, path: str | Path, mode: Mode = Mode.COMPUTE) -> StudyFolder:
        path = Path(path).expanduser().resolve()
        try:
            manifest = read_manifest(path)
            folder = cls(path, manifest, Settings.from_json(manifest["settings"]), mode)
            for name, size in manifest["files"].items():
                if (folder.input / name).stat().st_size != size:
                    raise ValueError(f"{name} has the wrong size")
            check_input(folder.input, manifest, may_write=mode is not Mode.READ_ONLY)
        except (OSError, ValueError, LookupError, TypeError, AttributeError, EOFError) as error:
            raise damaged(path, error) from error
        return folder

    @property
    def name(self) -> str:
        return str(self.manifest["name"])

    @property
    def seed(self) -> int:
        return self.settings.seed

    @property
    def periods(self) -> tuple[str, ...]:
        return tuple(self.manifest["periods"])

    @property
    def has_texts(self) -> bool:
        return bool(self.manifest["has_texts"])

    @property
    def data(self) -> Path:
        return self.path / f"data-{int(self.manifest['key'], 16):016x}"

    @property
    def input(self) -> Path:
        return self.data / "input"

    @property
    def basis(self) -> object:
        return (screening.VERSION, self.settings.keep) if self.has_texts else None

    def spelled(self, typed: str) -> str:
        """A word as this study spells it. Imported vectors' words are taken whole."""
        return self.corpus.tokeniser.query(typed) if self.has_texts else normalise(typed.strip())

    def all_spelled(self, typed: str | Iterable[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(self.spelled, [typed] if isinstance(typed, str) else typed)))

    @property
    def corpus(self) -> Corpus:
        if not self.has_texts:
            raise StudyError(
                "This needs the texts, and this study holds only imported vectors. "
                "Build a study from the texts to use it."
            )
        # The path holds a key of all that the texts depend on, so this is never stale.
        key = (self.input, self.settings.keep, self.mode is Mode.READ_ONLY)
        try:
            return _shared_corpus(_Shared(key, self))
        except (OSError, ValueError) as error:
            raise damaged(self.path, error) from error


@dataclass(frozen=True)
class _Shared:
    key: object
    folder: StudyFolder = field(compare=False)


@lru_cache(maxsize=4)
def _shared_corpus(shared: _Shared) -> Corpus:
    from semchange_core.study.aside import screened  # a stored result, so it imports this module

    folder = shared.folder
    corpus = Corpus.open(folder.input, folder.settings.lexicon)
    return replace(corpus, screener=lambda _: screened(folder), keep=folder.settings.keep)


def read_manifest(path: Path) -> dict[str, Any]:
    if not (path / MANIFEST).is_file():
        raise StudyError(
            f"The build of “{path}” has not finished. Run the same build again to go on with it, "
            "or open it in the dashboard."
            if (path / "jobs").is_dir()
            else f"“{path}” is not a study. Make one with: semchange build SOURCE --out STUDY"
        )
    try:
        manifest = dict(json.loads((path / MANIFEST).read_text(encoding="utf-8")))
        newer = manifest["format"] > FORMAT
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise damaged(path, error) from error
    if newer:
        raise StudyError(
            f"The study “{path.name}” has format {manifest['format']}, which is newer than this "
            f"semchange reads (format {FORMAT}). Upgrade semchange to open it."
        )
    return manifest


def holds_study(source: object) -> bool:
    if not isinstance(source, str | Path) or source == "demo":
        return False
    path = Path(source).expanduser()
    return (path / MANIFEST).is_file() and any(path.glob("data-*/input"))


def damaged(path: Path, cause: Exception) -> StudyError:
    if isinstance(cause, OSError) and cause.filename:
        detail = f"{Path(cause.filename).name}: {cause.strerror}"
    else:
        detail = f"{MANIFEST} lacks {cause}" if isinstance(cause, KeyError) else str(cause)
    return DamagedError(
        f"The study “{path.name}” is damaged ({detail.replace(str(path), path.name)}). Restore it "
        "from a copy, or build it again from your original files and overwrite it, which keeps "
        "your notes.",
        "--overwrite",
    )
