"""The texts that a build reads: new ones, those that a study holds, or both."""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from semchange_core.corpus import readers
from semchange_core.corpus.document import Document
from semchange_core.corpus.inspection import counted
from semchange_core.corpus.readers import ReadOptions, Skipped
from semchange_core.corpus.readers.reading import ROLES, TEXT_FILES
from semchange_core.corpus.readers.source import DEMO
from semchange_core.corpus.store import reading_of, stored_documents
from semchange_core.errors import InputError, SemchangeError
from semchange_core.storage.files import key_of
from semchange_core.study.folder import StudyFolder, holds_study
from semchange_core.study.plan import Plan

Source: TypeAlias = str | Path | Sequence[str | Path] | pd.DataFrame
Texts: TypeAlias = "readers.Source | StoredTexts"


def open_texts(plan: Plan, study: Path, frame: pd.DataFrame | None = None) -> Texts:
    """A data frame stands in for the plan's files."""
    files: Source = plan.files[0] if plan.files == (DEMO,) else plan.files
    source = files if frame is None else frame
    if plan.base is None:
        return readers.open_source(source, plan.settings.read)
    held = StoredTexts(StudyFolder.open(study / plan.base))
    if frame is None and not plan.files:
        return held
    if len(plan.files) == 1 and holds_study(plan.files[0]):
        new: Texts = StoredTexts(StudyFolder.open(plan.files[0]))
    else:
        new = readers.open_source(source, plan.read)
    # The same addition again goes on with it, as the same build does.
    addition = key_of(new.digest, asdict(plan.read))
    return held if addition in held.additions else _Extended(held.folder, new, addition)


def reading_for(source: Source, kept: ReadOptions, given: ReadOptions | None = None) -> ReadOptions:
    """How to read more texts: as given, and otherwise as the study's were, where that fits."""
    options = ReadOptions(lemmas=kept.lemmas, day_first=kept.day_first)
    chosen = {name: value for name, value in vars(given or options).items() if value != ()}
    chosen = {name: value for name, value in chosen.items() if value is not None}
    options = replace(options, **chosen)
    if holds_study(source):
        return options
    for name in ("sheet", *ROLES, "divide"):
        if name not in chosen and (value := getattr(kept, name)):
            tried = replace(options, **{name: value})
            options = tried if _fits(source, tried, name) else options
    return options


def _fits(source: Source, options: ReadOptions, name: str) -> bool:
    """Judged by the first table."""
    opened = readers.open_source(source, options)
    with suppress(SemchangeError):
        next(opened.documents())
    if name == "sheet":
        return bool(opened.parts)
    value = getattr(options, name).casefold()
    if value == "none" or name == "divide":
        return value == "none" or TEXT_FILES in (part.name for part in opened.parts)
    return value in map(str.casefold, (*opened.available_columns, *opened.columns.values()))


class StoredTexts:
    """A study as a source. It holds its texts, so it can be rebuilt when the files are gone."""

    def __init__(self, folder: StudyFolder) -> None:
        self.folder = folder
        reading = reading_of(folder.corpus.folder)
        self.name, self.digest = folder.manifest["source"], folder.manifest["digest"]
        self.additions: list[str] = folder.manifest.get("additions", [])
        self.notes, self.columns = reading["notes"], reading["columns"]
        skipped = pd.read_parquet(folder.input / "skipped.parquet")
        rows = skipped.loc[~skipped["stored"], ["where", "reason"]].to_numpy()
        self.skipped = [Skipped(*row) for row in rows]

    def documents(self) -> Iterator[Document]:
        return stored_documents(self.folder.input)


class _Extended(StoredTexts):
    """A study's texts, and then those of a source that it does not hold yet."""

    def __init__(self, folder: StudyFolder, new: Texts, addition: str) -> None:
        super().__init__(folder)
        self._new = new
        self.name = f"{self.name}, {new.name}"
        self.digest = hashlib.sha256(f"{self.digest}{addition}".encode()).hexdigest()
        self.additions = [*self.additions, addition]

    def documents(self) -> Iterator[Document]:
        held: Counter[bytes] = Counter()
        columns: dict[str, str] = {}
        for document in super().documents():
            held[_identity(document)] += 1
            columns |= {name.casefold(): name for name in document.metadata}
            yield document
        added, known = 0, 0
        for document in self._new.documents():
            if held[identity := _identity(document)]:
                held[identity] -= 1
                known += 1
                continue
            added += 1
            # “Genre” in one file and “genre” in the next are one column.
            cells = {columns.get(k.casefold(), k): cell for k, cell in document.metadata.items()}
            same_size = len(cells) == len(document.metadata)
            yield replace(document, metadata=cells) if same_size else document
        if not added:
            raise InputError(f"The study already holds every text of “{self._new.name}”.")
        told = f"Added {counted(added, 'text')} from “{self._new.name}”."
        told += f" Texts that the study already held: {known:,}." * bool(known)
        self.notes = list(dict.fromkeys([*self.notes, told, *self._new.notes]))
        self.skipped = list(dict.fromkeys([*self.skipped, *self._new.skipped]))


def _identity(document: Document) -> bytes:
    parts = (document.text.split(), document.date, document.period, document.author, document.title)
    return hashlib.sha256(repr(parts).encode(errors="replace")).digest()
