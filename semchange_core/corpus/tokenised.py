"""One pass over a source, which gives all that a preview shows and all that a build needs."""

import gc
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from typing import BinaryIO, Protocol

import numpy as np
import pandas as pd

from semchange_core.arrays import offsets_of
from semchange_core.corpus.document import Document
from semchange_core.corpus.sources import works_of
from semchange_core.corpus.spelling import Kind
from semchange_core.corpus.tokeniser import Tokeniser
from semchange_core.errors import InputError
from semchange_core.parallel import in_processes
from semchange_core.progress import report

BATCH_CHARACTERS = 5_000_000
DATE_PARTS = ("first_year", "last_year", "month", "day")
SEQUENCE = "sequence"  # the name of a file with each token's form, in the order of reading


class DocumentStream(Protocol):
    """What a build needs of a source. All but `documents` is read after the stream ends."""

    def documents(self) -> Iterator[Document]: ...
    @property
    def skipped(self) -> Sequence[object]: ...  # dataclasses with `where` and `reason`
    @property
    def notes(self) -> Sequence[str]: ...
    @property
    def columns(self) -> Mapping[str, str]: ...


@dataclass(frozen=True)
class Tokenised:
    documents: pd.DataFrame  # with each one's start and size in the sequence
    metadata: pd.DataFrame
    forms: pd.DataFrame  # form, word
    skipped: pd.DataFrame  # where, reason
    notes: list[str]
    columns: dict[str, str]


def tokenise(
    source: DocumentStream, documents: Iterable[Document], tokeniser: Tokeniser, sequence: BinaryIO
) -> Tokenised:
    """`documents` are the source's."""
    with _few_collections():
        tables = _read(documents, tokeniser, sequence)
    return Tokenised(*tables, skipped_rows(source), list(source.notes), dict(source.columns))


def skipped_rows(source: DocumentStream) -> pd.DataFrame:
    return pd.DataFrame(list(source.skipped), columns=["where", "reason"], dtype="str")


@contextmanager
def _few_collections() -> Iterator[None]:
    """Looking for garbage among a batch's many small objects takes a third of the reading."""
    usual = gc.get_threshold()
    gc.set_threshold(200_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def _read(
    documents: Iterable[Document], tokeniser: Tokeniser, out: BinaryIO
) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """Write every token's form. Return the documents, their metadata and the forms."""
    described: list[tuple[pd.DataFrame, pd.DataFrame]] = []

    def texts() -> Iterator[list[str]]:
        for batch in _batches(documents):
            described.append(_describe(batch))
            # JSON can spell half of a surrogate pair, which no file can hold.
            yield [document.text.encode(errors="replace").decode() for document in batch]

    form_ids: dict[str, int] = defaultdict(count().__next__)
    words: list[str] = []
    is_term = np.zeros(0, bool)
    sizes, word_counts = [], []
    report("Reading the texts")
    for encoded in in_processes(tokeniser.encode, texts(), worth_it=5):
        ids = np.fromiter(map(form_ids.__getitem__, encoded.forms), np.int32, len(encoded.forms))
        new = [encoded.words[index] for index in np.flatnonzero(ids >= len(words))]
        words.extend(new)
        kinds = np.fromiter(map(tokeniser.kind, new), np.int8, len(new))
        is_term = np.append(is_term, np.isin(kinds, (Kind.WORD, Kind.NUMBER)))
        sequence = ids.take(encoded.sequence)
        out.write(sequence.tobytes())
        sizes.append(np.diff(encoded.offsets))
        word_counts.append(np.diff(offsets_of(is_term.take(sequence))[encoded.offsets]))
        report(f"Reading the texts: {out.tell() // 4:,} tokens so far")
    if not is_term.any():
        raise InputError("The texts hold no words. Check which column was read as the text.")
    table, metadata = (
        pd.concat(parts, ignore_index=True) for parts in zip(*described, strict=True)
    )
    table["words"], table["size"] = np.concatenate(word_counts), np.concatenate(sizes)
    table["start"] = offsets_of(table["size"].to_numpy())[:-1]
    metadata = metadata.astype("str")
    table["work"] = works_of(table, metadata)[1]
    return table, metadata, pd.DataFrame({"form": list(form_ids), "word": words}, dtype="str")


def _batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    batch: list[Document] = []
    size = 0
    for document in documents:
        batch.append(document)
        size += len(document.text)
        if size >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _describe(batch: list[Document]) -> tuple[pd.DataFrame, pd.DataFrame]:
    columns = {
        part: pd.array([getattr(document.date, part, None) for document in batch], "Int32")
        for part in DATE_PARTS
    }
    for name in ("period", "author", "title", "where"):
        cells = [getattr(document, name) for document in batch]
        columns["named_period" if name == "period" else name] = pd.array(cells, "str")
    return pd.DataFrame(columns), pd.DataFrame(
        [document.metadata for document in batch], dtype="str"
    )
