"""The user's data folder, which holds the demo and the studies made in the dashboard."""

import json
import os
import re
import shutil
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from semchange_core.errors import SettingError, StudyError
from semchange_core.storage.files import write_json, writing
from semchange_core.storage.jobs import Job
from semchange_core.study.build import build_job, build_study, check_target, start_build
from semchange_core.study.folder import MANIFEST, read_manifest
from semchange_core.study.settings import Settings

DEMO = "demo"
_PACKAGE = Path(__file__).parents[1]
# app.py, pages/ and data/ lie inside an installed package, and beside it in a checkout.
APP_ROOT = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent


def home() -> Path:
    chosen = os.environ.get("SEMCHANGE_HOME")
    return (Path(chosen).expanduser() if chosen else user_data_path("semchange")).resolve()


def study_path(study: str | Path) -> Path:
    """The folder meant by a STUDY argument: "demo", a path, or a study in the data folder."""
    path = Path(study).expanduser()
    if study == DEMO or (not path.exists() and (home() / path / MANIFEST).is_file()):
        return home() / study
    return path.resolve()


def list_studies() -> list[Path]:
    """Finished and unfinished studies, the latest first."""
    found = {path.parent for pattern in (MANIFEST, "jobs") for path in home().glob(f"*/{pattern}")}
    return sorted(found, key=lambda path: path.stat().st_mtime, reverse=True)


def display_name(path: Path) -> str:
    try:
        return str(read_manifest(path).get("name", path.name))
    except StudyError:
        return _demo()[0] if path == home() / DEMO else path.name


def new_study_path(name: str) -> Path:
    """An unused folder in the data folder, named after the study."""
    stem = re.sub(r"\W+", "-", name.lower())[:40].strip("-") or "study"
    paths = (home() / (stem if number == 1 else f"{stem}-{number}") for number in count(1))
    return next(path for path in paths if not path.exists() and path.name != DEMO)


def rename_study(path: Path, name: str) -> None:
    """Change the name that is shown. The folder stays, and so do links to the study."""
    if not name.strip():
        raise SettingError("A study needs a name. Type one.")
    check_target(path)
    with build_job(path).locked(wait=False):
        write_json(path / MANIFEST, read_manifest(path) | {"name": name.strip()})


def delete_study(path: Path) -> None:
    check_target(path)
    with build_job(path).locked(wait=False):
        (path / MANIFEST).unlink(missing_ok=True)
    with writing(path):
        shutil.rmtree(path)


def build_demo(stages: Sequence[str]) -> None:
    name, settings = _demo()
    build_study(DEMO, home() / DEMO, settings, name, stages)


def start_demo() -> Job:
    """Build the demo in the background, unless it has been started before."""
    path = home() / DEMO
    job = build_job(path)
    # A build that was interrupted leaves its progress file, and goes on from there.
    unfinished = not (path / MANIFEST).exists() or job.file("json").exists()
    if unfinished and not job.running and not job.failure:
        if (path / MANIFEST).exists():
            return start_build(path, path, Settings.from_json(read_manifest(path)["settings"]))
        name, settings = _demo()
        start_build(DEMO, path, settings, name)
    return job


def _demo() -> tuple[str, Settings]:
    demo = json.loads((APP_ROOT / "data" / "demo.json").read_text(encoding="utf-8"))
    return demo["name"], Settings.from_json(demo["settings"])
