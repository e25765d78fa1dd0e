"""A study's life cycle: start a build, add texts, stop, go on, give up, rename and delete.

One rule holds throughout: what the user typed, chose or uploaded is kept until they remove it.
"""

from __future__ import annotations

import shutil
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path

import pandas as pd

from semchange_core.corpus.readers import ReadOptions
from semchange_core.errors import SettingError, StudyError
from semchange_core.storage.files import discard, write_json, writing
from semchange_core.storage.jobs import Job, stop_all
from semchange_core.study import layout
from semchange_core.study.build import base_for, build_job, run
from semchange_core.study.folder import MANIFEST, StudyFolder, read_manifest
from semchange_core.study.plan import ITSELF, STAGES, Plan, files_of, record
from semchange_core.study.settings import Settings
from semchange_core.study.texts import Source, reading_for

_tidied: set[tuple[Path, ...]] = set()


class State(Enum):
    ABSENT = auto()
    BUILDING = auto()
    STOPPED = auto()  # its plan waits to go on, or to be given up
    READY = auto()


@dataclass(frozen=True)
class LifeCycle:
    """Of the study at a path, which need not be built or whole."""

    path: Path

    @property
    def job(self) -> Job:
        return build_job(self.path)

    @property
    def plan(self) -> Plan | None:
        return Plan.of(self.path)

    @property
    def has_input(self) -> bool:
        return (self.path / MANIFEST).exists()

    @property
    def state(self) -> State:
        if self.job.running:
            return State.BUILDING
        return State.STOPPED if self.plan else State.READY if self.has_input else State.ABSENT

    @property
    def name(self) -> str:
        try:
            return str(read_manifest(self.path).get("name", self.path.name))
        except StudyError:
            return (plan.name if (plan := self.plan) else None) or self.path.name

    @property
    def settings(self) -> Settings:
        """As far as damage has left them."""
        try:
            return Settings.from_json(read_manifest(self.path)["settings"])
        except (StudyError, KeyError, TypeError, AttributeError):
            return Settings()

    def start(self, plan: Plan) -> Job:
        """Build in the background."""
        layout.check_target(self.path)
        with writing(self.path):
            self.path.mkdir(parents=True, exist_ok=True)
        if self.job.running:
            raise self.job.busy()
        with self.job.locked(wait=False):
            record(plan, self.path)
        self.job.start(go_on, str(self.path))
        return self.job

    def start_rebuild(
        self,
        settings: Settings,
        out: Path | None = None,
        name: str | None = None,
        draft: Path | None = None,
    ) -> Job:
        """From the study's own texts: in its place, or as a new study with its notes."""
        plan = Plan(settings, (), base_for(self.path, out or self.path), name=name)
        plan = replace(plan, overwrite=out is None, draft=str(draft) if draft else None)
        return LifeCycle(out or self.path).start(plan)

    def start_again(self) -> None:
        if (plan := self.plan) and not self.job.running:
            self.start(plan)

    def add(
        self,
        source: Source,
        read: ReadOptions | None = None,
        stages: Sequence[str] = STAGES,
        out: str | Path | None = None,
    ) -> list[str]:
        """Returns why any stage was left out."""
        settings, target = StudyFolder.open(self.path).settings, out or self.path
        frame = source if isinstance(source, pd.DataFrame) else None
        base = base_for(self.path, target)
        plan = Plan(
            settings,
            files_of(source) if frame is None else (),
            base,
            reading_for(source, settings.read, read),
            stages=tuple(stages),
            overwrite=base == ITSELF,
        )
        return run(plan, target, frame)

    def give_up(self) -> None:
        """Drop a stopped build. A study that was there stays as it is, and so does an upload."""
        if not self.has_input:
            self._erase()
            return
        with self.job.locked(wait=False):
            record(None, self.path)
            self.job.forget()
        self.tidy()

    def tidy(self) -> None:
        """Remove the texts of earlier builds, which Windows keeps while they are mapped here."""
        found = tuple(sorted(layout.data_folders(self.path)))
        if len(found) > 1 and found not in _tidied and self.state is State.READY:
            _tidied.add(found)
            with suppress(StudyError, OSError), self.job.locked(wait=False):
                layout.remove_outdated(self.path, StudyFolder.open(self.path).data)

    def rename(self, name: str) -> None:
        """Change the name that is shown. The folder stays, and so do links to the study."""
        if not name.strip():
            raise SettingError("A study needs a name. Type one.")
        layout.check_target(self.path)
        with self.job.locked(wait=False):
            write_json(self.path / MANIFEST, read_manifest(self.path) | {"name": name.strip()})

    def other_files(self) -> list[str]:
        """What someone saved in the study's folder, which deleting leaves there."""
        return sorted(entry.name for entry in self.path.glob("*") if not layout.is_ours(entry))

    def delete(self) -> None:
        plan = self.plan
        self._erase()
        layout.remove_draft(plan.draft if plan else None)

    def _erase(self) -> None:
        layout.check_target(self.path)
        if not self.path.exists():
            return
        if self.job.running:
            raise self.job.busy()
        with self.job.locked(wait=False), writing(self.path):
            stop_all(self.path, but=self.job)
            # The texts go first. If they cannot, the study is still listed, with its notes.
            if not all(discard(data) for data in layout.data_folders(self.path)):
                raise StudyError(
                    f"“{self.name}” could not be deleted, because its files are in use. Close "
                    "other tabs and programs that show it, or restart, and delete it again."
                )
            with Job(self.path, "notes").locked():
                for entry in list(self.path.iterdir()):
                    if layout.is_ours(entry) and entry.name not in ("jobs", MANIFEST):
                        shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
                (self.path / MANIFEST).unlink(missing_ok=True)
        self.job.forget()
        shutil.rmtree(self.path / "jobs", ignore_errors=True)
        with suppress(OSError):  # the user's files are in it
            self.path.rmdir()


def go_on(study: str | Path) -> list[str]:
    """Finish a stopped build, if there is one. Returns why any stage was left out."""
    plan = Plan.of(Path(study))
    return run(plan, study) if plan else []
