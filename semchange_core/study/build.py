"""Carrying out a plan. Running it again after any stop gives the study of an undisturbed run."""

from __future__ import annotations

import pkgutil
import platform
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import asdict, replace
from functools import partial
from importlib import import_module, metadata
from pathlib import Path
from typing import Any

import pandas as pd

from semchange_core.corpus.readers import ReadOptions
from semchange_core.corpus.store import reading_of
from semchange_core.corpus.tokenised import SEQUENCE
from semchange_core.corpus.tokeniser import Lexicon, Tokeniser
from semchange_core.corpus.writer import write_corpus, write_tokenised
from semchange_core.errors import SettingError, StudyError, TooLittleTextError, unknown_choice
from semchange_core.parallel import head_start, job_count
from semchange_core.storage import codec
from semchange_core.storage.checks import checksums
from semchange_core.storage.files import discard, key_of, new_folder, write_json, writing
from semchange_core.storage.jobs import Job
from semchange_core.storage.stored import remove_orphans
from semchange_core.study import kept, layout
from semchange_core.study.folder import FORMAT, MANIFEST, StudyFolder, holds_study, read_manifest
from semchange_core.study.plan import ITSELF, STAGES, Plan, files_of, record
from semchange_core.study.settings import Settings
from semchange_core.study.texts import Source, StoredTexts, open_texts

__all__ = ["STAGES", "Source"]

# For each stage after the corpus, the module of this package with its function `build(folder)`.
_BUILDERS = {"change": "change", "vectors": "vectors.ranking", "dating": "dating"}
CORPUS_VERSION = 3  # raise it when the same input would be read or tokenised differently
_WORTH_A_HEAD_START = 500_000  # tokens
_LIBRARIES = ("semchange", "numpy", "scipy", "pandas", "gensim", "scikit-learn", "torch", "regex")


def build_study(
    source: Source,
    out: str | Path,
    settings: Settings,
    name: str | None = None,
    stages: Sequence[str] = STAGES,
    overwrite: bool = False,
) -> list[str]:
    """Build from files, "demo", a DataFrame or another study's texts."""
    plan = Plan(settings, name=name, stages=tuple(stages), overwrite=overwrite)
    if isinstance(source, pd.DataFrame):
        return run(plan, out, source)
    if holds_study(source):
        return run(replace(plan, base=base_for(str(source), out)), out)
    return run(replace(plan, files=files_of(source)), out)


def base_for(study: str | Path, out: str | Path) -> str:
    path = Path(study).expanduser().resolve()
    return ITSELF if path == Path(out).expanduser().resolve() else str(path)


def run(plan: Plan, out: str | Path, frame: pd.DataFrame | None = None) -> list[str]:
    """Returns why any stage had too little text; the other stages still work."""
    for stage in plan.stages:
        if stage not in STAGES:
            raise unknown_choice("stage", stage, STAGES)
    with building(out) as path:
        folder = StudyFolder.open(path) if plan.installed else _read(plan, path, frame)
        layout.remove_draft(plan.draft)
        wanted = [stage for stage in _BUILDERS if stage in plan.stages]
        problems = {}
        for stage in wanted:
            try:
                with _meanwhile(stage, wanted, folder):
                    _builder(stage, folder)()
            except TooLittleTextError as error:
                problems[stage] = error
        record(None, path)
        if wanted and len(problems) == len(wanted):
            raise problems[wanted[0]]
        return [f"The stage “{stage}” was left out. {error}" for stage, error in problems.items()]


def _builder(stage: str, folder: StudyFolder) -> Callable[[], None]:
    return partial(import_module(f"semchange_core.study.{_BUILDERS[stage]}").build, folder)


def _meanwhile(stage: str, wanted: list[str], folder: StudyFolder) -> AbstractContextManager[None]:
    """Training vectors leaves cores idle, and the dater needs only one."""
    if stage != "vectors" or "dating" not in wanted or job_count() == 1:
        return nullcontext()
    is_large = len(folder.corpus.tokens) > _WORTH_A_HEAD_START
    return head_start(_builder("dating", folder)) if is_large else nullcontext()


def _read(plan: Plan, path: Path, frame: pd.DataFrame | None) -> StudyFolder:
    earlier = Plan.of(path)
    if frame is None:  # a data frame is gone with its process
        record(plan, path)
    try:
        texts, settings = open_texts(plan, path, frame), plan.settings

        def write(folder: Path) -> Sequence[str]:
            tokeniser = Tokeniser(settings.lexicon)
            if read := _previewed(plan, texts.digest):
                write_tokenised(
                    codec.load(read), read / SEQUENCE, folder, tokeniser, settings.periods
                )
            else:
                write_corpus(texts, folder, tokeniser, settings.periods)
            return list(reading_of(folder)["periods"])

        base = texts if isinstance(texts, StoredTexts) else None
        folder = install(
            path, texts.name, texts.digest, settings, write, plan.name, plan.overwrite, base=base
        )
    except Exception:
        # The caller hears of the failure, so only a plan that was waiting here stays.
        with suppress(StudyError):
            record(earlier, path)
        raise
    record(replace(plan, installed=True, files=(), base=None), path)
    return folder


def tokenised_name(digest: str, options: ReadOptions) -> str:
    """Of the folder in which a draft's preview leaves the texts."""
    return f"tokenised-{key_of(CORPUS_VERSION, digest, asdict(options))}"


def _previewed(plan: Plan, digest: str) -> Path | None:
    if not plan.draft or plan.base or plan.settings.lexicon != Lexicon():
        return None
    name = tokenised_name(digest, plan.settings.read)
    found = Path(plan.draft).glob(f"preview-*/{name}/result.json")
    return next((file.parent for file in found if not file.parents[1].suffix), None)


def settings_for(source: Source, **given: Any) -> Settings:
    """Those given, and for the rest the defaults or, where a study is the source, its own."""
    chosen = {name: value for name, value in given.items() if value is not None}
    if not holds_study(source):
        return Settings(**chosen)
    own = StudyFolder.open(str(source)).settings
    if chosen.pop("read", own.read) not in (own.read, ReadOptions()):
        raise SettingError(
            "A study's columns are already chosen. To read others, build from the files."
        )
    return replace(own, **chosen)


def build_job(out: str | Path) -> Job:
    return Job(Path(out).expanduser().resolve(), "build")


@contextmanager
def building(out: str | Path) -> Iterator[Path]:
    """Hold the right to write a study here. A first build that fails leaves no folder behind."""
    job = build_job(out)
    layout.check_target(path := job.study)
    existed, locked = path.exists(), False
    with writing(path):
        path.mkdir(parents=True, exist_ok=True)
    try:
        with job.locked(wait=False), writing(path), job.published():
            locked = True
            yield path
    except Exception:
        # Only after the lock is let go: Windows cannot remove its file before.
        if locked and not existed and not (path / MANIFEST).exists():
            discard(path)
        raise


def install(
    path: Path,
    source_name: str,
    digest: str,
    settings: Settings,
    write: Callable[[Path], Sequence[str]],
    name: str | None = None,
    overwrite: bool = False,
    has_texts: bool = True,
    base: StoredTexts | None = None,
) -> StudyFolder:
    """Inside `building`: have `write` fill the input folder and name the periods, then switch.

    A study that is there stays whole until the new input is complete.
    """
    plain = asdict(settings)
    key = key_of(CORPUS_VERSION, digest, [plain[part] for part in ("read", "periods", "lexicon")])
    old = _replaceable(path, overwrite)
    same = old is not None and (old.manifest["digest"], old.settings) == (digest, settings)
    if old and not overwrite and not same:
        other = "settings" if old.manifest["digest"] == digest else "input"
        raise StudyError(
            f"“{path}” already holds a study with other {other}. "
            "Choose another folder, or overwrite it; its notes are kept.",
            "--overwrite",
        )
    manifest = old.manifest if old and old.manifest.get("input") == key else None
    if manifest is None:
        manifest = {"format": FORMAT, "source": source_name, "digest": digest, "input": key}
        manifest |= {"has_texts": has_texts, "additions": base.additions if base else []}
        manifest |= _written(path, key, write) | {"versions": versions()}
    if base and base.folder.path != path and not same:
        kept.carry(base.folder.path, path)
    manifest = manifest | {"name": name or _described(path).get("name", path.name)}
    write_json(path / MANIFEST, manifest | {"settings": plain})
    installed = StudyFolder.open(path)
    layout.remove_outdated(path, installed.data)
    if old and old.data == installed.data:
        import_all_kinds()
        remove_orphans(installed)
    return installed


def _written(path: Path, key: str, write: Callable[[Path], Sequence[str]]) -> dict[str, Any]:
    # The folder of a damaged study may be mapped in a dashboard, and Windows may keep an old one.
    in_use = _described(path).get("key")
    while key == in_use or ((data := path / f"data-{key}").exists() and not _cleared(data)):
        key = key_of(key)
    try:
        with new_folder(data / "input") as folder:
            periods = list(write(folder))
            sums = checksums(folder)
            files = {name: (folder / name).stat().st_size for name in sums}
    except Exception:
        discard(data)
        raise
    return {"key": key, "periods": periods, "files": files, "checksums": sums}


def _cleared(data: Path) -> bool:
    return discard(data) or not data.exists()


def _described(path: Path) -> Mapping[str, Any]:
    """The manifest that is there, which outlives damage to the texts."""
    try:
        return read_manifest(path)
    except StudyError:
        return {}


def import_all_kinds() -> None:
    """A stored result is known once its module is imported."""
    for module in pkgutil.walk_packages([str(Path(__file__).parent)], f"{__package__}."):
        import_module(module.name)


def versions() -> dict[str, str]:
    found = {"Python": platform.python_version()}
    for library in _LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            found[library] = metadata.version(library)
    return found


def _replaceable(path: Path, overwrite: bool) -> StudyFolder | None:
    if not (path / MANIFEST).exists():
        return None
    try:
        return StudyFolder.open(path)
    except StudyError:
        if overwrite:
            return None
        raise
