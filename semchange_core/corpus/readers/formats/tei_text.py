"""The author's words in TEI, each once and whole."""

from __future__ import annotations

import re
from collections.abc import Iterator

from semchange_core.corpus.readers.formats.markup import Element, tidy

_NOT_TEXT = {
    *("note", "fw", "del", "figDesc", "castList", "desc", "idno", "am", "listBibl", "witDetail"),
    *("speaker", "stage", "linkGrp", "certainty"),
}
_NOT_CHOSEN = {"sic", "abbr", "reg", "am"}
_EDITORIAL = {"translation", "commentary", "apparatus", "bibliography"}
_BLOCK = re.compile(r"p|ab|sp|lg|head|div\d?|item|row|u|opener|closer|trailer")
_BREAKS = {"l": "\n", "lb": "\n"} | dict.fromkeys(("pb", "cb", "cell", "s", "space", "label"), " ")
_SPACES = re.compile(r"\s+")
# XML cannot hold these, so they can mark a word that goes on, a join, and lost letters.
_GOES_ON, _JOIN, _LOST = "\1", "\2", "\3"
_DAMAGED = re.compile(rf"(?<![\w{_LOST}])\w*{_LOST}[\w{_LOST}]*")


def text_of(element: Element, lemmas: bool = False) -> str:
    text = tidy("".join(_pieces(element, lemmas)))
    if _GOES_ON in text:
        text = re.sub(rf"[-‐¬⸗\xad]?\s{{0,3}}{_GOES_ON}\s*", "", text)
    if _JOIN in text:
        text = re.sub(rf" ?{_JOIN} ?", "", text)
    return _DAMAGED.sub(_damaged, text) if _LOST in text else text


def words_of(element: Element | None) -> str:
    """A name, a title or a date, on one line."""
    return (
        ""
        if element is None
        else " ".join(" ".join(_pieces(element, False)).split()).translate(dict.fromkeys(range(4)))
    )


def keep_edition(work: Element) -> None:
    """Of an edited source, as in EpiDoc, empty all but one transcription."""
    parts = work.findall("text/body/div")
    editions = [part for part in parts if part.get("type") == "edition"]
    if not editions and work.find("teiHeader//msDesc") is None:
        return
    editions.sort(key=lambda part: (not words_of(part), part.get("subtype") == "diplomatic"))
    for part in parts:
        is_other = part in editions and part.get("subtype") != editions[0].get("subtype")
        if is_other or part.get("type") in _EDITORIAL:
            part.clear()
    for heading in (heading for part in editions for heading in part.findall("head")):
        heading.clear(keep_tail=True)


def _pieces(element: Element, lemmas: bool) -> Iterator[str]:
    tag = str(element.tag)
    if tag in _NOT_TEXT or (tag == "label" and element.get("type") == "milestone"):
        yield " " if tag in ("speaker", "stage", "label") else ""
    elif element.get("break") == "no" or element.get("ref", "").startswith("char:EOL"):
        yield _GOES_ON
    elif tag == "gap":
        extent = f"{element.get('extent')} {element.get('unit')}"
        yield " " if re.search("word|line|page|span|para", extent) else _LOST
    elif lemmas and tag == "w" and element.get("lemma"):
        yield f" {element.get('lemma')} "
    elif tag in ("choice", "app", "subst", "rdgGrp"):
        for reading in _readings(element):
            yield from _pieces(reading, lemmas)
    else:
        edge = "\n\n" if _BLOCK.fullmatch(tag) else ""
        join = element.get("join")
        opens_word = tag == "w" and element.get("part") not in ("M", "F")
        yield _JOIN if join in ("left", "both") else " " if opens_word else edge
        yield _SPACES.sub(" ", element.text or "")
        for child in element:
            yield from _pieces(child, lemmas)
            yield _SPACES.sub(" ", child.tail or "")
        yield _JOIN if join in ("right", "both") else edge or _BREAKS.get(tag, "")


def _readings(element: Element) -> list[Element]:
    """Of alternatives, the one that stands in the text."""
    readings = [child for child in element if child.tag not in _NOT_TEXT]
    readings.sort(key=lambda child: (child.tag != "lem", child.tag in _NOT_CHOSEN))
    return readings if element.tag == "subst" else readings[:1]


def _damaged(word: re.Match[str]) -> str:
    """Lost letters make no false words: m_asure stays one, and a mere stump is left out."""
    whole = _LOST not in (word[0][0], word[0][-1])
    return word[0].replace(_LOST, "_") if whole else "…"
