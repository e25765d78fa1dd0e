"""What the user has brought and chosen for a build that is not begun. It never expires."""

from __future__ import annotations

import re
import shutil
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, Protocol
from uuid import uuid4

from semchange_core.corpus import limits
from semchange_core.corpus.inspection import Preview, preview_source
from semchange_core.corpus.readers import ReadOptions, open_source
from semchange_core.corpus.readers.finding import safe_parts
from semchange_core.corpus.readers.source import existing_path
from semchange_core.errors import InputError, StudyError
from semchange_core.parallel import job_count
from semchange_core.storage import codec
from semchange_core.storage.files import (
    discard,
    key_of,
    new_file,
    new_folder,
    read_record,
    write_json,
    writing,
)
from semchange_core.storage.jobs import Job, stop_all
from semchange_core.storage.queue import NotReadyError
from semchange_core.study import layout
from semchange_core.study.build import tokenised_name
from semchange_core.study.home import home, new_study_path
from semchange_core.study.life import LifeCycle
from semchange_core.study.plan import ITSELF, Plan, files_of
from semchange_core.study.settings import Settings
from semchange_core.study.texts import reading_for
from semchange_core.vectors.settings import VectorSettings

NEW, ADD, REBUILD, MEND = "new", "add", "rebuild", "mend"
_READ_AT_ONCE = 1_000_000  # bytes; starting a job would take longer than reading this much


class Upload(Protocol):
    name: str
    size: int

    def getbuffer(self) -> memoryview: ...


@dataclass(frozen=True)
class Draft:
    """One for a new study lies in the data folder, and any other in its study."""

    folder: Path

    @classmethod
    def begin(cls, purpose: str = NEW, study: Path | None = None) -> Draft:
        draft = cls((study or home()) / layout.DRAFTS / uuid4().hex)
        if study and not LifeCycle(study).has_input:
            raise StudyError("This study has been deleted or moved.")
        with writing(draft.folder):
            draft.folder.mkdir(parents=True)
        draft._keep(purpose=purpose)
        if study and purpose != ADD:
            draft.keep(LifeCycle(study).settings)
        return draft

    @classmethod
    def waiting(cls, purpose: str = NEW, study: Path | None = None) -> list[Draft]:
        """Those that no unfinished build has taken, the latest first."""
        files = (study or home()).glob(f"{layout.DRAFTS}/*/draft.json")
        drafts = (cls(file.parent) for file in sorted(files, key=_changed, reverse=True))
        return [one for one in drafts if one._kept.get("purpose") == purpose and not one._is_taken]

    @property
    def key(self) -> str:
        return self.folder.name

    @property
    def exists(self) -> bool:
        """A page may still show one that has been built or discarded."""
        return bool(self._kept)

    @property
    def uploads(self) -> list[Path]:
        return sorted(self.folder.glob("files/[!.]*"))

    @property
    def typed_path(self) -> str:
        return str(self._kept.get("path", ""))

    @property
    def paths(self) -> list[Path]:
        return [*self.uploads, *([Path(self.typed_path)] if self.typed_path else [])]

    @property
    def name(self) -> str:
        paths = self.paths
        return (
            re.sub(r"(\.\w{2,7})?(\.gz)?$", "", paths[0].name) if len(paths) == 1 else "My corpus"
        )

    @property
    def study_name(self) -> str | None:
        """As typed for the study."""
        return self._kept.get("name")

    @property
    def settings(self) -> Settings:
        return Settings.from_json(self._kept.get("settings", {}))

    def keep(self, settings: Settings | None = None, name: str | None = None) -> None:
        changed = settings not in (None, self.settings) or name not in (None, self.study_name)
        if changed and self.exists:
            self._keep(settings=asdict(settings or self.settings), name=name or self.study_name)

    def name_path(self, typed: str) -> None:
        # File managers copy a path with quotation marks around it.
        typed = typed.strip().strip("\"'")
        self._files_changed(path=typed and str(existing_path(typed)))

    def upload(self, uploads: Sequence[Upload]) -> None:
        """Files join those that are there. None replaces another."""
        files = self.folder / "files"
        held = sum(file.stat().st_size for file in files.rglob("*") if file.is_file())
        if held + sum(upload.size for upload in uploads) > limits.MAX_UPLOAD_BYTES:
            raise InputError(
                f"These files are over {limits.megabytes(limits.MAX_UPLOAD_BYTES)}, the limit for "
                "an upload. Name their path on this computer instead."
            )
        with writing(self.folder):
            for upload in uploads:
                parts, content = safe_parts(upload.name) or ["unnamed"], upload.getbuffer()
                path, number = files.joinpath(*parts), 1
                while path.exists() and not (path.is_file() and path.read_bytes() == content):
                    path = files.joinpath(f"same name {(number := number + 1)}", *parts)
                path.parent.mkdir(parents=True, exist_ok=True)
                with new_file(path) as partial:
                    partial.write_bytes(content)
        self._files_changed()

    def remove(self, upload: Path) -> None:
        if self.exists and upload in self.uploads:
            stop_all(self.folder)
            with writing(self.folder):
                shutil.rmtree(upload) if upload.is_dir() else upload.unlink()
            self._files_changed()

    def discard(self) -> None:
        stop_all(self.folder)
        layout.remove_draft(self.folder)

    def preview(self, options: ReadOptions) -> Preview:
        """A large source is read in the background, and raises NotReadyError until then."""
        paths = [existing_path(path) for path in self.paths]
        edition = [self._kept.get("edition"), *map(_changed, paths)]
        job = Job(self.folder, f"preview-{key_of(asdict(options), edition)}")
        if not (self.folder / job.name).is_dir():
            call = (str(self.folder), job.name, options)
            if not all(map(_is_small, paths)) or len(paths) > 20:
                raise NotReadyError(job, lambda: job.start(read_draft, *call))
            read_draft(*call)
        return _load(self.folder / job.name)

    def start_build(self, name: str = "") -> Path:
        """Make a new study of this name, or else add to, or mend, the draft's own."""
        study, settings = self._study, self.settings
        life = LifeCycle(study or new_study_path(name))
        plan = Plan(settings, files_of(self.paths), name=name or None, draft=str(self.folder))
        if self._kept["purpose"] == ADD:
            plan = replace(plan, settings=life.settings, base=ITSELF, read=settings.read)
        self._keep(taken_by=str(life.path))
        life.start(replace(plan, overwrite=bool(study)))
        return life.path

    @property
    def _study(self) -> Path | None:
        return None if self._kept["purpose"] == NEW else self.folder.parents[1]

    @property
    def _is_taken(self) -> bool:
        plan = Plan.of(Path(study)) if (study := self._kept.get("taken_by")) else None
        return plan is not None and plan.draft == str(self.folder)

    @property
    def _kept(self) -> dict[str, Any]:
        return read_record(self.folder / "draft.json")

    def _keep(self, **changes: Any) -> None:
        write_json(self.folder / "draft.json", self._kept | changes)

    def _files_changed(self, **changes: Any) -> None:
        first = "edition" not in self._kept
        self._keep(edition=uuid4().hex, **changes)
        if first and self._kept["purpose"] == ADD and self.paths:
            own = LifeCycle(self.folder.parents[1]).settings.read
            self.keep(Settings(reading_for(self.paths, own)))


def _changed(path: Path) -> int:
    return path.stat().st_mtime_ns


def _is_small(path: Path) -> bool:
    packed = path.suffix.lower() in (".gz", ".zip", ".xlsx", ".parquet")
    return path.is_file() and path.stat().st_size * (4 if packed else 1) < _READ_AT_ONCE


@lru_cache(maxsize=4)
def _load(folder: Path) -> Preview:
    preview: Preview = codec.load(folder)
    return preview


def read_draft(folder: str, name: str, options: ReadOptions) -> None:
    draft = Draft(Path(folder))
    source = open_source(draft.paths, options)
    with Job(draft.folder, name).held():
        for earlier in draft.folder.glob("preview-*/tokenised-*"):
            if not earlier.parent.suffix:  # one that is still being written has a suffix
                discard(earlier)
        with new_folder(draft.folder / name) as partial:
            preview = preview_source(source, texts := partial / "tokenised-")
            if preview.inspection:
                texts.rename(partial / tokenised_name(source.digest, options))
            codec.save(preview, partial)


def build_seconds(words: int, vectors: VectorSettings) -> tuple[float, float]:
    """Rough times until the first ranking and until the end, for an ordinary core."""
    millions = words / 1e6
    ranking = 5 + 0.7 * millions
    one_protocol = (
        4 * millions * vectors.epochs * (vectors.window / 5) * (vectors.dimensions + 100) / 200
    )
    dating = 10 + 25 * min(millions, 6)
    return ranking, ranking + one_protocol * (1 + 1 / min(job_count(), 4)) + dating
