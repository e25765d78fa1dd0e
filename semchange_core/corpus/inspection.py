"""What a source holds, found by reading it exactly as a build would."""

import io
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from semchange_core.arrays import Ints
from semchange_core.corpus.dates import format_date, format_years
from semchange_core.corpus.document import Document
from semchange_core.corpus.periods import middle_years
from semchange_core.corpus.readers import Doubt, Source
from semchange_core.corpus.readers.reading import Part
from semchange_core.corpus.tokenised import SEQUENCE, skipped_rows, tokenise
from semchange_core.corpus.tokeniser import Tokeniser
from semchange_core.errors import SemchangeError
from semchange_core.storage import codec

_SAMPLE_ROWS, _SAMPLE_CHARACTERS = 8, 200
_MOST_BARS = 130


@dataclass(frozen=True)
class Inspection:
    documents: pd.DataFrame  # dates, named period, author, title and words, a row for each
    sample: pd.DataFrame  # date, period, author, title and the start of the text, as shown to users
    skipped: pd.DataFrame  # where, reason
    columns: dict[str, str]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Preview:
    """When reading fails, the rest helps the user to put it right."""

    inspection: Inspection | None
    problem: str | None
    available_columns: tuple[str, ...]
    skipped: pd.DataFrame
    doubts: tuple[Doubt, ...] = ()
    parts: tuple[Part, ...] = ()


class _Nowhere(io.BytesIO):
    """Counts what is written and keeps nothing, so that inspecting needs no room on disk."""

    def write(self, data: Any) -> int:
        self.seek(self.tell() + len(data))
        return len(data)


def preview_source(source: Source, keep: Path) -> Preview:
    try:
        inspection, problem = inspect_source(source, keep), None
    except SemchangeError as error:
        inspection, problem = None, str(error)
    columns, skipped = tuple(source.available_columns), skipped_rows(source)
    return Preview(inspection, problem, columns, skipped, tuple(source.doubts), tuple(source.parts))


def inspect_source(source: Source, keep: Path | None = None) -> Inspection:
    """The new folder `keep` gets the tokenised texts, so that a build need not read them again."""
    sample: list[dict[str, str | None]] = []

    def sampled() -> Iterator[Document]:
        step = 1  # it doubles, so that the sample stays spread over the whole source
        for number, document in enumerate(source.documents()):
            if number % step == 0:
                sample.append(_shown(document))
                if len(sample) > _SAMPLE_ROWS:
                    sample[:], step = sample[::2], 2 * step
            yield document

    if keep:
        keep.mkdir()
    with (keep / SEQUENCE).open("wb") if keep else _Nowhere() as sequence:
        read = tokenise(source, sampled(), Tokeniser(), sequence)
    if keep:
        codec.save(read, keep)
    shown = pd.DataFrame(sample, dtype="str").dropna(axis="columns", how="all")
    return Inspection(read.documents, shown, read.skipped, read.columns, tuple(read.notes))


def _shown(document: Document) -> dict[str, str | None]:
    start = " ".join(document.text[:_SAMPLE_CHARACTERS].split())
    return {
        "date": format_date(document.date) if document.date else None,
        "period": document.period,
        "author": document.author,
        "title": document.title,
        "text": start + "…" * (len(document.text) > _SAMPLE_CHARACTERS),
    }


def year_span(documents: pd.DataFrame) -> tuple[int, int] | None:
    if documents["first_year"].isna().all():
        return None
    return int(documents["first_year"].min()), int(documents["last_year"].max())


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def describe(documents: pd.DataFrame) -> str:
    """Such as “58 texts by 39 authors, dated 1789–2017, with 135,000 words”."""
    authors, years = documents["author"].nunique(), year_span(documents)
    return (
        counted(len(documents), "text")
        + (f" by {counted(authors, 'author')}" if authors else "")
        + (f", dated {format_years(*years)}," if years else "")
        + f" with {counted(int(documents['words'].sum()), 'word')}"
    )


def describe_columns(columns: Mapping[str, str]) -> str:
    used = ", ".join(f"{role} from “{name}”" for role, name in columns.items() if name)
    return f"Read {used}." if used else ""


def period_sizes(documents: pd.DataFrame, codes: Ints, labels: Sequence[str]) -> pd.DataFrame:
    """Period, texts, authors and words."""
    table = documents.groupby(np.asarray(codes)).agg(
        texts=("words", "size"), authors=("author", "nunique"), words=("words", "sum")
    )
    table = table.reindex(range(len(labels)), fill_value=0).reset_index(names="period")
    return table.assign(period=labels)


@dataclass(frozen=True)
class Timeline:
    bars: pd.DataFrame  # year (at which a bar starts), period, words
    width: float  # of a bar, in years


def text_over_time(documents: pd.DataFrame, codes: Ints, labels: Sequence[str]) -> Timeline | None:
    """None when too many texts have no date for the picture to be true."""
    placed = np.asarray(codes) >= 0
    years, texts = middle_years(documents)[placed], documents[placed]
    if np.isnan(years).mean() > 0.1:
        return None
    span = np.nanmax(years) - np.nanmin(years) + 1
    if span * 12 <= _MOST_BARS and texts["month"].notna().all():
        width, starts = 1 / 12, years + (texts["month"].to_numpy(float) - 1) / 12
    else:
        width = next(width for width in (1, 2, 5, 10, 25, 50, 100) if span / width <= _MOST_BARS)
        starts = years // width * width
    words = texts["words"].groupby([starts, np.asarray(codes)[placed]]).sum()
    bars = words.rename_axis(["year", "period"]).reset_index()
    return Timeline(bars.assign(period=[labels[code] for code in bars["period"]]), width)
