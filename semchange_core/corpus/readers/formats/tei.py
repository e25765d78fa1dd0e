"""TEI XML: a text for each work or, in a record of debates, for each speech."""

import re
from collections.abc import Iterator

from semchange_core.corpus.readers.files import InputFile
from semchange_core.corpus.readers.formats.markup import Element
from semchange_core.corpus.readers.formats.tei_dates import dating
from semchange_core.corpus.readers.formats.tei_text import keep_edition, text_of, words_of
from semchange_core.corpus.readers.reading import Reading, Row, Skipped
from semchange_core.errors import InputError

_ID = "{http://www.w3.org/XML/1998/namespace}id"
_AUTHORS = ("titleStmt/author", "correspAction[@type='sent']/persName", "sourceDesc//author")


def tei_rows(file: InputFile, root: Element, reading: Reading) -> Iterator[Row | Skipped]:
    people = {
        person.get(_ID, ""): words_of(person.find("persName")) for person in root.iter("person")
    }
    works = [work for work in root.iter("TEI", "TEI.2") if work.find("text") is not None]
    if not works and people:
        reading.speakers |= people
        yield Skipped(file.name, "It lists the speakers.")
        return
    if not works:
        raise InputError(f"“{file.name}” is XML but not TEI or ALTO. Save its text as .txt or CSV.")
    reading.note("Of TEI the body is read, without speaker names, stage directions and notes.")
    lemmas = bool(reading.options.lemmas)
    for number, work in enumerate(works, 1):
        keep_edition(work)
        speeches = _speeches(work)
        cells = {"title": words_of(work.find("teiHeader/fileDesc/titleStmt/title"))}
        cells |= {"author": _author(work)} | dating(work, bool(speeches))
        if how := cells.get("dated by"):
            reading.note(f"TEI texts were dated by {how}, not by the digital edition.")
        for speech in speeches:
            who = speech.get("who", "").lstrip("#")
            details = {str(key): str(value) for key, value in speech.items() if "{" not in str(key)}
            details["id"] = speech.get(_ID, "")
            details["author"] = (
                people.get(who) or reading.speakers.get(who) or speech.get("name") or who
            )
            details["text"] = text_of(speech, lemmas)
            yield f"{file.name}, line {speech.sourceline}", cells | details
        if not speeches:
            bodies = work.findall("text/body") or work.findall("text/group//text/body")
            text = "\n\n".join(text_of(body, lemmas) for body in bodies or work.findall("text"))
            where = f"{file.name}, text {number}" if len(works) > 1 else file.name
            yield where, cells | {"text": text}


def _speeches(work: Element) -> list[Element]:
    """The speeches of a play are its author's, and those of a sitting are the speakers' own."""
    kinds = " ".join(part.get("type", "") for part in work.iter("div"))
    is_sitting = re.search("(?i)debate|agenda", kinds) or work.find(".//sp[@party]") is not None
    speeches = list(work.iter("u", "sp") if is_sitting and not _author(work) else work.iter("u"))
    return speeches if any(speech.get("who") for speech in speeches) else []


def _author(work: Element) -> str:
    for path in _AUTHORS:
        if (author := work.find(f"teiHeader//{path}")) is not None:
            return words_of(next(author.iter("persName"), author))
    return ""
