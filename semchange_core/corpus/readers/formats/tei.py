"""TEI XML, dated by the source and never by the digital edition."""

import re
from collections import defaultdict
from collections.abc import Iterator
from html.entities import name2codepoint
from pyexpat import version_info as expat_version
from xml.etree.ElementTree import Element, ParseError

from semchange_core.corpus.dates import format_date, parse_date
from semchange_core.corpus.dates.values import span
from semchange_core.corpus.document import Date
from semchange_core.corpus.readers.files import InputFile
from semchange_core.corpus.readers.reading import Reading, Row
from semchange_core.errors import InputError

_NOT_TEXT = {"speaker", "stage", "note", "fw", "del", "rdg", "figDesc", "castList", "desc", "idno"}
_NOT_CHOSEN = {"sic", "abbr", "reg"}
_BLOCKS = {"p", "ab", "sp", "lg", "head", "div", "item", "row", "u", "opener", "closer"}
_BREAKS = {"l": "\n", "lb": "\n", "pb": " ", "cb": " ", "cell": " ", "s": " ", "gap": " "}
_DIGITAL = re.compile("digit|electronic|online|access|retriev|download|web")
_PRINTED = re.compile("print|original|first")
_FIRST = re.compile("^(first.?(ed|pub|print).*|print)$")
_WRITTEN = {"written", "creation", "composition", "origin"}
_OTHER_DATES = {"author", "editor", "person", "persName", "note", "title", "availability"}
_MODERN_EDITION = 50  # years after the writing


def parse_xml(name: str, data: bytes) -> Element:
    """Elements without their namespaces. No entity reaches another file or the network."""
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import XMLParser

    # From 2.4 on expat limits how far entities swell, so a file may declare its own.
    parser = XMLParser(forbid_entities=expat_version < (2, 4), forbid_external=True)
    parser.entity.update({entity: chr(code) for entity, code in name2codepoint.items()})
    try:
        parser.feed(data)
        root: Element = parser.close()
    except DefusedXmlException as error:
        raise InputError(
            f"“{name}” draws on other files through XML entities, which are never opened. "
            "Save it with the entities written out."
        ) from error
    except (ParseError, ValueError, LookupError) as error:
        raise InputError(f"“{name}” is not readable XML ({error}). Mend it there.") from error
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def tei_rows(file: InputFile, reading: Reading) -> Iterator[Row]:
    root = parse_xml(file.name, file.read())
    works = [element for element in root.iter() if element.tag in ("TEI", "TEI.2")]
    works = [work for work in works if work.find("text") is not None]
    if not works:
        raise InputError(f"“{file.name}” is XML but not a TEI text. Save its text as .txt or CSV.")
    reading.note("Of TEI the body is read, without speaker names, stage directions and notes.")
    for number, work in enumerate(works, 1):
        try:
            cells = _cells(work, reading)
        except RecursionError as error:
            raise InputError(f"“{file.name}” is nested too deeply. Save it as text.") from error
        yield f"{file.name}, text {number}" if len(works) > 1 else file.name, cells


def _cells(work: Element, reading: Reading) -> dict[str, str]:
    bodies = work.findall("text/body") or work.findall("text/group//body") or work.findall("text")
    text = "\n\n".join("".join(_pieces(body, bool(reading.options.lemmas))) for body in bodies)
    text = re.sub(r"\s*\0\s*", "", re.sub(" +", " ", text))
    cells = {
        "text": re.sub(r"\n{3,}", "\n\n", re.sub(" ?\n ?", "\n", text)),
        "title": _words(work.find("teiHeader/fileDesc/titleStmt/title")),
        "author": _author(work),
    }
    if found := _dating(work):
        cells["date"], cells["dated by"] = format_date(found[0]), found[1]
        reading.note(f"TEI texts were dated by {found[1]}, not by the digital edition.")
    return cells


def _pieces(element: Element, lemmas: bool) -> Iterator[str]:
    tag = element.tag
    if element.get("break") == "no":
        yield "\0"  # XML cannot hold this, so it can mark the join
    elif lemmas and tag == "w" and element.get("lemma"):
        yield f" {element.get('lemma')} "
    else:
        yield "\n\n" if tag in _BLOCKS or re.fullmatch(r"div\d", tag) else ""
        yield re.sub(r"\s+", " ", element.text or "")
        for index, child in enumerate(element):
            unchosen = tag == "choice" and len(element) > 1 and child.tag in _NOT_CHOSEN
            if child.tag not in _NOT_TEXT and not unchosen:
                if child.tag == "w" and index and not element[index - 1].tail:
                    yield " "
                yield from _pieces(child, lemmas)
            elif child.tag in ("speaker", "stage"):
                yield " "
            if tag != "choice" and not (child.tag == "l" and (child.tail or "").isspace()):
                yield re.sub(r"\s+", " ", child.tail or "")
        yield "\n\n" if tag in _BLOCKS else _BREAKS.get(tag, "")


def _words(element: Element | None) -> str:
    return "" if element is None else " ".join(" ".join(_pieces(element, False)).split())


def _author(work: Element) -> str:
    for path in ("titleStmt/author", "correspAction[@type='sent']/persName", "sourceDesc//author"):
        if (author := work.find(f"teiHeader//{path}")) is not None:
            return _words(next(author.iter("persName"), author))
    return ""


def _dating(work: Element) -> tuple[Date, str] | None:
    described = [*work.findall("teiHeader//sourceDesc"), *work.findall("teiHeader/profileDesc")]
    found: dict[str, list[Date]] = defaultdict(list)
    for part in (*described, *work.findall("standOff")):
        for kind, date in _dates(part, "source" if part.tag == "sourceDesc" else ""):
            found[kind].append(date)
    published = [_date(date) for date in work.findall("teiHeader/fileDesc/publicationStmt/date")]
    digital = {date.first_year for date in published if date and date.first_year >= 1990}
    # Some projects put the making of the file under “creation”.
    found["written"] = [date for date in found["written"] if date.first_year not in digital]
    found["page"] = [date for date in map(_date, work.iterfind("text/front//docDate")) if date]
    sent, first, source, written, premiere, page = (
        min(found[kind], key=lambda date: date.first_year, default=None)
        for kind in ("sent", "first", "source", "written", "premiere", "page")
    )
    if source and written and source.first_year > written.last_year + _MODERN_EDITION:
        source = None
    choices = (
        (sent, "the day on which the letter was sent"),
        (first, "their first edition or print"),
        (source, "the earliest print that their source description names"),
        (written, "the date of writing, where no early print is named"),
        (premiere, "their premiere, where no print is named"),
        (page, "their title page"),
    )
    return next(((date, how) for date, how in choices if date), None)


def _dates(element: Element, kind: str) -> Iterator[tuple[str, Date]]:
    """The dates below an element, each with what it is the date of."""
    stated = (element.get("type") or element.get("subtype") or "").lower()
    if _DIGITAL.search(stated):
        kind = "digital"
    elif _FIRST.match(stated) and (stated != "print" or element.tag in ("date", "event")):
        kind = "first"
    elif stated == "sent":
        kind = stated
    elif stated in _WRITTEN or element.tag in ("creation", "origDate", "origin"):
        kind = "written"
    elif stated == "premiere":
        kind = stated
    elif _PRINTED.search(stated) and kind != "first":
        kind = "source"
    if element.tag in ("date", "origDate", "event") and (date := _date(element)):
        yield kind, date
    elif element.tag not in _OTHER_DATES:
        for child in element:
            yield from _dates(child, kind)


def _date(element: Element) -> Date | None:
    def attribute(*names: str) -> Date | None:
        values = (element.get(name + ending) for name in names for ending in ("", "-iso"))
        return next((parse_date(value) for value in values if value), None)

    start, end = attribute("notBefore", "from"), attribute("notAfter", "to")
    if date := attribute("when", "value") or (span(start, end) if start and end else None):
        return date
    return None if element.tag == "event" or start or end else parse_date(_words(element))
