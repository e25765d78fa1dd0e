"""What is known about which words changed."""

from __future__ import annotations

import csv
import math
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import repeat
from typing import NamedTuple

import pandas as pd

from semchange_core.corpus.word_lists import decoded
from semchange_core.errors import InputError

_VERDICTS = {
    **dict.fromkeys(("change", "changed", "true", "yes"), 1.0),
    **dict.fromkeys(("static", "stable", "unchanged", "false", "no"), 0.0),
}
_WORD_HEADING = re.compile(r"(changed |target )?(word|lemma)s?:?|target", re.IGNORECASE)
_DATE_HEADING = re.compile(r"year|date|period|decade|century|when|since|onset", re.IGNORECASE)
_YEAR = re.compile(r"(c\. ?)?([1-9]\d\d|1\d{3}|20\d\d)('?s|\.0|([-–/]\d{1,4}){1,2})?")
_NUMBER = re.compile(r"-?[\d.,]*\d")
_BULLET = re.compile(r"^([-*•]|\d+[.)]) +(?=[^\W\d])")
_LONGEST_PHRASE = 3
_FORMS = (
    "Give the changed words alone, or on each line a word and then change, static, a score or "
    "the year of its change."
)


@dataclass(frozen=True)
class Labels:
    """A score a word: 1 for changed and 0 for static, or graded, with higher for more change."""

    words: tuple[str, ...]
    scores: tuple[float, ...]

    @classmethod
    def of(
        cls, known: Iterable[str] | Mapping[str, float], spell: Callable[[str], str] = str
    ) -> Labels:
        """From a list of changed words, or from a score for each word."""
        scores: dict[str, float] = {}
        if isinstance(known, pd.Series) and pd.api.types.is_numeric_dtype(known):
            known = dict(known.dropna())
        for typed, score in known.items() if isinstance(known, Mapping) else zip(known, repeat(1)):
            # Of two spellings that the study takes for one word, a change in either is a change.
            word = spell(typed)
            scores[word] = max(float(score), scores.get(word, -math.inf))
        labels = cls(tuple(scores), tuple(scores.values()))
        if not labels.changed:
            raise InputError("The labels mark no word as changed. Add at least one that did.")
        return labels

    @property
    def is_graded(self) -> bool:
        return not set(self.scores) <= {0.0, 1.0}

    @property
    def changed(self) -> list[str]:
        """Of graded words, the top third."""
        ordered = sorted(self.scores, reverse=True)
        bar = ordered[(len(ordered) - 1) // 3] if self.is_graded else 1.0
        floor = ordered[-1] if self.is_graded else 0.0
        pairs = zip(self.words, self.scores, strict=True)
        return [word for word, score in pairs if score >= bar and score > floor]


class _Line(NamedTuple):
    number: int
    cells: list[str]


def parse_labels(data: bytes, name: str, spell: Callable[[str], str]) -> Labels:
    """Read a file. `spell` gives a word as the study spells it; `name` is for errors."""
    lines, heading = _without_heading(_lines(decoded(data, name), name))
    column = _label_column(lines)
    if column is None:
        return Labels.of(_listed(lines, heading, name), spell)
    if not heading and len(lines[0].cells) > column and not _is_label(lines[0].cells[column]):
        heading, lines = lines[0].cells, lines[1:]
    cells = ["".join(line.cells[column : column + 1]) for line in lines]
    titled_as_dates = _DATE_HEADING.search("".join(heading[column : column + 1]))
    if titled_as_dates or all(map(_YEAR.fullmatch, filter(None, cells))):
        return Labels.of([line.cells[0] for line in lines], spell)
    scores: dict[str, float] = {}
    for line, cell in zip(lines, cells, strict=True):
        word, score = line.cells[0], _score(cell)
        if score is None or not word:
            raise _not_a_label(name, line)
        scores[word] = max(score, scores.get(word, score))
    return Labels.of(scores, spell)


def _lines(text: str, name: str) -> list[_Line]:
    """The lines that hold anything, in cells."""
    lines = []
    for number, typed in enumerate(text.splitlines(), 1):
        line = _BULLET.sub("", typed.strip())
        delimiter = next((mark for mark in "\t;," if mark in line), ",")
        try:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        except csv.Error:
            raise InputError(f"{name}, line {number} cannot be read. {_FORMS}") from None
        cells = [cell.strip(" ,;") for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells and not line.startswith("# "):
            lines.append(_Line(number, cells))
    if any(len(line.cells) > 1 for line in lines):
        return lines
    # Without separators, a space comes before a label, between words, or within a phrase.
    in_two = [_Line(number, cells[0].rsplit(maxsplit=1)) for number, cells in lines]
    if len(lines) > 1 and _label_column(in_two):
        return in_two
    longest = _LONGEST_PHRASE if len(lines) > 1 else 1
    return [
        _Line(number, cells[0].split() if len(cells[0].split()) > longest else cells)
        for number, cells in lines
    ]


def _without_heading(lines: list[_Line]) -> tuple[list[_Line], list[str]]:
    """The lines below the columns' names, and those names. A title above them goes too."""
    if len(lines) == 1:
        number, cells = lines[0]
        if len(cells) % 2 == 0 and all(map(_is_label, cells[1::2])):
            return [_Line(number, cells[at : at + 2]) for at in range(0, len(cells), 2)], []
    for place, (_, cells) in enumerate(lines[:-1]):
        is_heading = _WORD_HEADING.fullmatch(cells[0]) and not _NUMBER.fullmatch(cells[-1])
        if is_heading and (place == 0 or len(cells) > 1):
            return lines[place + 1 :], cells
        if len(cells) > 1:
            break
    return lines, []


def _label_column(lines: list[_Line]) -> int | None:
    """The first column after the words in which most lines have a label."""
    if not lines or (len(lines) == 1 and len(lines[0].cells) > 2):
        return None  # all the words on one line, of which one may be “change”
    # Below a word alone, one “sea change” is a phrase and not a label.
    fewest = max(len(lines) / 2, 2 if len(lines[0].cells) == 1 else 1)
    for column in range(1, min(len(line.cells) for line in lines) + 2):
        labelled = sum(any(map(_is_label, line.cells[column : column + 1])) for line in lines)
        if labelled >= fewest:
            return column
    return None


def _listed(lines: list[_Line], heading: list[str], name: str) -> list[str]:
    """The words of a file that has nothing else. What looks like a table is no such list."""
    if _DATE_HEADING.search("".join(heading[1:2])):
        return [line.cells[0] for line in lines]
    is_table = len(heading) > 1 or (len(lines) > 1 and all(len(own) == 2 for _, own in lines))
    for line in lines:
        is_labelled = len(line.cells) == 2 and _is_label(line.cells[1])
        if is_table or is_labelled or any(map(_NUMBER.fullmatch, line.cells[1:])):
            raise _not_a_label(name, line)
    return [cell for line in lines for cell in line.cells if cell]


def _not_a_label(name: str, line: _Line) -> InputError:
    shown = ", ".join(line.cells)[:60]
    return InputError(f"{name}, line {line.number}: “{shown}” is not a label. {_FORMS}")


def _is_label(cell: str) -> bool:
    return _score(cell) is not None or bool(_YEAR.fullmatch(cell))


def _score(cell: str) -> float | None:
    try:
        score = _VERDICTS.get(cell.lower())
        score = float(cell.replace(",", ".")) if score is None else score
    except ValueError:
        return None
    return score if math.isfinite(score) else None
