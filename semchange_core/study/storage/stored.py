"""Results that are computed when first asked for, and kept under a key of all they depend on.

    @stored("Training vectors", version=1)
    def spaces(folder: StudyFolder, protocol: str) -> Spaces: ...

Arguments after the folder are JSON values, tuples or dataclasses of them. Results may also hold
arrays, sparse matrices and DataFrames; they are shared between callers, who must not change them.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from threading import RLock
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, cast

from semchange_core.errors import StudyError
from semchange_core.progress import report
from semchange_core.study.storage import codec
from semchange_core.study.storage.files import key_of, new_folder
from semchange_core.study.storage.folder import Mode, StudyFolder
from semchange_core.study.storage.jobs import Job

P = ParamSpec("P")
R = TypeVar("R")

_one_visitor_at_a_time = RLock()


class NotReadyError(Exception):
    """The dashboard asked for a result that needs a background job. `ui.waiting` catches it."""

    def __init__(self, job: Job, start: Callable[[], None]) -> None:
        super().__init__(job.name)
        self.job, self.start = job, start


class Stored(Generic[P, R]):
    def __init__(
        self,
        compute: Callable[Concatenate[StudyFolder, P], R],
        label: str,
        version: int,
        needs: Sequence[Stored[..., Any]],
        trains: bool,
    ) -> None:
        self.compute, self.label, self.trains = compute, label, trains
        self.versions: list[Any] = [version, *(needed.versions for needed in needs)]
        self._signature = inspect.signature(compute)

    def __call__(self, folder: StudyFolder, /, *args: P.args, **kwargs: P.kwargs) -> R:
        arguments = self._arguments(folder, args, kwargs)
        path = self._path(folder, arguments)
        if (found := _load_if_whole(path)) is not _MISSING:
            return cast(R, found)
        job = Job(folder.path, path.name)
        if folder.mode is Mode.READ_ONLY and not self.trains:
            with _one_visitor_at_a_time:
                return cast(
                    R, _unstored(_Request(path, lambda: self.compute(folder, *args, **kwargs)))
                )
        if folder.mode is not Mode.COMPUTE:
            names = (self.compute.__module__, self.compute.__name__)
            raise NotReadyError(
                job, lambda: job.start(compute_stored, str(folder.path), *names, arguments)
            )
        with job.held():
            if _load_if_whole(path) is _MISSING:
                report(self.label)
                result = self.compute(folder, *args, **kwargs)
                if not folder.input.is_dir():
                    raise StudyError("The study was rebuilt or deleted meanwhile. Open it again.")
                with new_folder(path) as partial:
                    codec.save(result, partial)
        return cast(R, _load(path))

    def ready(self, folder: StudyFolder, /, *args: P.args, **kwargs: P.kwargs) -> bool:
        return self._path(folder, self._arguments(folder, args, kwargs)).is_dir()

    def job(self, folder: StudyFolder, /, *args: P.args, **kwargs: P.kwargs) -> Job:
        """For asking whether this result is being computed, without starting it."""
        return Job(folder.path, self._path(folder, self._arguments(folder, args, kwargs)).name)

    def _arguments(self, folder: StudyFolder, args: Any, kwargs: Any) -> dict[str, Any]:
        bound = self._signature.bind(folder, *args, **kwargs)
        bound.apply_defaults()
        return dict(list(bound.arguments.items())[1:])

    def _path(self, folder: StudyFolder, arguments: dict[str, Any]) -> Path:
        key = key_of(
            self.compute.__module__,
            self.versions,
            folder.manifest["key"],
            folder.seed,
            asdict(folder.settings.vectors),
            codec.encode(arguments),
        )
        return folder.data / "results" / f"{self.compute.__name__.strip('_')}-{key}"


def stored(
    label: str, version: int, needs: Sequence[Stored[..., Any]] = (), trains: bool = True
) -> Callable[[Callable[Concatenate[StudyFolder, P], R]], Stored[P, R]]:
    """Store a module-level function's results in the study.

    Raise `version` whenever the function's numbers change, and list in `needs` the stored results
    that it reads. A read-only dashboard may compute, in memory, a result that `trains` nothing.
    """
    return lambda compute: Stored(compute, label, version, needs, trains)


def compute_stored(study: str, module: str, name: str, arguments: dict[str, Any]) -> None:
    """What a background job calls."""
    getattr(import_module(module), name)(StudyFolder.open(study), **arguments)


_MISSING = object()


def _load_if_whole(path: Path) -> Any:
    """A result that cannot be read counts as missing, and is computed again."""
    try:
        return _load(path) if path.is_dir() else _MISSING
    except (OSError, ValueError, TypeError, EOFError, ImportError):
        return _MISSING


@lru_cache(maxsize=64)
def _load(path: Path) -> Any:
    return codec.load(path)


class _Request:
    """A computation that the cache knows by its path."""

    def __init__(self, path: Path, compute: Callable[[], Any]) -> None:
        self.path, self.compute = path, compute

    def __hash__(self) -> int:
        return hash(self.path)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Request) and other.path == self.path


@lru_cache(maxsize=16)
def _unstored(request: _Request) -> Any:
    return request.compute()
