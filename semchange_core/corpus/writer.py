"""Streaming documents into a corpus folder."""

from __future__ import annotations

import gc
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import BinaryIO, Protocol

import numpy as np
import pandas as pd

from semchange_core.arrays import Ints, concatenated_ranges, offsets_of, slices_by_size, sorted_set
from semchange_core.corpus.document import Document
from semchange_core.corpus.languages import identifier
from semchange_core.corpus.periods import PeriodRule, assign_periods
from semchange_core.corpus.sources import works_of
from semchange_core.corpus.spelling import Kind, ends_paragraph
from semchange_core.corpus.store import CHUNK, index_tokens, mapped
from semchange_core.corpus.tokeniser import Tokeniser
from semchange_core.errors import InputError
from semchange_core.parallel import in_processes
from semchange_core.progress import report

BATCH_CHARACTERS = 10_000_000
_DATE_PARTS = ("first_year", "last_year", "month", "day")


class DocumentStream(Protocol):
    """What the writer needs of a source. All but `documents` is read after the stream ends."""

    def documents(self) -> Iterator[Document]: ...
    @property
    def skipped(self) -> Sequence[object]: ...  # dataclasses with `where` and `reason`
    @property
    def notes(self) -> Sequence[str]: ...
    @property
    def columns(self) -> Mapping[str, str]: ...


def write_corpus(
    source: DocumentStream, folder: Path, tokeniser: Tokeniser, rule: PeriodRule
) -> None:
    """Tokenise a source into an empty folder, which `Corpus.open` then reads."""
    identifier()  # the screening that follows needs it
    with (folder / "unsorted").open("wb") as unsorted, _few_collections():
        documents, metadata, forms, words = read_documents(source.documents(), tokeniser, unsorted)
    periods = assign_periods(documents, rule)
    documents["period"] = np.asarray(periods.codes, np.int32)

    report("Indexing the texts")
    # Time order makes a period one stretch of the arrays. Unplaced texts go last.
    order = (
        documents.assign(unplaced=documents["period"] < 0)
        .sort_values(["unplaced", "period", *_DATE_PARTS], kind="stable")
        .index
    )
    documents = documents.loc[order].reset_index(drop=True)
    bounds = _sort_forms(
        folder, documents.pop("start").to_numpy(), documents.pop("size").to_numpy()
    )
    documents["start"], documents["stop"] = bounds[:-1], bounds[1:]
    placed = int((documents["period"] >= 0).sum())
    _write_tokens(folder, forms, words, bounds[: placed + 1], tokeniser)
    places = documents.pop("where")[placed:].replace("", None)
    documents.to_parquet(folder / "documents.parquet")
    metadata.loc[order].reset_index(drop=True).to_parquet(folder / "metadata.parquet")

    unplaced = documents[placed:]
    names = places.fillna(unplaced["title"]).fillna(
        "Text " + (order[placed:] + 1).astype(str).to_series(unplaced.index)
    )
    skipped = pd.concat(
        [
            pd.DataFrame(list(source.skipped), columns=["where", "reason"]),
            pd.DataFrame({"where": names, "reason": "it falls in none of the periods"}),
        ],
        ignore_index=True,
    )
    skipped.astype("str").assign(stored=skipped.index >= len(source.skipped)).to_parquet(
        folder / "skipped.parquet"
    )
    reading = {
        "periods": periods.labels,
        "period_note": periods.note,
        "notes": list(source.notes),
        "columns": dict(source.columns),
    }
    (folder / "reading.json").write_text(json.dumps(reading), encoding="utf-8")


@contextmanager
def _few_collections() -> Iterator[None]:
    """Looking for garbage among a batch's many small objects takes a third of the reading."""
    usual = gc.get_threshold()
    gc.set_threshold(200_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def read_documents(
    documents: Iterable[Document], tokeniser: Tokeniser, out: BinaryIO
) -> tuple[pd.DataFrame, pd.DataFrame, list[str], list[str]]:
    """Write every token's form. Return the documents, their metadata, the forms and their words."""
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
    for encoded in in_processes(tokeniser.encode, texts(), worth_it=3):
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
    return table, metadata, list(form_ids), words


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
        for part in _DATE_PARTS
    }
    for name in ("period", "author", "title", "where"):
        cells = [getattr(document, name) for document in batch]
        columns["named_period" if name == "period" else name] = pd.array(cells, "str")
    return pd.DataFrame(columns), pd.DataFrame(
        [document.metadata for document in batch], dtype="str"
    )


def _sort_forms(folder: Path, starts: Ints, sizes: Ints) -> Ints:
    bounds = offsets_of(sizes)
    unsorted = np.memmap(folder / "unsorted", np.int32, "r")
    with _array_file(folder / "forms.npy", int(bounds[-1])) as out:
        for rows in slices_by_size(sizes, CHUNK):
            out.write(unsorted[concatenated_ranges(starts[rows], sizes[rows])].tobytes())
    del unsorted  # Windows cannot remove a mapped file
    (folder / "unsorted").unlink()
    return bounds


def _write_tokens(
    folder: Path, forms: list[str], words: list[str], bounds: Ints, tokeniser: Tokeniser
) -> None:
    """Write all that follows from the sorted forms."""
    spelled = [form.encode() for form in forms]
    np.save(folder / "form_text.npy", np.frombuffer(b"".join(spelled), np.uint8))
    np.save(folder / "form_offsets.npy", offsets_of(np.fromiter(map(len, spelled), np.int64)))
    sequence = mapped(folder, "forms")[: bounds[-1]]
    starts = range(0, len(sequence), CHUNK)
    form_counts = np.zeros(len(forms), np.int64)
    for start in starts:
        form_counts += np.bincount(sequence[start : start + CHUNK], minlength=len(forms))

    word_of_form, distinct = pd.factorize(pd.array(words, "str"), sort=True)
    counts = np.bincount(word_of_form, form_counts).astype(np.int64)
    order = np.argsort(-counts, kind="stable")
    vocabulary = pd.DataFrame(
        {
            "word": distinct,
            "kind": np.fromiter(map(tokeniser.kind, distinct.tolist()), np.int8),
            "count": counts,
        }
    )
    vocabulary.iloc[order].reset_index(drop=True).to_parquet(folder / "vocabulary.parquet")

    id_of_form = np.argsort(order).astype(np.int32)[word_of_form]
    closes = np.fromiter(map(ends_paragraph, forms), bool)
    paragraphs = [bounds]
    with _array_file(folder / "tokens.npy", len(sequence)) as out:
        for start in starts:
            chunk = sequence[start : start + CHUNK]
            out.write(id_of_form.take(chunk).data)
            paragraphs.append(np.flatnonzero(closes.take(chunk)) + start + 1)
    np.save(folder / "paragraphs.npy", sorted_set(*paragraphs))
    np.save(folder / "postings.npy", index_tokens(mapped(folder, "tokens"), counts[order]))


@contextmanager
def _array_file(path: Path, length: int) -> Iterator[BinaryIO]:
    """Plain writes, because a full disk kills a process that writes through a memory map."""
    with path.open("wb") as out:
        header = {"descr": np.dtype(np.int32).str, "fortran_order": False, "shape": (length,)}
        np.lib.format.write_array_header_1_0(out, header)
        yield out
