"""Dates written in a text. No model sees them, or it would learn to read them and nothing else.

Every number is hidden, since a year has too many spellings (1850, 3.4.50, '85, 44 BC) and the
number of an issue or a volume tells the date as well.
"""

import re
from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from semchange_core.arrays import Bools, Ints
from semchange_core.corpus.dates.words import MONTHS, roman_number, simplify

_FIGURES = re.compile(r"(?:ad|anno|c|fy)(?=\d{4}$)\d+|\d[\d.,_]*(?:'?[^\W\d]{1,4})?")
_ROMAN_YEAR = re.compile(r"m(?=[mdc])(?:m|cm|cd|d?c{0,4})(?:xc|xl|l?x{0,4})(?:ix|iv|v?i{0,4})")
_HEBREW_YEAR = re.compile(r"(?:ה׳?)?ת[קרש][י-צ]?״[א-ץ]")
_YEAR = re.compile(r"(?:\d\d?\.\d\d?\.|[a-z]*)(1\d{3}|20\d\d)(?:\.\d\d?\.\d\d?|\D*)")
_ERAS = ("bc", "bce", "ad", "ce", "ah")
_NEAR = 2  # tokens between a number and the name of its month, as in “3 de marzo”


class Role(IntEnum):
    NONE = 0
    NUMBER = 1
    BESIDE_A_NUMBER = 2  # a month or an era, which elsewhere may be any word: may, march, ad


def roles_of(words: Sequence[str]) -> Ints:
    return np.fromiter(map(_role, words), np.int8, len(words))


def in_dates(roles: Ints) -> Bools:
    """Which tokens of a running text are numbers, or the months and eras beside them."""
    hidden: Bools = roles == Role.NUMBER
    names = np.flatnonzero(roles == Role.BESIDE_A_NUMBER)
    around = (names[:, None] + np.arange(-_NEAR, _NEAR + 1)).clip(0, len(roles) - 1)
    hidden[names] = hidden[around].any(axis=1)
    return hidden


def year_of(word: str) -> int | None:
    """The year from 1000 to 2099 that a word may spell in figures or in Roman numerals."""
    if _FIGURES.fullmatch(word) and (found := _YEAR.fullmatch(word)):
        return int(found[1])
    return roman_number(word) if len(word) >= 4 and _ROMAN_YEAR.fullmatch(word) else None


def evidence(years: Sequence[int], last_year: int | None) -> str:
    """What the years written in a text say, beside a range that ends in `last_year`."""
    if not years:
        return ""
    named = ", ".join(map(str, years)) if len(years) <= 6 else f"{years[0]} to {years[-1]}"
    sentence = f"Written in the text, and hidden from the model: {named}."
    if last_year is None or years[-1] <= last_year:
        return sentence
    return (
        f"{sentence} If {years[-1]} is a year that had already come, the text is later than the "
        "range says."
    )


def _role(word: str) -> Role:
    if _FIGURES.fullmatch(word) or _ROMAN_YEAR.fullmatch(word) or _HEBREW_YEAR.fullmatch(word):
        return Role.NUMBER
    # Only Latin, Greek and Cyrillic letters have accents to take off, which is slow.
    plain = word if word.isascii() or word > "\u0500" else simplify(word)
    return Role.BESIDE_A_NUMBER if plain in MONTHS or plain in _ERAS else Role.NONE
