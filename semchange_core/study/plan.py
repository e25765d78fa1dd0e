"""A build as it was asked for. It lies in the study until it is done, so any stop can go on."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

from semchange_core.corpus.readers import ReadOptions
from semchange_core.corpus.readers.source import DEMO, existing_path
from semchange_core.storage.files import write_json
from semchange_core.study.settings import Settings

PLAN = "plan.json"
STAGES = ("corpus", "change", "vectors", "dating")
ITSELF = "."


@dataclass(frozen=True)
class Plan:
    """Files alone make a new study, a base alone a rebuild or a copy, and both an addition."""

    settings: Settings
    files: tuple[str, ...] = ()  # absolute paths, or "demo"
    base: str | None = None  # the study whose texts and notes it takes: a path, or ITSELF
    read: ReadOptions = field(default_factory=ReadOptions)  # of the files that are added
    name: str | None = None
    stages: tuple[str, ...] = STAGES
    overwrite: bool = False
    draft: str | None = None  # the folder of an upload, which goes once the study holds its texts
    installed: bool = False  # the texts are in place, and only results are missing

    @classmethod
    def of(cls, study: Path) -> Plan | None:
        try:
            stored = json.loads((study / PLAN).read_bytes())
            parts = {
                "settings": Settings.from_json(stored["settings"]),
                "read": Settings.from_json(stored).read,
                "files": tuple(stored["files"]),
                "stages": tuple(stored["stages"]),
            }
            return cls(**stored | parts)
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            return None

    @property
    def task(self) -> str:
        """As in “… has not finished”."""
        if self.installed:
            return "Computing the results"
        if self.base and self.files:
            return "Adding the texts"
        return "The rebuild" if self.overwrite else "The build"


def record(plan: Plan | None, study: Path) -> None:
    if plan:
        write_json(study / PLAN, asdict(plan))
    else:
        (study / PLAN).unlink(missing_ok=True)


def files_of(source: str | Path | Sequence[str | Path]) -> tuple[str, ...]:
    """Paths that mean the same in another process and another folder."""
    if isinstance(source, str | Path):
        return (DEMO if source == DEMO else str(existing_path(source)),)
    return tuple(str(existing_path(path)) for path in source)
