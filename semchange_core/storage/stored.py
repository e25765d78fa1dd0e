"""Results that are computed when first asked for, and kept under a key of all they depend on.

    @stored("Training vectors", version=1, reads=["seed", "vectors"])
    def trained(folder: StudyFolder, protocol: str) -> Spaces: ...

Arguments after the folder are JSON values, tuples or dataclasses of them. Results may also hold
arrays, sparse matrices and DataFrames; they are shared between callers, who must not change them.
"""

from __future__ import annotations

import inspect
import json
from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import lru_cache
from pathlib import Path
from typing import Any, Concatenate, Generic, ParamSpec, Protocol, Self, TypeVar, cast

from semchange_core.errors import StudyError
from semchange_core.progress import report
from semchange_core.storage import checks, codec, visitors
from semchange_core.storage.files import discard, key_of, new_folder
from semchange_core.storage.jobs import Job, resolved
from semchange_core.storage.queue import Lane, NotReadyError


class Mode(Enum):
    """What asking for a result that is not stored yet does."""

    COMPUTE = auto()  # the command and the library wait for it
    DEFER = auto()  # the dashboard gets NotReadyError and starts a background job
    NO_TRAINING = auto()  # a download from the dashboard waits for all but training
    READ_ONLY = auto()  # nothing is trained and nothing is written


class Folder(Protocol):
    """What this module needs of a study's folder."""

    @classmethod
    def open(cls, path: str) -> Self: ...
    @property
    def path(self) -> Path: ...
    @property
    def data(self) -> Path: ...  # its name holds a key of the input
    @property
    def mode(self) -> Mode: ...
    @property
    def settings(self) -> object: ...
    @property
    def basis(self) -> object: ...  # what every result rests on, beyond the input


F = TypeVar("F", bound=Folder)
P = ParamSpec("P")
R = TypeVar("R")

KINDS: dict[str, Stored[Any, ..., Any]] = {}  # every stored function that has been imported
_CHECKSUMS = "checksums.json"


class Stored(Generic[F, P, R]):
    def __init__(
        self,
        compute: Callable[Concatenate[F, P], R],
        label: str,
        version: int,
        needs: Sequence[Stored[Any, ..., Any]],
        reads: Sequence[str],
        lane: Lane,
    ) -> None:
        self.compute, self.label, self.lane = compute, label, lane
        self.name = f"{compute.__module__.rpartition('.')[2]}_{compute.__name__.strip('_')}"
        self.versions: list[Any] = [version, *(needed.versions for needed in needs)]
        self.reads: list[str] = sorted({*reads, *(name for one in needs for name in one.reads)})
        self._signature = inspect.signature(compute)
        KINDS[self.name] = self

    def __call__(self, folder: F, /, *args: P.args, **kwargs: P.kwargs) -> R:
        arguments = self._arguments(folder, args, kwargs)
        path = self._path(folder, arguments)
        may_write = folder.mode is not Mode.READ_ONLY
        if (found := _load_if_whole(path, may_write)) is not _MISSING:
            return cast(R, found)
        _check_present(folder)
        job = Job(folder.path, path.name)
        if folder.mode is Mode.READ_ONLY and self.lane is Lane.QUICK:
            return cast(R, visitors.computed(path, lambda: self.compute(folder, *args, **kwargs)))
        quick_enough = folder.mode is Mode.NO_TRAINING and self.lane is Lane.QUICK
        if folder.mode is not Mode.COMPUTE and not quick_enough:
            names = [f"{one.__module__}:{one.__name__}" for one in (self.compute, type(folder))]
            call = (*names, str(folder.path), arguments)
            raise NotReadyError(job, lambda: job.start(compute_stored, *call), self.lane)
        with job.held():
            if _load_if_whole(path, may_write) is _MISSING:
                report(self.label)
                result = self.compute(folder, *args, **kwargs)
                _check_present(folder)
                with new_folder(path) as partial:
                    codec.save(result, partial)
                    (partial / _CHECKSUMS).write_text(json.dumps(checks.checksums(partial)))
                remove_orphans(folder, self.name)
        return cast(R, _load(path, may_write))

    def ready(self, folder: F, /, *args: P.args, **kwargs: P.kwargs) -> bool:
        path = self._path(folder, self._arguments(folder, args, kwargs))
        return path.is_dir() or (folder.mode is Mode.READ_ONLY and visitors.is_known(path))

    def job(self, folder: F, /, *args: P.args, **kwargs: P.kwargs) -> Job:
        """For asking whether this result is being computed, without starting it."""
        return Job(folder.path, self._path(folder, self._arguments(folder, args, kwargs)).name)

    def prefix(self, folder: Folder) -> str:
        """What the names of all its results share, until a version or a setting changes."""
        settings = codec.encode([getattr(folder.settings, name) for name in self.reads])
        return f"{self.name}-{key_of(self.versions, settings, folder.basis)[:6]}"

    def _arguments(self, folder: F, args: Any, kwargs: Any) -> dict[str, Any]:
        bound = self._signature.bind(folder, *args, **kwargs)
        bound.apply_defaults()
        return dict(list(bound.arguments.items())[1:])

    def _path(self, folder: F, arguments: dict[str, Any]) -> Path:
        key = key_of(folder.data.name, codec.encode(arguments))
        return folder.data / "results" / f"{self.prefix(folder)}{key[:10]}"


def stored(
    label: str,
    version: int,
    needs: Sequence[Stored[Any, ..., Any]] = (),
    reads: Sequence[str] = (),
    lane: Lane = Lane.QUICK,
) -> Callable[[Callable[Concatenate[F, P], R]], Stored[F, P, R]]:
    """Store a module-level function's results in the study.

    Raise `version` whenever the function's numbers change. `needs` lists the stored results that
    it uses, and `reads` the study's settings, beyond those that made the corpus.
    """
    return lambda compute: Stored(compute, label, version, needs, reads, lane)


def remove_orphans(folder: Folder, kind: str = "") -> None:
    """Remove results that nothing can ask for again: of one kind, or of all that are imported."""
    current = tuple(one.prefix(folder) for one in KINDS.values())
    for path in folder.data.glob(f"results/{kind or '*'}-*"):
        if not path.name.startswith(current):
            discard(path)


def compute_stored(function: str, folder: str, study: str, arguments: dict[str, Any]) -> None:
    """What a background job calls."""
    resolved(function)(resolved(folder).open(study), **arguments)


_MISSING = object()


def _check_present(folder: Folder) -> None:
    if not (folder.data / "input").is_dir():
        raise StudyError("The study was rebuilt or deleted meanwhile. Open it again.")


def _load_if_whole(path: Path, may_write: bool) -> Any:
    """A result that is damaged counts as missing, and is computed again."""
    try:
        return _load(path, may_write) if path.is_dir() else _MISSING
    except (OSError, ValueError, TypeError, EOFError, ImportError):
        return _MISSING


@lru_cache(maxsize=64)
def _load(path: Path, may_write: bool) -> Any:
    expected = dict(json.loads((path / _CHECKSUMS).read_bytes()))
    memo = Job(path.parents[2], path.name).file("checked")
    files = (path / name for name in expected)
    checks.check_if_touched(files, lambda: checks.compare(path, expected), memo, may_write)
    return codec.load(path)
