"""Tagged text: a word a line with its lemma and tags, as CWB, Sketch Engine and COHA have it."""

import html
import re
from collections.abc import Iterator
from itertools import islice

from semchange_core.corpus.readers.files import InputFile
from semchange_core.corpus.readers.formats.conllu import described, note_lemmas
from semchange_core.corpus.readers.formats.markup import tidy
from semchange_core.corpus.readers.reading import Reading, Row

_TAG = re.compile(r"<(/?)([\w:-]+)(\s[^<>]*?)?(/?)>(?:\t.*|\s*)")
_ATTRIBUTE = re.compile(r"""(?<![\w:-])([\w:-]+)=(?:"([^"]*)"|'([^']*)')""")
_TEXTS = {"text", "doc", "article", "u", "speech"}
_BREAKS = {"p": "\n\n", "paragraph": "\n\n", "s": " ", "sentence": " ", "g": "\0"}
_SLASHED = re.compile(r"\S+/[^\s/]+")
HEAD_LINES, _LONGEST_CELL = 300, 40


def word_columns(head: list[str]) -> tuple[int, int | None] | None:
    """The columns of words and lemmas, if these lines are a word each with its tags."""
    lines = [line.rstrip("\n") for line in head if line.strip() and not _TAG.fullmatch(line)]
    rows = [line.split("\t") for line in lines if "\t" in line and line.count(" ") < 2]
    rows = [row for row in rows if max(map(len, row[:3])) <= _LONGEST_CELL]
    if len(rows) < max(3, 0.8 * len(lines)):
        return None
    width = sorted(map(len, rows))[len(rows) // 2]
    columns = list(zip(*(row for row in rows if len(row) == width), strict=True))
    spelled = [
        i for i, cells in enumerate(columns) if 2 * sum(c[:1].isdigit() for c in cells) < len(cells)
    ]
    if len(spelled) < 2:
        return None
    word, *others = spelled

    def likeness(other: int) -> float:
        pairs = zip(columns[word], columns[other], strict=True)
        return sum(a[:2].casefold() == b[:2].casefold() for a, b in pairs) / len(columns[word])

    if likeness(lemma := max(others, key=likeness)) > 0.5:
        return word, lemma
    is_tagged = all(re.fullmatch(r"\S{1,12}", cell) for cell in columns[others[0]])
    return (word, None) if is_tagged and len(spelled) == width else None


def vertical_rows(file: InputFile, reading: Reading) -> Iterator[Row]:
    """A text is an element such as <text>, or any that has a date or an author."""
    encoding = file.encoding(reading)
    column, lemma = word_columns(list(islice(file.lines(encoding), HEAD_LINES))) or (0, None)
    if lemma is not None and note_lemmas("tagged text", reading):
        column, lemma = lemma, column
    around: dict[str, dict[str, str]] = {}
    where, words = file.name, list[str]()

    def finished() -> Iterator[Row]:
        text = re.sub(r" ?\0 ?| (?=[.,;:!?)]\s)", "", "".join(words))
        words.clear()
        if text.strip():
            cells = {key: cell for details in around.values() for key, cell in details.items()}
            yield where, cells | {"text": tidy(text)}

    for number, line in enumerate(file.lines(encoding), 1):
        if line[0] != "<" or not (tag := _TAG.fullmatch(line.rstrip("\n"))):
            cells = line.rstrip("\n").split("\t")
            word = cells[column] if column < len(cells) else ""
            if word in ("", "_", "<unknown>", "@card@") and (lemma or 0) < len(cells):
                word = cells[lemma or 0]
            if not line.startswith(("@@", "<!--", "<?")):  # COHA's number for the text
                words.append(f"{word} ")
            continue
        closes, name, attributes, is_empty = tag.groups()
        pairs = _ATTRIBUTE.findall(attributes or "")
        details = described({key: html.unescape(a or b) for key, a, b in pairs})
        opens = not (closes or is_empty) and (name in _TEXTS or details.keys() & {"date", "author"})
        if opens or (closes and name in around):
            yield from finished()
            around.pop(name, None)
        if opens:
            around[name], where = details, f"{file.name}, line {number}"
        words.append(_BREAKS.get(name, ""))
    yield from finished()


def without_slashed_tags(text: str, reading: Reading) -> str:
    """Running text in which every word has its tag, as in “The/at mill/nn”."""
    head = text[:5000].split()
    if sum(map(bool, map(_SLASHED.fullmatch, head))) <= max(4, 0.9 * len(head)):
        return text
    reading.note("Tags after a slash, as in “mill/nn”, were left out.")
    return re.sub(r"(?<=\S)/\S*", "", text)
