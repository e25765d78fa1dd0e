"""CoNLL-U treebanks, as word forms or lemmas."""

import re
from collections.abc import Iterable, Iterator

from semchange_core.corpus.readers.files import InputFile
from semchange_core.corpus.readers.guessing import column_names as names
from semchange_core.corpus.readers.guessing.column_names import plain_name
from semchange_core.corpus.readers.reading import Reading, Row
from semchange_core.errors import InputError

_Sentence = tuple[int, dict[str, str], list[list[str]]]  # its line, comments and tokens
_MILESTONE = re.compile(r"<\w+/>")  # editors mark a manuscript's line breaks inside words
_OF_A_SENTENCE = re.compile(r"text(?! id| type)|sent|s type|newpar|translit|global")


def conllu_rows(file: InputFile, reading: Reading) -> Iterator[Row]:
    """A document opens at “newdoc”, and inherits nothing, or where the date changes."""
    lemmas = note_lemmas("CoNLL-U", reading)
    where, cells, parts = file.name, dict[str, str](), list[str]()
    for line, comments, tokens in _sentences(file.name, file.lines(file.encoding(reading))):
        opens = any(key.startswith("newdoc") for key in comments)
        details = described(comments)
        moved = any(
            details.get(key, cells.get(key)) != cells.get(key) for key in ("date", "period")
        )
        if opens or moved or not parts:
            if parts:
                yield where, {**cells, "text": "".join(parts)}
            where, parts = f"{file.name}, line {line}", []
            cells = details if opens else cells | details
        parts.append("\n\n" if any(key.startswith("newpar") for key in comments) else "\n")
        parts.append(_lemmas(tokens) if lemmas else _forms(tokens))
    if parts:
        yield where, {**cells, "text": "".join(parts)}


def note_lemmas(kind: str, reading: Reading) -> bool:
    """Whether lemmas are wanted. The notes say which was read."""
    lemmas = bool(reading.options.lemmas)
    read, other = ("lemmas", "word forms") if lemmas else ("word forms", "lemmas")
    reading.note(f"Of {kind} the {read} were read. You can choose the {other} instead.")
    return lemmas


def _sentences(name: str, lines: Iterable[str]) -> Iterator[_Sentence]:
    start, comments, tokens = 1, dict[str, str](), list[list[str]]()
    for number, line in enumerate(lines, 1):
        if tokens and (line.isspace() or line.startswith("#")):
            yield start, comments, tokens
            start, comments, tokens = number + line.isspace(), {}, []
        if line.startswith("#"):
            key, _, value = line[1:].partition("=" if "=" in line else ": ")
            comments[key.strip()] = value.strip()
        elif not line.isspace():
            tokens.append(line.rstrip("\n").split("\t"))
            if len(tokens[-1]) < 3:
                raise InputError(
                    f"Line {number} of “{name}” is not CoNLL-U, whose columns are set apart by "
                    "tabs. Mend it there."
                )
    if tokens:
        yield start, comments, tokens


def described(comments: dict[str, str]) -> dict[str, str]:
    """What comments or attributes say of a text, with its date and author under those names."""
    cells, until = dict[str, str](), ""
    for key, value in comments.items():
        name = plain_name(key).removeprefix("meta ").removeprefix("newdoc ").removeprefix("doc ")
        words = set(name.split())
        is_date = words & {"date", *names.YEAR, "created", "datefrom"}
        if name in ("dateto", "date to", "year to") and value:
            until = value
        elif is_date and words.isdisjoint(names.OTHER_DATES):
            cells["date"] = value if name == "date" and value else cells.get("date") or value
        elif name == "id":
            cells.setdefault("title", value)
        elif name in ("speaker", "speaker name", "who", "author name"):
            cells.setdefault("author", value.lstrip("#"))
        if value and name != "date" and not _OF_A_SENTENCE.match(name):
            cells[name if name in ("author", "title", "period") else key] = value
    if until and cells.get("date") and not comments.get("date"):
        cells["date"] += f" to {until}"
    return cells


def _forms(tokens: list[list[str]]) -> str:
    """A contraction such as “du” stands as written, in place of its parts."""
    words, covered = [], set[str]()
    for token in tokens:
        first, _, last = token[0].partition("-")
        if token[0] not in covered and "." not in token[0]:
            words.append(token[1] + ("" if "SpaceAfter=No" in token[-1] else " "))
        if first.isdecimal() and last.isdecimal():
            covered = set(map(str, range(int(first), min(int(last), int(first) + 20) + 1)))
    return _MILESTONE.sub("", "".join(words)).rstrip()


def _lemmas(tokens: list[list[str]]) -> str:
    return " ".join(t[1] if t[2] == "_" else t[2] for t in tokens if t[0].isdecimal())
