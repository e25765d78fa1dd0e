"""Which files in a study's folder are semchange's. No others are ever changed or removed."""

import re
import shutil
from pathlib import Path

from semchange_core.errors import StudyError
from semchange_core.storage.files import discard, writing
from semchange_core.storage.jobs import Job
from semchange_core.study.folder import MANIFEST, holds_study
from semchange_core.study.kept import KEPT, USERS_OWN
from semchange_core.study.plan import PLAN, Plan

DRAFTS = ".drafts"
_DATA = re.compile(r"data-[0-9a-f]{16}(\.[0-9a-f]{8}\.partial)?")
_LITTER = re.compile(r"\.[0-9a-f]{32}\.partial|\.DS_Store|Thumbs\.db")
_JOB_FILE = re.compile(r"(build|notes|\w+-[0-9a-f]{16})\.(lock|log|json|cancel|draft|checked)")


def data_folders(path: Path) -> list[Path]:
    return [entry for entry in path.glob("data-*") if _DATA.fullmatch(entry.name)]


def is_ours(entry: Path) -> bool:
    named = entry.name in (MANIFEST, PLAN, "jobs", DRAFTS, *USERS_OWN)
    return named or bool(_DATA.fullmatch(entry.name) or _LITTER.fullmatch(entry.name))


def check_target(path: Path) -> None:
    with writing(path):
        if path.exists() and not (
            path.is_dir() and (holds_study(path) or Plan.of(path) or _holds_only_ours(path))
        ):
            raise StudyError(
                f"“{path}” exists and is not a study, so it was left alone. "
                "Choose a new or empty folder."
            )


def _holds_only_ours(path: Path) -> bool:
    """Whether it is empty, or holds no more than an unfinished or damaged study does."""
    entries = [entry for entry in path.iterdir() if not _LITTER.fullmatch(entry.name)]
    in_jobs = (entry.name for entry in path.glob("jobs/*"))
    return not entries or (
        (path / "jobs").is_dir()
        and all(map(is_ours, entries))
        and all(_JOB_FILE.fullmatch(name) or _LITTER.fullmatch(name) for name in in_jobs)
    )


def remove_outdated(path: Path, current: Path | None) -> None:
    """What Windows keeps for a running dashboard goes when that dashboard next opens the study."""
    for data in data_folders(path):
        if data != current:
            discard(data)
    with Job(path, "notes").locked():  # a note may be on its way to disk
        for left in (*path.glob(".*.partial"), *path.glob(f"{KEPT}/.*.partial")):
            if _LITTER.fullmatch(left.name):
                left.unlink(missing_ok=True)


def remove_draft(folder: str | Path | None) -> None:
    # A plan may come from someone else, so it cannot name just any folder.
    if folder and Path(folder).parent.name == DRAFTS and (Path(folder) / "draft.json").is_file():
        (Path(folder) / "draft.json").unlink()
        shutil.rmtree(folder, ignore_errors=True)
