"""Plain text and Word files: one document a file."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from semchange_core.corpus.dates import parse_date
from semchange_core.corpus.readers.files import InputFile, open_zip
from semchange_core.corpus.readers.formats.tei import parse_xml
from semchange_core.corpus.readers.guessing.column_names import YEAR
from semchange_core.corpus.readers.reading import Reading, Row
from semchange_core.errors import InputError

_PART_CHARACTERS = 10_000_000
_HEADING = re.compile(r"([^\t\n\d]{2,60})\t([^\t\n]{4,40})\t")
_SPACED_HEADING = re.compile(r"((?:[A-Z][\w.'-]* ){2,5})(\d{1,4}[/.-]\d\d?[/.-]\d{1,4})\s")
_LABELLED_HEAD = re.compile(r"(?:---\n)?((?:\w[\w ]{1,20}:[^\n]{0,200}\n){1,30})(?:---\n|\n)")
_WORD_MARKS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def text_rows(file: InputFile, reading: Reading) -> Iterator[Row]:
    """A very long file, such as a whole period's, comes in parts so that memory stays bounded."""
    lines, size, part = list[str](), 0, 1
    for line in file.lines(file.encoding(reading)):
        if size > _PART_CHARACTERS:
            reading.note(f"Files of over {_PART_CHARACTERS:,} characters were read in parts.")
            yield f"{file.name}, part {part}", {"text": "".join(lines)}
            lines, size, part = [], 0, part + 1
        lines.append(line)
        size += len(line)
    text = "".join(lines)
    heading = _HEADING.match(text) or _SPACED_HEADING.match(text)
    date = parse_date(heading[2]) if heading and part == 1 else None
    if heading and date and str(date.first_year) in file.name:
        reading.note("A name and a date at the head of a text were read as its author and date.")
        yield file.name, {"text": text[heading.end() :], "author": heading[1], "date": heading[2]}
    elif part == 1 and (cells := _labelled_head(text, file.name)):
        reading.note("Lines such as “Date: 1850” at the head of a text were read as its details.")
        yield file.name, cells
    else:
        yield f"{file.name}, part {part}" if part > 1 else file.name, {"text": text}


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


def docx_rows(file: InputFile, reading: Reading) -> Iterator[Row]:
    """Word's own properties tell who typed the file and when, so they are not read."""
    with open_zip(file.name, io.BytesIO(file.read())) as archive:
        try:
            member = archive.getinfo("word/document.xml")
            data = InputFile(file.name, member.file_size, lambda: archive.open(member)).read()
            text = "".join(_word_text(parse_xml(file.name, data)))
        except (KeyError, RecursionError, zipfile.BadZipFile, zlib.error) as error:
            raise InputError(f"“{file.name}” is not a Word file. Save it again.") from error
    yield file.name, {"text": re.sub(r"\n{3,}", "\n\n", text)}


def _word_text(element: Element) -> Iterator[str]:
    yield (element.text or "") if element.tag == "t" else _WORD_MARKS.get(element.tag, "")
    for child in element:
        if child.tag not in ("Fallback", "pPr", "del", "moveFrom"):
            yield from _word_text(child)
    if element.tag == "p":
        yield "\n\n"
