"""What is known about which words changed."""

from __future__ import annotations

import csv
import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import repeat

import pandas as pd

from semchange_core.corpus.word_lists import decoded
from semchange_core.errors import InputError

_VERDICTS = {
    **dict.fromkeys(("change", "changed", "true", "yes"), 1.0),
    **dict.fromkeys(("static", "stable", "unchanged", "false", "no"), 0.0),
}
_HEADINGS = ("word", "words", "lemma", "target")
_FORMS = "Each line must be a word alone, or a word and then change, static or a score."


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


def parse_labels(data: bytes, name: str, spell: Callable[[str], str]) -> Labels:
    """Read a file. `spell` gives a word as the study spells it; `name` is for errors."""
    lines = [
        (number, line.strip())
        for number, line in enumerate(decoded(data, name).splitlines(), 1)
        if line.strip() and not line.startswith("# ")
    ]
    scores: dict[str, float] = {}
    widths = set()
    for number, line in lines:
        delimiter = next((mark for mark in "\t;," if mark in line), " ")
        try:
            word, *rest = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        except csv.Error:
            raise InputError(f"{name}, line {number} cannot be read. {_FORMS}") from None
        score = _score(rest[0]) if rest else 1.0
        if number == lines[0][0] and (score is None or (not rest and word.lower() in _HEADINGS)):
            continue
        widths.add(bool(rest))
        if score is None or len(widths) > 1:
            raise InputError(f"{name}, line {number}: “{line[:60]}” is not a label. {_FORMS}")
        scores[word] = max(score, scores.get(word, score))
    return Labels.of(scores, spell)


def _score(cell: str) -> float | None:
    try:
        score = _VERDICTS.get(cell.strip().lower())
        score = float(cell.replace(",", ".")) if score is None else score
    except ValueError:
        return None
    return score if math.isfinite(score) else None
