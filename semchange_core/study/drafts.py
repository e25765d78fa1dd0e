"""A study in the making: uploaded files or a local path, and previews of how they are read."""

from __future__ import annotations

import json
import re
import shutil
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path
from typing import Protocol
from uuid import uuid4

from semchange_core.corpus import limits
from semchange_core.corpus.inspection import Preview, preview_source
from semchange_core.corpus.readers import ReadOptions, open_source
from semchange_core.corpus.readers.finding import safe_parts
from semchange_core.corpus.readers.source import existing_path
from semchange_core.errors import InputError
from semchange_core.parallel import job_count
from semchange_core.storage import codec
from semchange_core.storage.files import key_of, new_folder, write_json, writing
from semchange_core.storage.jobs import Job
from semchange_core.storage.queue import NotReadyError
from semchange_core.study.build import build_job, build_study, start_build
from semchange_core.study.folder import MANIFEST, StudyFolder
from semchange_core.study.home import home, new_study_path
from semchange_core.study.settings import Settings
from semchange_core.vectors.settings import VectorSettings

_KEPT_SECONDS = 24 * 3600
_READ_AT_ONCE = 1_000_000  # bytes; starting a job would take longer than reading this much


class Upload(Protocol):
    name: str
    size: int

    def getbuffer(self) -> memoryview: ...


@dataclass(frozen=True)
class Draft:
    key: str

    @classmethod
    def find(cls, key: str) -> Draft | None:
        known = re.fullmatch("[0-9a-f]{32}", key) and (cls(key).folder / "paths.json").is_file()
        return cls(key) if known else None

    @classmethod
    def of_path(cls, typed: str) -> Draft:
        # File managers copy a path with quotation marks around it.
        return cls(uuid4().hex)._holding([existing_path(typed.strip().strip("\"'"))])

    @classmethod
    def of_uploads(cls, uploads: Sequence[Upload]) -> Draft:
        if sum(upload.size for upload in uploads) > limits.MAX_UPLOAD_BYTES:
            raise InputError(
                f"These files are over {limits.megabytes(limits.MAX_UPLOAD_BYTES)}, the limit for "
                "an upload. Name their path on this computer instead."
            )
        draft = cls(uuid4().hex)
        files = draft.folder / "files"
        with writing(draft.folder):
            files.mkdir(parents=True)
            for number, upload in enumerate(uploads, 1):
                *folders, name = safe_parts(upload.name) or ["unnamed"]
                if (path := files.joinpath(*folders, name)).exists():
                    path = files / f"same name {number}" / name
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(upload.getbuffer())
        return draft._holding(sorted(files.iterdir()))

    @property
    def folder(self) -> Path:
        return home() / ".drafts" / self.key

    @property
    def paths(self) -> list[Path]:
        return [Path(path) for path in json.loads((self.folder / "paths.json").read_bytes())]

    @property
    def name(self) -> str:
        first, *others = self.paths
        return "My corpus" if others else re.sub(r"(\.\w{2,7})?(\.gz)?$", "", first.name)

    def preview(self, options: ReadOptions) -> Preview:
        """A large source is read in the background, and raises NotReadyError until then."""
        job = Job(self.folder, f"preview-{key_of(asdict(options))}")
        if not (self.folder / job.name).is_dir():
            if not all(map(_is_small, self.paths)) or len(self.paths) > 20:
                raise NotReadyError(job, lambda: job.start(read_draft, self.key, job.name, options))
            read_draft(self.key, job.name, options)
        return _load(self.folder / job.name)

    def start_build(self, name: str, settings: Settings) -> Path:
        path = new_study_path(name)
        job = build_job(path)
        job.start(build_draft, self.key, str(path), settings, name)
        write_json(job.file("draft"), {"key": self.key, "name": name, "settings": asdict(settings)})
        return path

    def discard(self) -> None:
        for preview in self.folder.glob("jobs/*.log"):
            Job(self.folder, preview.stem).cancel()
        shutil.rmtree(self.folder / "files", ignore_errors=True)
        (self.folder / "paths.json").unlink(missing_ok=True)

    def _holding(self, paths: list[Path]) -> Draft:
        for old in self.folder.parent.glob("*"):
            if time.time() - old.stat().st_mtime > _KEPT_SECONDS:
                shutil.rmtree(old, ignore_errors=True)
        with writing(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
        write_json(self.folder / "paths.json", [str(path) for path in paths])
        return self


def restarter(path: Path) -> Callable[[], object] | None:
    """What goes on with a stopped build: from the study's texts, or else from the kept upload."""
    job = build_job(path)
    if (path / MANIFEST).exists():
        return lambda: start_build(path, path, StudyFolder.open(path).settings)
    try:
        kept = json.loads(job.file("draft").read_bytes())
    except (OSError, ValueError):
        return None
    arguments = (kept["key"], str(path), Settings.from_json(kept["settings"]), kept["name"])
    return (lambda: job.start(build_draft, *arguments)) if Draft.find(kept["key"]) else None


def _is_small(path: Path) -> bool:
    packed = path.suffix.lower() in (".gz", ".zip", ".xlsx", ".parquet")
    return path.is_file() and path.stat().st_size * (4 if packed else 1) < _READ_AT_ONCE


@lru_cache(maxsize=4)
def _load(folder: Path) -> Preview:
    preview: Preview = codec.load(folder)
    return preview


def read_draft(key: str, name: str, options: ReadOptions) -> None:
    draft = Draft(key)
    source = open_source(draft.paths, options)
    with Job(draft.folder, name).held():
        preview = preview_source(source)
        with new_folder(draft.folder / name) as folder:
            codec.save(preview, folder)


def build_draft(key: str, out: str, settings: Settings, name: str) -> None:
    """Once the study holds the texts, the uploaded copy is removed."""
    draft = Draft(key)
    try:
        build_study(draft.paths, out, settings, name)
    finally:
        if Path(out, MANIFEST).exists():
            shutil.rmtree(draft.folder, ignore_errors=True)


def build_seconds(words: int, vectors: VectorSettings) -> tuple[float, float]:
    """Rough times until the first ranking and until the end, for an ordinary core."""
    millions = words / 1e6
    ranking = 6 + 1.3 * millions
    one_protocol = (
        4 * millions * vectors.epochs * (vectors.window / 5) * (vectors.dimensions + 100) / 200
    )
    dating = 10 + 25 * min(millions, 6)
    return ranking, ranking + one_protocol * (1 + 1 / min(job_count(), 4)) + dating
