"""The corpus as memory-mapped integer arrays that lead back to the original text."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import scipy

from semchange_core.arrays import Bools, Ints, concatenated_ranges, offsets_of, slices_by_size
from semchange_core.corpus.document import Date, Document
from semchange_core.corpus.filters import Filtering
from semchange_core.corpus.screening import LANGUAGES, REPEATS, Screening, screen
from semchange_core.corpus.sources import Sources
from semchange_core.corpus.spelling import Kind
from semchange_core.corpus.stretches import Stretches
from semchange_core.corpus.tokeniser import Lexicon, Tokeniser
from semchange_core.errors import unknown_choice, unknown_word
from semchange_core.parallel import in_threads
from semchange_core.storage.mapping import load_array

CHUNK = 2_000_000  # tokens in memory at a time
_HYPHENS = ("-", "‐", "‑")


@dataclass(frozen=True)
class Originals:
    """Every token as it was written, with the space after it."""

    sequence: Ints  # a form for each token
    utf8: Ints  # all distinct forms, end to end
    offsets: Ints  # form i is utf8[offsets[i]:offsets[i + 1]]

    @classmethod
    def open(cls, folder: Path) -> Originals:
        return cls(*(mapped(folder, name) for name in ("forms", "form_text", "form_offsets")))

    def text(self, start: int, stop: int) -> str:
        forms = self.sequence[start:stop]
        firsts = self.offsets[forms]
        places = concatenated_ranges(firsts, self.offsets[forms + 1] - firsts)
        return bytes(self.utf8[places]).decode()

    def capitalised(self, positions: Ints) -> Bools:
        """Whether each of these tokens was written with a capital."""
        return np.asarray(self._capitals.take(self.sequence.take(positions)))

    def is_bare_hyphen(self, positions: Ints) -> Bools:
        """Whether each of these tokens is a hyphen with no space after it."""
        return np.asarray(self._hyphens.take(self.sequence.take(positions)))

    @property
    def _forms(self) -> Any:
        buffers = [None, pa.py_buffer(self.offsets), pa.py_buffer(self.utf8)]
        return pa.Array.from_buffers(pa.large_string(), len(self.offsets) - 1, buffers)

    @cached_property
    def _capitals(self) -> Bools:
        return np.asarray(pc.utf8_is_upper(pc.utf8_slice_codeunits(self._forms, 0, 1)))

    @cached_property
    def _hyphens(self) -> Bools:
        return np.asarray(pc.is_in(self._forms, pa.array(_HYPHENS, pa.large_string())))


@dataclass(frozen=True, eq=False)
class Corpus:
    """A token's place in `tokens` is its position; every other array is keyed to positions.

    `vocabulary` has a row for each id, commonest first: word, kind (a `Kind`) and count.

    `documents` has a row for each text, in the order of `tokens`: start, stop, words, period (an
    index into `periods`), first_year, last_year, month, day, named_period, author and title (each
    missing when unknown).
    """

    tokens: Ints
    vocabulary: pd.DataFrame
    documents: pd.DataFrame
    periods: tuple[str, ...]
    paragraphs: Ints  # the position at which each paragraph starts, and then len(tokens)
    originals: Originals
    tokeniser: Tokeniser
    folder: Path
    stored_postings: Ints | None = None
    screener: Callable[[Corpus], Screening] = screen  # a study keeps what this finds
    keep: tuple[str, ...] = ()  # what the user counts all the same: repeats, languages
    languages: tuple[str, ...] = ()  # the codes of those that count, where a filter has chosen

    @classmethod
    def open(cls, folder: Path, lexicon: Lexicon) -> Corpus:
        documents = pd.read_parquet(folder / "documents.parquet")
        return cls(
            tokens=mapped(folder, "tokens"),
            vocabulary=pd.read_parquet(folder / "vocabulary.parquet"),
            # Texts that the period rule could not place come last, and only a rebuild reads them.
            documents=documents[documents["period"] >= 0],
            periods=tuple(reading_of(folder)["periods"]),
            paragraphs=mapped(folder, "paragraphs"),
            originals=Originals.open(folder),
            tokeniser=Tokeniser(lexicon),
            folder=folder,
            stored_postings=mapped(folder, "postings"),
        )

    def with_periods(self, codes: Ints, labels: Sequence[str] | None = None) -> Corpus:
        """The same texts with other periods. Code must not assume that periods are contiguous."""
        documents = self.documents.assign(period=codes)
        return replace(self, documents=documents, periods=tuple(labels or self.periods))

    def with_tokens(self, tokens: Ints) -> Corpus:
        """The same texts with other words in them. Ids stay, and counts follow."""
        counts = np.bincount(tokens, minlength=len(self.vocabulary))
        vocabulary = self.vocabulary.assign(count=counts)
        return replace(self, tokens=tokens, vocabulary=vocabulary, stored_postings=None)

    @cached_property
    def metadata(self) -> pd.DataFrame:
        """The source's columns as text, a row for each document."""
        return _metadata(self.folder, self.documents.index)

    @cached_property
    def screening(self) -> Screening:
        return self.screener(self)

    @cached_property
    def sources(self) -> Sources:
        found, size = self.screening, len(self.tokens)
        aside = Stretches.of_rows(found.repeats[: 0 if REPEATS in self.keep else None])
        if self.languages or LANGUAGES not in self.keep:
            aside |= found.written_in(self.languages or [found.language], size).inverted(size)
        metadata = partial(_metadata, self.folder, self.documents.index)
        return Sources(self.documents, metadata, aside, self.tokens, self.is_term)

    @cached_property
    def filtering(self) -> Filtering:
        return Filtering(self)

    @cached_property
    def words(self) -> list[str]:
        return list(self.vocabulary["word"].tolist())

    @cached_property
    def counts(self) -> Ints:
        return np.asarray(self.vocabulary["count"])

    @cached_property
    def counted_uses(self) -> Ints:
        """`counts`, without the text that is set aside."""
        aside = (
            np.bincount(ids, minlength=len(self.counts)) for ids in self.sources.tokens_aside()
        )
        return np.asarray(self.counts - sum(aside))

    @cached_property
    def kinds(self) -> Ints:
        return np.asarray(self.vocabulary["kind"])

    @cached_property
    def is_term(self) -> Bools:
        """For each id, whether it is a word or a number, not punctuation or excluded."""
        return np.isin(self.kinds, (Kind.WORD, Kind.NUMBER))

    @cached_property
    def bounds(self) -> Ints:
        """The position at which each document starts, and then len(tokens)."""
        return np.append(self.documents["start"].to_numpy(), len(self.tokens))

    @cached_property
    def document_periods(self) -> Ints:
        return np.asarray(self.documents["period"])

    @cached_property
    def postings(self) -> Ints:
        """All positions, ordered by word and then by position."""
        stored = self.stored_postings
        return index_tokens(self.tokens, self.counts) if stored is None else stored

    @cached_property
    def posting_offsets(self) -> Ints:
        return offsets_of(self.counts)

    def positions(self, word_id: int) -> Ints:
        start, stop = self.posting_offsets[word_id : word_id + 2]
        return self.postings[start:stop]

    def counted_positions(self, word_id: int) -> Ints:
        """The uses of a word outside the text that is set aside."""
        positions = self.positions(word_id)
        return np.asarray(positions[~self.sources.aside.holds(positions)])

    def document_at(self, positions: Ints) -> Ints:
        return np.searchsorted(self.bounds, positions, "right") - 1

    def text(self, start: int, stop: int) -> str:
        """The original text of a range of positions."""
        return self.originals.text(start, stop).rstrip()

    def word_id(self, typed: str) -> int:
        """The id of a word as a user typed it."""
        word = self.tokeniser.query(typed)
        found = np.flatnonzero((self.vocabulary["word"] == word).to_numpy(bool) & (self.counts > 0))
        if not len(found):
            raise unknown_word(word, self.vocabulary["word"][:100_000][self.is_term[:100_000]])
        return int(found[0])

    def period_index(self, label: str) -> int:
        return find_period(self.periods, label)

    def column(self, name: str) -> pd.Series:
        """A metadata column, named in any letter case."""
        return self.filtering.column(name)

    @property
    def has_authors(self) -> bool:
        return bool(self.documents["author"].notna().any())

    def matching(self, where: Sequence[Sequence[str]]) -> Bools:
        """Which documents pass (column, value) filters. Values of one column are alternatives."""
        return self.filtering.matching(where)

    def under(self, where: Sequence[Sequence[str]]) -> Corpus:
        """The corpus as these filters count it: in the language that they choose, if another."""
        return self.filtering.view(self.filtering.languages(where))

    def chunks(self, size: int = CHUNK) -> Iterator[slice]:
        """Runs of whole documents, with about this many tokens each."""
        return slices_by_size(np.diff(self.bounds), size)

    def period_counts(self, min_count: int = 1, kept: Bools | None = None) -> Ints:
        """Counted uses by id and period in the kept documents, to the last id with `min_count`."""
        size = int(np.flatnonzero(self.counts >= min_count).max(initial=-1)) + 1
        periods = len(self.periods)
        columns = (
            self.document_periods
            if kept is None
            else np.where(kept, self.document_periods, periods)
        )
        counts = np.zeros((periods + 1, size + 1), np.int64)
        aside = self.sources.aside

        def counted(rows: slice) -> tuple[Ints, Ints]:
            """Texts lie in time order, so a chunk has few of the periods."""
            own, bounds = columns[rows], self.bounds[rows.start : rows.stop + 1]
            ids = np.minimum(self.tokens[bounds[0] : bounds[-1]], size, dtype=np.intp)
            ids[aside.mask(bounds[0], bounds[-1])] = size
            present, numbers = np.unique(own, return_inverse=True)
            ids += np.repeat(numbers * (size + 1), np.diff(bounds))
            return present, np.bincount(ids, minlength=len(present) * (size + 1))

        wanted = (rows for rows in self.chunks(CHUNK // 4) if columns[rows].min() < periods)
        for present, found in in_threads(counted, wanted):
            counts[present] += found.reshape(len(present), -1)
        return np.ascontiguousarray(counts[:periods, :size].T)


def _metadata(folder: Path, rows: pd.Index) -> pd.DataFrame:
    return pd.read_parquet(folder / "metadata.parquet").reindex(rows)


def find_period(periods: Sequence[str], label: str) -> int:
    """A period by its label, typed with any dash or case, or by a year inside it."""

    def plain(text: str) -> str:
        return text.strip().casefold().replace("–", "-")

    names = [plain(period) for period in periods]
    if plain(label) in names:
        return names.index(plain(label))
    # The last period can be typed at its full width, though its label ends with the texts.
    typed, own = (text.split("-") for text in (plain(label), names[-1]))
    if typed[0] == own[0] and "".join(typed + own).isdecimal() and typed[-1] > own[-1]:
        return len(names) - 1
    for index, name in enumerate(names):
        first, _, last = name.partition("-")
        if all(map(str.isdecimal, (first, last, label))) and int(first) <= int(label) <= int(last):
            return index
    raise unknown_choice("period", label, periods)


def index_tokens(tokens: Ints, counts: Ints) -> Ints:
    """Sort positions by word, a chunk at a time. Sparse transposition is a counting sort."""
    postings = np.empty(len(tokens), np.uint32 if len(tokens) < 2**32 else np.int64)
    filled = offsets_of(counts)[:-1]

    def by_word(start: int) -> tuple[Ints, Ints]:
        chunk = tokens[start : start + CHUNK]
        matrix = scipy.sparse.csr_array(
            (np.ones(len(chunk), bool), chunk, np.arange(len(chunk) + 1, dtype=np.int32)),
            shape=(len(chunk), len(counts)),
        ).tocsc()
        return matrix.indices.astype(postings.dtype) + start, np.diff(matrix.indptr)

    for positions, sizes in in_threads(by_word, range(0, len(tokens), CHUNK)):
        postings[concatenated_ranges(filled, sizes)] = positions
        filled = filled + sizes
    return postings


def mapped(folder: Path, name: str) -> Ints:
    return load_array(folder / f"{name}.npy")


def reading_of(folder: Path) -> dict[str, Any]:
    """How the source was read: periods, notes and columns."""
    return dict(json.loads((folder / "reading.json").read_text(encoding="utf-8")))


def stored_documents(folder: Path) -> Iterator[Document]:
    """The texts of a stored corpus as they were read, for building again without the source."""
    originals = Originals.open(folder)
    table = pd.read_parquet(folder / "documents.parquet").astype(object)
    metadata = pd.read_parquet(folder / "metadata.parquet").reindex(table.index)
    rows = table.where(table.notna(), None).itertuples()
    for row, cells in zip(rows, metadata.to_numpy(), strict=True):
        dated = row.first_year is not None
        yield Document(
            originals.text(row.start, row.stop),
            Date(row.first_year, row.last_year, row.month, row.day) if dated else None,
            row.named_period,
            row.author,
            row.title,
            {name: cell for name, cell in zip(metadata, cells, strict=True) if pd.notna(cell)},
        )
