"""Putting tokenised texts in time order into a corpus folder."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pandas as pd

from semchange_core.arrays import Ints, concatenated_ranges, offsets_of, slices_by_size, sorted_set
from semchange_core.corpus.document import Document
from semchange_core.corpus.languages import identifier
from semchange_core.corpus.periods import PeriodRule, assign_periods
from semchange_core.corpus.spelling import ends_paragraph
from semchange_core.corpus.store import CHUNK, index_tokens, mapped
from semchange_core.corpus.tokenised import (
    DATE_PARTS,
    SEQUENCE,
    DocumentStream,
    Tokenised,
    tokenise,
)
from semchange_core.corpus.tokeniser import Tokeniser
from semchange_core.progress import report

_SMALL = 30_000_000  # characters


def write_corpus(
    source: DocumentStream, folder: Path, tokeniser: Tokeniser, rule: PeriodRule
) -> None:
    """Tokenise a source into an empty folder, which `Corpus.open` then reads."""

    def documents() -> Iterator[Document]:
        size = 0
        for document in source.documents():
            size += len(document.text)
            yield document
        if size < _SMALL:  # the screening will need it, and a core and memory are free now
            identifier()

    with (folder / SEQUENCE).open("wb") as sequence:
        read = tokenise(source, documents(), tokeniser, sequence)
    write_tokenised(read, folder / SEQUENCE, folder, tokeniser, rule)
    (folder / SEQUENCE).unlink()


def write_tokenised(
    read: Tokenised, sequence: Path, folder: Path, tokeniser: Tokeniser, rule: PeriodRule
) -> None:
    documents = read.documents.copy()
    periods = assign_periods(documents, rule)
    documents["period"] = np.asarray(periods.codes, np.int32)

    report("Indexing the texts")
    # Time order makes a period one stretch of the arrays. Unplaced texts go last.
    order = (
        documents.assign(unplaced=documents["period"] < 0)
        .sort_values(["unplaced", "period", *DATE_PARTS], kind="stable")
        .index
    )
    documents = documents.loc[order].reset_index(drop=True)
    bounds = _sort_forms(
        sequence, folder, documents.pop("start").to_numpy(), documents.pop("size").to_numpy()
    )
    documents["start"], documents["stop"] = bounds[:-1], bounds[1:]
    placed = int((documents["period"] >= 0).sum())
    counts = _write_tokens(folder, read.forms, bounds[: placed + 1], tokeniser)
    np.save(folder / "postings.npy", index_tokens(mapped(folder, "tokens"), counts))
    places = documents.pop("where")[placed:].replace("", None)
    documents.to_parquet(folder / "documents.parquet")
    read.metadata.loc[order].reset_index(drop=True).to_parquet(folder / "metadata.parquet")

    unplaced = documents[placed:]
    names = places.fillna(unplaced["title"]).fillna(
        "Text " + (order[placed:] + 1).astype(str).to_series(unplaced.index)
    )
    skipped = pd.concat(
        [
            read.skipped,
            pd.DataFrame({"where": names, "reason": "it falls in none of the periods"}),
        ],
        ignore_index=True,
    )
    skipped.astype("str").assign(stored=skipped.index >= len(read.skipped)).to_parquet(
        folder / "skipped.parquet"
    )
    reading = {
        "periods": periods.labels,
        "period_note": periods.note,
        "notes": read.notes,
        "columns": read.columns,
    }
    (folder / "reading.json").write_text(json.dumps(reading), encoding="utf-8")


def _sort_forms(sequence: Path, folder: Path, starts: Ints, sizes: Ints) -> Ints:
    bounds = offsets_of(sizes)
    unsorted = np.memmap(sequence, np.int32, "r")
    with _array_file(folder / "forms.npy", int(bounds[-1])) as out:
        for rows in slices_by_size(sizes, CHUNK):
            out.write(unsorted[concatenated_ranges(starts[rows], sizes[rows])].tobytes())
    return bounds


def _write_tokens(folder: Path, table: pd.DataFrame, bounds: Ints, tokeniser: Tokeniser) -> Ints:
    """Write all that follows from the sorted forms, and return each word's count."""
    forms = table["form"].tolist()
    spelled = [form.encode() for form in forms]
    np.save(folder / "form_text.npy", np.frombuffer(b"".join(spelled), np.uint8))
    np.save(folder / "form_offsets.npy", offsets_of(np.fromiter(map(len, spelled), np.int64)))
    sequence = mapped(folder, "forms")[: bounds[-1]]
    starts = range(0, len(sequence), CHUNK)
    form_counts = np.zeros(len(forms), np.int64)
    for start in starts:
        form_counts += np.bincount(sequence[start : start + CHUNK], minlength=len(forms))

    word_of_form, distinct = pd.factorize(table["word"].array, sort=True)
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
    return np.asarray(counts[order])


@contextmanager
def _array_file(path: Path, length: int) -> Iterator[BinaryIO]:
    """Plain writes, because a full disk kills a process that writes through a memory map."""
    with path.open("wb") as out:
        header = {"descr": np.dtype(np.int32).str, "fortran_order": False, "shape": (length,)}
        np.lib.format.write_array_header_1_0(out, header)
        yield out
