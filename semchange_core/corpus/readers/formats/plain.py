"""Running text, from a text file or any other: its heading, its notices and its articles."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from semchange_core.corpus.dates import parse_date
from semchange_core.corpus.readers.doubts import Doubt
from semchange_core.corpus.readers.files import InputFile
from semchange_core.corpus.readers.formats import articles, vertical
from semchange_core.corpus.readers.formats.gutenberg import ebook_cells
from semchange_core.corpus.readers.guessing.column_names import YEAR
from semchange_core.corpus.readers.reading import Reading, Row, Skipped

_PART_CHARACTERS = 10_000_000
_HEADING = re.compile(r"([^\t\n\d]{2,60})\t([^\t\n]{4,40})\t")
_SPACED_HEADING = re.compile(r"((?:[A-Z][\w.'-]* ){2,5})(\d{1,4}[/.-]\d\d?[/.-]\d{1,4})\s")
_LABELLED_HEAD = re.compile(r"(?:---\n)?((?:\w[\w ]{1,20}:[^\n]{0,200}\n){1,30})(?:---\n|\n)")
_KEYED_LINE = re.compile(r"(\S{1,200})\t")


def text_rows(file: InputFile, reading: Reading) -> Iterator[Row | Skipped]:
    """A very long file, such as a whole period's, comes in parts so that memory stays bounded."""
    encoding = file.encoding(reading)
    lines = file.lines(encoding)
    head = list(islice(lines, vertical.HEAD_LINES))
    if vertical.word_columns(head):
        yield from vertical.vertical_rows(file, reading)
        return
    if head and is_keyed(file, head[0]):
        yield from keyed_rows(file, reading)
        return
    parts = _parts(chain(head, lines))
    first = next(parts)
    if len(first) <= _PART_CHARACTERS or _divider(first, reading):
        yield from prose_rows(file, {"text": first + "".join(parts)}, reading)
        return
    reading.note(f"Files of over {_PART_CHARACTERS:,} characters were read in parts.")
    for number, text in enumerate(filter(None, chain([first], parts)), 1):
        yield f"{file.name}, part {number}", {"text": vertical.without_slashed_tags(text, reading)}


def _parts(lines: Iterator[str]) -> Iterator[str]:
    part, size = [], 0
    for line in lines:
        part.append(line)
        if (size := size + len(line)) > _PART_CHARACTERS:
            yield "".join(part)
            part, size = [], 0
    yield "".join(part)


def is_keyed(file: InputFile, first_line: str) -> bool:
    return first_line.startswith(f"{file.path.stem}.") and bool(_KEYED_LINE.match(first_line))


def keyed_rows(file: InputFile, reading: Reading) -> Iterator[Row]:
    """An id, a tab and a text on each line, as ParlaMint has. [[Remarks]] are the transcriber's."""
    for number, line in enumerate(file.lines(file.encoding(reading)), 1):
        if not line.isspace():
            key = _KEYED_LINE.match(line)
            text = re.sub(r" ?\[\[[^][]*\]\]", "", line[key.end() if key else 0 :])
            yield f"{file.name}, line {number}", {"id": key[1] if key else "", "text": text}


def prose_rows(file: InputFile, cells: dict[str, str], reading: Reading) -> Iterator[Row | Skipped]:
    """The one text in `cells`, or the articles that it divides into."""
    cells = cells | ebook_cells(cells["text"], reading, file.path.name)
    text = cells["text"] = vertical.without_slashed_tags(cells["text"], reading)
    if divider := _divider(text, reading):
        if not reading.options.divide:
            asks = f"Does each line such as “{divider}” divide two texts?"
            reading.ask(Doubt("divide", asks, (divider, "none"), divider))
        if rows := list(articles.article_rows(file.name, text, divider, reading)):
            yield from rows
            return
    elif not reading.options.divide:
        articles.ask_about_dated_lines(text, reading)
    heading = _HEADING.match(text) or _SPACED_HEADING.match(text)
    date = parse_date(heading[2]) if heading else None
    if heading and date and str(date.first_year) in file.name:
        reading.note("A name and a date at the head of a text were read as its author and date.")
        cells |= {"text": text[heading.end() :], "author": heading[1], "date": heading[2]}
    elif details := _labelled_head(text, file.name):
        reading.note("Lines such as “Date: 1850” at the head of a text were read as its details.")
        cells |= details
    yield file.name, cells


def _divider(text: str, reading: Reading) -> str | None:
    named = reading.options.divide or articles.database_divider(text[:300_000])
    return None if named and named.casefold() == "none" else named


def _labelled_head(text: str, name: str) -> dict[str, str] | None:
    """Lines such as “Date: 1850” above a text, unless the file's name gives another year."""
    if not (head := _LABELLED_HEAD.match(text)):
        return None
    pairs = (line.partition(":") for line in head[1].splitlines())
    cells = {key.strip().casefold(): value.strip().strip("\"'") for key, _, value in pairs}
    written = next((cells[key] for key in (*YEAR, "date", "datum") if key in cells), "")
    date, years = parse_date(written), re.findall(r"(?<!\d)\d{4}(?!\d)", name)
    if not date or (years and str(date.first_year) not in years):
        return None
    return cells | {"date": written, "text": text[head.end() :]}
