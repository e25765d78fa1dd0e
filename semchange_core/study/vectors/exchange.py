"""Other people's vectors into a study, and a study's vectors and tables out to other tools."""

import hashlib
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pandas as pd

from semchange_core.change.question import Question
from semchange_core.corpus.period_order import natural_order
from semchange_core.corpus.spelling import normalise
from semchange_core.errors import InputError, StudyError, TooLittleTextError
from semchange_core.progress import report, tracked
from semchange_core.storage.files import writing
from semchange_core.study import ranking
from semchange_core.study.build import building, install
from semchange_core.study.folder import StudyFolder
from semchange_core.study.settings import Settings
from semchange_core.study.tables import to_csv
from semchange_core.study.vectors import aligned, drift, store
from semchange_core.study.vectors import ranking as vectors
from semchange_core.vectors.alignment.panel import Panel
from semchange_core.vectors.bench.labels import parse_labels
from semchange_core.vectors.formats import write_word2vec
from semchange_core.vectors.imported import save_imported
from semchange_core.vectors.importing import LABELS_FILE, read_spaces, vector_files
from semchange_core.vectors.options import ANCHOR_METHODS, VectorOptions

_DRAFT = ".partial"
_IMPORT_VERSION = b"1"  # raise it when the same files would be read differently


def import_study(source: str | Path, out: str | Path, overwrite: bool = False) -> StudyFolder:
    folder = Path(source).expanduser().resolve()
    vector_files(folder)  # refuses a folder without vectors before anything is written

    def write(into: Path) -> tuple[str, ...]:
        found = read_spaces(folder)
        Panel.of(found)  # refuses periods with no words in common
        if (labels := folder / LABELS_FILE).is_file():
            try:
                parse_labels(labels.read_bytes(), labels.name, normalise)
                shutil.copyfile(labels, into / LABELS_FILE)
            except InputError as error:
                found.notes.append(f"The labels were not imported. {error}")
        save_imported(found, into)
        return found.periods

    with building(out) as path:
        digest = _digest(folder)
        study = install(path, folder.name, digest, Settings(), write, None, overwrite, False)
        vectors.build(study)
    return study


def _digest(folder: Path) -> str:
    report("Checking the files")
    digest = hashlib.sha256(_IMPORT_VERSION)
    for path in sorted(path for path in folder.iterdir() if path.is_file()):
        try:
            with path.open("rb") as file:
                digest.update(bytes(path.relative_to(folder)))
                digest.update(hashlib.file_digest(file, "sha256").digest())
        except OSError as error:
            raise InputError(f"{path.name} cannot be read ({error.strerror}).") from None
    return digest.hexdigest()


def export(
    folder: StudyFolder,
    out: str | Path,
    protocol: str = "independent",
    k: str | None = None,
    binary: bool = False,
    overwrite: bool = False,
) -> pd.DataFrame:
    """Write a word2vec file a period and CSV tables. Returns file, holds and rows."""
    out = Path(out).expanduser()
    is_empty = out.is_dir() and all(path.name == _DRAFT for path in out.iterdir())
    if out.exists() and not (is_empty or (overwrite and out.is_dir())):
        raise StudyError(
            f"“{out}” exists and is not an empty folder, so it was left alone. Choose another, "
            "or overwrite the files of an earlier export.",
            "--overwrite",
        )
    found, frame = store.spaces(folder, protocol), aligned.frame(folder, protocol, k)
    tables = _tables(folder, VectorOptions(protocol=protocol, k=k or VectorOptions.k))
    stems, written = _file_stems(found.periods), []
    turns = tracked(zip(frame.periods, frame.rotations, strict=True), "Writing", len(frame.periods))
    with writing(out), _all_or_nothing(out) as draft:
        for period, rotation in turns:
            name, span = stems[period] + (".bin" if binary else ".txt"), found.span(period)
            words = list(found.names(found.members[span]))
            # Only turned: centring would change the cosines, and with them the neighbours.
            write_word2vec(draft / name, words, found.vectors[span] @ rotation, binary)
            written.append((name, f"Aligned vectors of {found.periods[period]}", len(words)))
        for name, (holds, table) in tables.items():
            (draft / "tables" / f"{name}.csv").write_bytes(to_csv(table).encode())
            written.append((f"tables/{name}.csv", holds, len(table)))
    return pd.DataFrame(written, columns=["file", "holds", "rows"])


@contextmanager
def _all_or_nothing(out: Path) -> Iterator[Path]:
    """A folder to write in, whose files move into `out` once all are whole."""
    draft = out / _DRAFT
    shutil.rmtree(draft, ignore_errors=True)  # left by a killed process
    try:
        (draft / "tables").mkdir(parents=True)
        yield draft
        (out / "tables").mkdir(exist_ok=True)
        for file in [path for path in draft.rglob("*") if path.is_file()]:
            file.replace(out / file.relative_to(draft))
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _file_stems(periods: tuple[str, ...]) -> list[str]:
    """Safe names that sort in time order, so that the folder imports again."""
    stems = [re.sub(r"\W+", "-", period).strip("-")[:60] for period in periods]
    keys = [natural_order(stem) for stem in stems]
    if all(stems) and all(one < other for one, other in pairwise(keys)):
        return stems
    return [f"{number:02}-{stem}" for number, stem in enumerate(stems, 1)]


def _tables(folder: StudyFolder, asked: VectorOptions) -> dict[str, tuple[str, pd.DataFrame]]:
    protocol, tables = asked.protocol, {}
    for method in (*asked.plain_methods, *ANCHOR_METHODS):
        ranked = ranking.rank(folder, Question(options=replace(asked, method=method)))
        tables[f"ranking-{method}"] = f"Ranking by {method}", ranked.table
    if folder.has_texts:
        with suppress(TooLittleTextError):  # the listing shows what was written
            ranked = ranking.rank(folder, Question())
            tables["ranking-context"] = "Ranking by context", ranked.table
    found = store.spaces(folder, protocol)
    anchored = aligned.measured(folder, asked)
    tables |= {
        "displacement": ("Each step's displacement on diachronic anchors", anchored.by_step(found)),
        "anchors": ("Diachronic anchors", anchored.anchor_table(found)),
        "sse": ("Alignment error of every two periods", drift.heatmaps(folder, protocol)),
        "change-points": ("Turning points that stand out", drift.groups(folder, protocol).words),
    }
    if found.counts is not None:
        counts = pd.DataFrame(found.counts.T, columns=found.periods)
        tables["counts"] = "Uses in each period", pd.concat([found.vocabulary, counts], axis=1)
    return tables
