"""XML and HTML, and the formats that keep one text in them: Word, ALTO and web pages."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from html.entities import name2codepoint
from typing import TYPE_CHECKING, Any, TypeAlias

from semchange_core.corpus import limits
from semchange_core.corpus.readers.files import InputFile, open_zip
from semchange_core.corpus.readers.reading import EDITION_DATE, LimitError, Reading
from semchange_core.errors import InputError

if TYPE_CHECKING:
    from lxml.etree import _Element

Element: TypeAlias = "_Element"

_ENTITY = re.compile(rb"&(\w{2,8});")
_OPENS_HTML = re.compile(r"\s{0,20}<(?:!doctype html|html|body|div|p)[ >]", re.I)
_WORD_MARKS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOT_OF_A_PAGE = (
    "//script|//style|//noscript|//template|//nav|//aside|//footer|//button|//select|//svg|//rt"
    "|//header[not(ancestor::article or ancestor::main)]|//*[@hidden or @role='navigation']"
    "|//*[@class='pagenum']"
)
_HTML_BLOCK = re.compile(r"p|div|h\d|li|d[dt]|t[rdh]|blockquote|pre|section|article|hr|\w*caption")
_PROSE_TAG = re.compile(
    r"<(/?)([abipsu]|[bh]r|div|span|em|strong|font|su[bp]|small|big|cite|code|pre|center|blockquote"
    r"|h[1-6]|[ou]l|li|table|tbody|t[rdh]|img)(\s{1,9}[\w:-]{1,30}=[^<>]{0,2000}| ?/?)>",
    re.I,
)


def parse_xml(name: str, data: bytes) -> Element:
    """Elements without their namespaces. No entity reaches another file or the network."""
    from lxml import etree

    def as_number(entity: re.Match[bytes]) -> bytes:  # files use HTML's without declaring them
        code = name2codepoint.get(entity[1].decode())
        return b"&#%d;" % code if code and code > 127 else entity[0]

    class NoOtherFiles(etree.Resolver):
        """A parser that tolerates repeated ids loads the DTD, so it is handed an empty one."""

        def resolve(self, url: object, public_id: object, context: Any, /) -> Any:
            return self.resolve_string(" ", context)

    _check_elements(name, data)
    if (end := data.find(b"]>", 0, 20_000)) > 0:  # older TEI calls in its DTD's parts by %name;
        data = re.sub(rb"%[\w.-]+;", b"", data[:end]) + data[end:]
    parser = etree.XMLParser(remove_comments=True, remove_pis=True, collect_ids=False)
    parser.resolvers.add(NoOtherFiles())
    try:
        root = etree.fromstring(_ENTITY.sub(as_number, data), parser)
    except etree.XMLSyntaxError as error:
        cause = re.sub(r",? (use|try|see) (XML_|xml)\w+( option)?\.?", "", error.msg)
        remedy = "Write its entities out." if "ntity" in cause else "Mend it there."
        raise InputError(f"“{name}” is not readable XML ({cause}). {remedy}") from error
    for element in root.iter():
        element.tag = str(element.tag).rpartition("}")[2]
    return root


def _check_elements(name: str, data: bytes) -> None:
    if data.count(b"<") - data.count(b"</") > limits.MAX_ELEMENTS:
        raise LimitError(
            f"“{name}” has over {limits.MAX_ELEMENTS:,} elements of markup, the limit. "
            "Split it, or save it as plain text."
        )


def tidy(text: str) -> str:
    """Single spaces, and at most one empty line in a row."""
    return re.sub(r"\n{3,}", "\n\n", re.sub(" ?\n ?", "\n", re.sub(" {2,}", " ", text)))


def without_markup(text: str) -> str:
    """Of a text that is RTF or HTML throughout."""
    if text.startswith("{\\rtf"):
        return rtf_text("A text", text)
    return html_cells("A text", text)["text"] if _OPENS_HTML.match(text) else text


def without_tags(text: str) -> str:
    """HTML's common tags amid prose. An editor's letters, as in fil<i>us, have no closing tag."""
    closed = {name.lower() for closes, name, _ in _PROSE_TAG.findall(text) if closes}

    def in_place_of(tag: re.Match[str]) -> str:
        name, following = tag[2].lower(), text[tag.end() : tag.end() + 1]
        stands_alone = name in ("br", "hr") or (name == "p" and not following.islower())
        if not (stands_alone or name in closed or '="' in tag[3]):
            return tag[0]
        return "\n" if name == "br" else "\n\n" if _HTML_BLOCK.fullmatch(name) else ""

    return _PROSE_TAG.sub(in_place_of, text)


def docx_cells(file: InputFile, reading: Reading) -> dict[str, str]:
    """Word's own properties tell who typed the file and when, so they are not read."""
    with open_zip(file.name, io.BytesIO(file.read())) as archive:

        def part(name: str) -> Element:
            if name not in archive.namelist():
                raise InputError(f"“{file.name}” is not a Word file. Save it again.")
            member = InputFile(
                file.name, archive.getinfo(name).file_size, lambda: archive.open(name)
            )
            return parse_xml(file.name, member.read())

        main = "word/document.xml"
        for link in part("_rels/.rels") if "_rels/.rels" in archive.namelist() else ():
            if link.get("Type", "").endswith("/officeDocument"):
                main = link.get("Target", "").lstrip("./")
        return {"text": tidy("".join(_word_text(part(main))))}


def _word_text(element: Element) -> Iterator[str]:
    yield (element.text or "") if element.tag == "t" else _WORD_MARKS.get(str(element.tag), "")
    for child in element:
        if child.tag not in ("Fallback", "pPr", "del", "moveFrom"):
            yield from _word_text(child)
    if element.tag == "p":
        yield "\n\n"


def alto_text(root: Element) -> str:
    """A word that is broken at a line's end is given whole. The page's margins are left out."""
    pieces = []
    for space in list(root.iter("PrintSpace")) or [root]:
        for element in space.iter("TextBlock", "TextLine", "String", "HYP"):
            half, whole = element.get("SUBS_TYPE"), element.get("SUBS_CONTENT")
            if element.tag == "HYP":
                before = element.getprevious()
                pieces.append("-" if before is None or not before.get("SUBS_CONTENT") else "")
            elif element.tag != "String":
                pieces.append("\n")
            elif not (whole and half == "HypPart2"):
                pieces.append(f" {(half == 'HypPart1' and whole) or element.get('CONTENT', '')}")
    return tidy("".join(pieces))


def rtf_text(name: str, text: str) -> str:
    from striprtf.striprtf import rtf_to_text

    try:
        return str(rtf_to_text(text, errors="replace"))  # type: ignore[no-untyped-call]
    except (LookupError, ValueError, TypeError) as error:
        raise InputError(f"“{name}” is not readable RTF. Save it as text or docx.") from error


def html_cells(name: str, page: str) -> dict[str, str]:
    """A page's main text, without menus and scripts."""
    from lxml import etree

    data = page.encode(errors="replace")
    _check_elements(name, data)
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    root = etree.fromstring(data or b" ", parser)
    if any("depth" in error.message for error in parser.error_log):
        raise InputError(f"“{name}” is nested too deeply. Save it as text.")
    if root is None:
        return {"text": ""}
    stated = {
        (meta.get("name") or meta.get("property") or "").lower(): meta.get("content", "")
        for meta in root.iter("meta")
    }
    for unwanted in root.xpath(_NOT_OF_A_PAGE):
        unwanted.clear(keep_tail=True)
    pieces, verbatim = [], 0
    for main in _main_parts(root):
        for event, element in etree.iterwalk(main, events=("start", "end")):
            opens = event == "start"
            verbatim += (element.tag == "pre") * (1 if opens else -1)
            text = (element.text if opens else element.tail if element is not main else "") or ""
            pieces.append("\n\n" if _HTML_BLOCK.fullmatch(str(element.tag)) else "")
            pieces.append("\n" if opens and element.tag == "br" else "")
            pieces.append(text if verbatim else re.sub(r"\s+", " ", text))
    # A page's own date may be that of putting an old text online, so it is only offered.
    dates = (v for k, v in stated.items() if re.search(r"(\b|_)(date|published|issued)(\b|_)", k))
    return {
        "text": tidy("".join(pieces)),
        "title": " ".join(root.findtext("head/title", "").split()),
        "author": stated.get("author") or stated.get("dc.creator", ""),
        EDITION_DATE: next(dates, ""),
    }


def _main_parts(root: Element) -> list[Element]:
    """What a page marks as its content, unless most of its text stands elsewhere."""

    def size(parts: list[Element]) -> int:
        return sum(len(text.strip()) for part in parts for text in part.itertext())

    body = root.findall("body")
    marked = root.findall(".//main")[:1] or root.xpath("//article[not(ancestor::article)]")
    return marked if 2 * size(marked) > size(body) else body
