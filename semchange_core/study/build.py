"""Making a study, and going on with one whose build was interrupted."""

from __future__ import annotations

import pkgutil
import platform
import re
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from importlib import import_module, metadata
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from semchange_core.corpus import readers
from semchange_core.corpus.document import Document
from semchange_core.corpus.store import reading_of, stored_documents
from semchange_core.corpus.tokeniser import Tokeniser
from semchange_core.corpus.writer import write_corpus
from semchange_core.errors import SettingError, StudyError, TooLittleTextError, unknown_choice
from semchange_core.storage.files import key_of, new_folder, write_json, writing
from semchange_core.storage.jobs import Job
from semchange_core.storage.stored import remove_orphans
from semchange_core.study.folder import FORMAT, MANIFEST, StudyFolder, read_manifest
from semchange_core.study.settings import Settings

# For each stage after the corpus, the module of this package with its function `build(folder)`.
_BUILDERS = {"change": "change", "vectors": "vectors.ranking", "dating": "dating"}
STAGES = ("corpus", *_BUILDERS)
CORPUS_VERSION = 1  # raise it when the same input would be read or tokenised differently
_LIBRARIES = ("semchange", "numpy", "scipy", "pandas", "gensim", "scikit-learn", "torch", "regex")
_OWN_NAME = re.compile(
    r"study\.json|notes\.json|uploads|meaning|data-[0-9a-f]{16}|jobs|\.DS_Store|(jobs/)?\.[0-9a-f]{32}\.partial"
    r"|jobs/(build|notes|\w+-[0-9a-f]{16})\.(lock|log|json|cancel|draft)"
)

Source: TypeAlias = str | Path | Sequence[str | Path] | pd.DataFrame


def build_study(
    source: Source,
    out: str | Path,
    settings: Settings,
    name: str | None = None,
    stages: Sequence[str] = STAGES,
    overwrite: bool = False,
) -> list[str]:
    """Build from files, "demo", a DataFrame or another study's texts.

    Returns why any stage had too little text; the other stages still work.
    """
    for stage in stages:
        if stage not in STAGES:
            raise unknown_choice("stage", stage, STAGES)
    with building(out) as path:
        texts = _open(source, settings)

        def write(folder: Path) -> Sequence[str]:
            write_corpus(texts, folder, Tokeniser(settings.lexicon), settings.periods)
            return list(reading_of(folder)["periods"])

        folder = install(path, texts.name, texts.digest, settings, write, name, overwrite)
        wanted = [stage for stage in STAGES[1:] if stage in stages]
        problems = {}
        for stage in wanted:
            try:
                import_module(f"semchange_core.study.{_BUILDERS[stage]}").build(folder)
            except TooLittleTextError as error:
                problems[stage] = error
        if wanted and len(problems) == len(wanted):
            raise problems[wanted[0]]
        return [f"The stage “{stage}” was left out. {error}" for stage, error in problems.items()]


def settings_for(source: Source, **given: Any) -> Settings:
    """Those given, and for the rest the defaults or, where a study is the source, its own."""
    chosen = {name: value for name, value in given.items() if value is not None}
    if not (isinstance(source, str | Path) and holds_study(source)):
        return Settings(**chosen)
    kept = StudyFolder.open(source).settings
    if chosen.pop("read", kept.read) not in (kept.read, readers.ReadOptions()):
        raise SettingError(
            "A study's columns are already chosen. To read others, build from the files."
        )
    return replace(kept, **chosen)


def build_job(out: str | Path) -> Job:
    return Job(Path(out).expanduser().resolve(), "build")


def start_build(
    source: str | Path | Sequence[Path],
    out: Path,
    settings: Settings,
    name: str | None = None,
    overwrite: bool = False,
) -> Job:
    """`build_study` in the background. To rebuild, give the study's own folder as the source."""
    job = build_job(out)
    check_target(job.study)
    paths: str | list[str]
    if isinstance(source, str | Path):
        paths = source if source == "demo" else str(Path(source).expanduser().resolve())
    else:
        paths = [str(path.resolve()) for path in source]
    job.start(build_study, paths, str(job.study), settings, name, STAGES, overwrite)
    return job


@contextmanager
def building(out: str | Path) -> Iterator[Path]:
    """Hold the right to write a study here. A first build that fails leaves no folder behind."""
    job = build_job(out)
    check_target(job.study)
    existed = job.study.exists()
    with job.locked(wait=False):
        try:
            with job.published():
                yield job.study
        except Exception:
            if not existed and not (job.study / MANIFEST).exists():
                shutil.rmtree(job.study, ignore_errors=True)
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
) -> StudyFolder:
    """Inside `building`: have `write` fill the input folder and name the periods, then switch.

    A study that is there stays whole until the new input is complete.
    """
    plain = asdict(settings)
    key = key_of(CORPUS_VERSION, digest, [plain[part] for part in ("read", "periods", "lexicon")])
    old = _replaceable(path, overwrite)
    same_input = old is not None and old.manifest["key"] == key
    if old and not overwrite and not (same_input and old.settings == settings):
        other = "settings" if old.manifest["digest"] == digest else "input"
        raise StudyError(
            f"“{path}” already holds a study with other {other}. "
            "Choose another folder, or overwrite it; its notes are kept.",
            "--overwrite",
        )
    data = path / f"data-{key}"
    if old and same_input:
        manifest = old.manifest
    else:
        with new_folder(data / "input") as folder:
            periods = write(folder)
            files = {file.name: file.stat().st_size for file in folder.iterdir() if file.is_file()}
        manifest = {
            "format": FORMAT,
            "source": source_name,
            "digest": digest,
            "key": key,
            "has_texts": has_texts,
            "periods": list(periods),
            "versions": versions(),
            "files": files,
        }
    name = name or (old.name if old else path.name)
    if not old or not same_input or (old.name, old.settings) != (name, settings):
        write_json(path / MANIFEST, manifest | {"name": name, "settings": plain})
    for outdated in set(path.glob("data-" + "[0-9a-f]" * 16)) - {data}:
        shutil.rmtree(outdated, ignore_errors=True)
    installed = StudyFolder.open(path)
    if old and same_input:
        import_all_kinds()
        remove_orphans(installed)
    return installed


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


def check_target(path: Path) -> None:
    with writing(path):
        if path.exists() and not (path.is_dir() and (holds_study(path) or _holds_only_ours(path))):
            raise StudyError(
                f"“{path}” exists and is not a study, so it was left alone. "
                "Choose a new or empty folder."
            )


def _holds_only_ours(path: Path) -> bool:
    """Whether it is empty, or holds no more than an unfinished or damaged study does."""
    names = {
        entry.relative_to(path).as_posix() for entry in (*path.glob("*"), *path.glob("jobs/*"))
    }
    return all(map(_OWN_NAME.fullmatch, names)) and (not names or "jobs" in names)


def holds_study(source: str | Path) -> bool:
    path = Path(source).expanduser()
    return source != "demo" and (path / MANIFEST).is_file() and any(path.glob("data-*/input"))


def _replaceable(path: Path, overwrite: bool) -> StudyFolder | None:
    if not (path / MANIFEST).exists():
        return None
    try:
        return StudyFolder.open(path)
    except StudyError:
        if overwrite:
            return None
        raise


def _open(source: Source, settings: Settings) -> readers.Source | _StoredTexts:
    if isinstance(source, str | Path) and holds_study(source):
        return _StoredTexts(StudyFolder.open(source))
    return readers.open_source(source, settings.read)


class _StoredTexts:
    """A study as a source. It holds its texts, so it can be rebuilt when the files are gone."""

    def __init__(self, folder: StudyFolder) -> None:
        self._input = folder.corpus.folder
        manifest, reading = read_manifest(folder.path), reading_of(self._input)
        self.name, self.digest = manifest["source"], manifest["digest"]
        self.notes, self.columns = reading["notes"], reading["columns"]
        skipped = pd.read_parquet(self._input / "skipped.parquet")
        self.skipped = list(skipped.loc[~skipped["stored"], ["where", "reason"]].to_numpy())

    def documents(self) -> Iterator[Document]:
        return stored_documents(self._input)
