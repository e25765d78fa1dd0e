"""The texts that a user wants dated, read as a corpus is, and their table with the answers."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from semchange_core.corpus.document import Document
from semchange_core.corpus.readers import ReadOptions, Source, open_source
from semchange_core.corpus.readers.cleaning import clean_text
from semchange_core.corpus.readers.files import InputFile, in_memory
from semchange_core.corpus.readers.formats import TABLE_READERS
from semchange_core.corpus.readers.reading import TEXT_FILES, Reading, cell_text
from semchange_core.errors import InputError

_ROLES = {"text": "texts", "date": "dates", "period": "periods"}


@dataclass(frozen=True)
class Upload:
    """A row for every text, also for one that could not be read."""

    documents: list[Document]
    names: list[str]
    cells: pd.DataFrame  # the user's own columns
    unread: dict[int, str] = field(default_factory=dict)  # the reason, by row
    columns: dict[str, str] = field(default_factory=dict)  # those used in a table, by role
    notes: list[str] = field(default_factory=list)

    def how_read(self, *roles: str) -> str:
        count = len(self.documents) - len(self.unread)
        sentences = [f"Read {count:,} text{'s' * (count != 1)}."]
        for role in (role for role in roles if role in self.columns):
            sentences.append(f"The {_ROLES[role]} are in the column “{self.columns[role]}”.")
        return " ".join([*sentences, *self.notes])

    def as_one_text(self) -> str:
        return "\n\n".join(document.text for document in self.documents)

    def with_answers(self, answers: pd.DataFrame) -> pd.DataFrame:
        """The answers keep their names, so a column of the user's that has one gets “(given)”."""
        cells = self.cells
        if "name" in cells and cells["name"].to_numpy().tolist() == self.names:
            cells = cells.drop(columns="name")
        taken = {name: f"{name} (given)" for name in ("name", *answers.columns)}
        table = pd.concat([cells.rename(columns=taken).reset_index(drop=True), answers], axis=1)
        table.insert(0, "name", self.names)
        return table.set_axis(cells.index)


ManyTexts: TypeAlias = str | Path | pd.DataFrame | Upload | Iterable[str] | Sequence[InputFile]


def holds_many(path: Path) -> bool:
    suffix = in_memory(path.name, b"").suffix
    return path.is_dir() or suffix == ".zip" or suffix in TABLE_READERS


def cleaned(text: str) -> str:
    """As the corpus's texts were."""
    return clean_text(text, Reading(ReadOptions()), keep_tags=True)


def table_columns(files: Sequence[InputFile]) -> list[str]:
    """Those of the first table, also where it is unclear which of them holds the texts."""
    source = open_source(files, undated=True)
    with suppress(InputError):
        next(source.documents())
    return [name for part in source.parts if part.name != TEXT_FILES for name in part.available]


def read(
    texts: ManyTexts, options: ReadOptions | None = None, limits: tuple[int, int] | None = None
) -> Upload:
    """`limits` are the most texts and characters; reading stops as soon as one is passed."""
    options = options or ReadOptions()
    if isinstance(texts, Upload):
        return texts
    if isinstance(texts, pd.DataFrame):
        return _from_source(open_source(texts, options, undated=True), limits, texts)
    if isinstance(texts, str | Path):
        return _from_source(open_source(Path(texts), options, undated=True), limits)
    items = list(texts)
    if not items:
        raise InputError("There are no texts to date. Give text files, or a table of texts.")
    if files := [item for item in items if isinstance(item, InputFile)]:
        return _from_source(open_source(files, options, undated=True), limits)
    documents = [Document(cleaned(cell_text(item))) for item in items]
    names = [str(number + 1) for number in range(len(items))]
    return Upload(documents, names, pd.DataFrame(index=range(len(items))))


def _from_source(
    source: Source, limits: tuple[int, int] | None, frame: pd.DataFrame | None = None
) -> Upload:
    documents, size = [], 0
    for document in source.documents():
        documents.append(document)
        size += max(len(document.text), sum(map(len, document.metadata.values())))
        if limits and (len(documents) + len(source.skipped) > limits[0] or size > limits[1]):
            raise InputError(
                f"This page reads up to {limits[0]:,} texts, of {limits[1]:,} characters in all. "
                "Split the files, or use the command semchange date, which has no such limit."
            )
    has_files = any(part.name == TEXT_FILES for part in source.parts)
    names, rows = [], []
    for document in documents:
        cells = document.metadata
        if has_files and {"file", "folder"} <= cells.keys():
            # The readers make these cells up, and a whole book fits in no cell of a spreadsheet.
            made = {"text": cells.get("text"), "file": cells["file"], "title": cells["file"]}
            made["folder"] = cells["folder"]
            rows.append(
                {key: cell for key, cell in cells.items() if cell and cell != made.get(key)}
            )
            names.append(document.where)
        else:
            rows.append(cells)
            named = (cell for key, cell in cells.items() if key.casefold() in ("id", "name"))
            names.append(document.title or next(named, "") or document.where)
    unread = {len(names) + row: one.reason for row, one in enumerate(source.skipped)}
    tables = [part for part in source.parts if part.name != TEXT_FILES]
    return Upload(
        documents + [Document("")] * len(unread),
        names + [one.where for one in source.skipped],
        pd.DataFrame(rows + [{}] * len(unread)) if frame is None or unread else frame,
        unread,
        {
            role: "”, “".join(dict.fromkeys(used))
            for role in _ROLES
            if (used := [part.columns[role] for part in tables if role in part.columns])
        },
        source.notes,
    )
