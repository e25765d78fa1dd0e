"""The user's data folder, which holds the demo and the studies made in the dashboard."""

import json
import os
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from semchange_core.errors import StudyError
from semchange_core.storage.jobs import Job
from semchange_core.study.build import run
from semchange_core.study.folder import MANIFEST
from semchange_core.study.life import LifeCycle, State
from semchange_core.study.plan import PLAN, Plan
from semchange_core.study.settings import Settings

DEMO = "demo"
_PACKAGE = Path(__file__).parents[1]
# app.py, pages/ and data/ lie inside an installed package, and beside it in a checkout.
APP_ROOT = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def home() -> Path:
    chosen = os.environ.get("SEMCHANGE_HOME")
    return (Path(chosen).expanduser() if chosen else user_data_path("semchange")).resolve()


def study_path(study: str | Path) -> Path:
    """The folder meant by "demo", a path, or the folder or name of a study in the data folder."""
    path = Path(study).expanduser()
    if study == DEMO:
        return home() / DEMO
    if any(os.path.exists(path / mark) for mark in (MANIFEST, PLAN)):  # noqa: PTH110 never raises
        return path.resolve()
    studies = list_studies()
    if isinstance(study, str) and home() / study not in studies:
        named = [one for one in studies if display_name(one).casefold() == study.casefold()]
        if len(named) > 1:
            folders = ", ".join(one.name for one in named)
            raise StudyError(f"Several studies are called “{study}”. Name one of: {folders}.")
        if named:
            return named[0]
    return home() / path if home() / path in studies else path.resolve()


def list_studies() -> list[Path]:
    """Finished and unfinished studies, the latest first."""
    found = {path.parent for pattern in (MANIFEST, PLAN) for path in home().glob(f"*/{pattern}")}
    return sorted(found, key=lambda path: path.stat().st_mtime, reverse=True)


def display_name(path: Path) -> str:
    life = LifeCycle(path)
    return str(_demo().name) if path == home() / DEMO and not life.has_input else life.name


def new_study_path(name: str) -> Path:
    """An unused folder in the data folder, named after the study."""
    stem = re.sub(r"\W+", "-", name.lower())[:40].strip("-") or "study"
    stem += "-study" * bool(_WINDOWS_DEVICE.fullmatch(stem))
    paths = (home() / (stem if number == 1 else f"{stem}-{number}") for number in count(1))
    return next(path for path in paths if not path.exists() and path.name != DEMO)


def build_demo(stages: Sequence[str]) -> None:
    run(replace(_demo(), stages=tuple(stages)), home() / DEMO)


def start_demo() -> Job:
    """Build the demo in the background, or go on with that, unless it failed or was cancelled."""
    life = LifeCycle(home() / DEMO)
    if life.state in (State.ABSENT, State.STOPPED) and not life.job.failure:
        life.start(life.plan or _demo())
    return life.job


def _demo() -> Plan:
    demo = json.loads((APP_ROOT / "data" / "demo.json").read_text(encoding="utf-8"))
    return Plan(Settings.from_json(demo["settings"]), (DEMO,), name=demo["name"])
