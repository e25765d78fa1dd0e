"""When a TEI text was made: by its source, never by a modern or a digital edition."""

import re
from collections import defaultdict
from collections.abc import Iterator

from semchange_core.corpus.dates import format_date, parse_date
from semchange_core.corpus.dates.values import span
from semchange_core.corpus.document import Date
from semchange_core.corpus.readers.formats.markup import Element
from semchange_core.corpus.readers.formats.tei_text import words_of
from semchange_core.corpus.readers.reading import EDITION_DATE, UNREAD_DATE

_DIGITAL = re.compile("digit|electronic|online|access|retriev|download|web")
_PRINTED = re.compile("print|original|first")
_FIRST = re.compile("^(first.?(ed|pub|print).*|print)$")
_WRITTEN = {"written", "creation", "composition", "origin"}
_OTHER_DATES = {
    *("author", "editor", "person", "persName", "note", "title", "availability", "particDesc"),
    *("acquisition", "provenance", "additional", "physDesc", "place", "org", "listRelation"),
}
_MODERN_EDITION = 50  # years after the writing, or after the author's death
_LIFE = re.compile(r"\d{3,4}\?? ?[-–] ?(\d{3,4})")


def dating(work: Element, is_spoken: bool) -> dict[str, str]:
    """The cells “date” and “dated by”, or else what stands in place of a date."""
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
    sent, first, source, written, premiere, page, setting = (
        min(found[kind], key=lambda date: date.first_year, default=None)
        for kind in ("sent", "first", "source", "written", "premiere", "page", "setting")
    )
    cells = {}
    if source and _is_modern(source, written, work):
        cells[EDITION_DATE], source, page = format_date(source), None, None
    choices = (
        (sent, "the day on which the letter was sent"),
        (is_spoken and setting, "the day on which they were spoken"),
        (first, "their first edition or print"),
        (source, "the earliest print that their source description names"),
        (written, "the date of writing, where no early print is named"),
        (premiere, "their premiere, where no print is named"),
        (page, "their title page"),
        (setting, "their setting, where no other date is named"),
    )
    for chosen, how in choices:
        if chosen:
            return {"date": format_date(chosen), "dated by": how}
    corpus = work.getparent()
    if not cells and corpus is not None and corpus.tag == "teiCorpus":
        cells = dating(corpus, is_spoken)
    unread = (date for date in work.iterfind("teiHeader//sourceDesc//date") if not _date(date))
    return cells or {UNREAD_DATE: next(filter(None, map(words_of, unread)), "")}


def _is_modern(printed: Date, written: Date | None, work: Element) -> bool:
    """Whether a print may be an editor's, long after the author."""
    author = work.find("teiHeader//author")
    if written:
        return printed.first_year > written.last_year + _MODERN_EDITION
    if author is not None and (life := _LIFE.search(words_of(author))):
        return printed.first_year > max(int(life[1]) + _MODERN_EDITION, 1800)
    is_classic = any("urn:cts:" in part.get("n", "") for part in work.iterfind("text/body/div"))
    editors = map(words_of, work.iterfind("teiHeader//sourceDesc//editor"))
    return is_classic or (author is not None and any(editors))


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
    elif element.tag == "settingDesc":
        kind = "setting"
    if element.tag in ("date", "origDate", "event", "origin") and (date := _date(element)):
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
    if element.tag in ("event", "origin"):
        return None
    # One bound alone is an open range, unless the words give that very date.
    date = parse_date(words_of(element)[:300])
    return date if (start or end) in (None, date) else None
