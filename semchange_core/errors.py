"""Errors that say what failed, with which value, and what to do next."""

from collections.abc import Iterable
from difflib import get_close_matches


class SemchangeError(Exception):
    """Something that the user can put right. Interfaces show the message and no traceback.

    The message names a setting in words that hold in every interface, such as “the text column”.
    `option` is how the command spells it, such as "--text"; only the command shows that.
    """

    def __init__(self, message: str, option: str = "") -> None:
        super().__init__(message)
        self.option = option


class InputError(SemchangeError):
    """A file or a text cannot be read as it is."""


class SettingError(SemchangeError):
    """An option has a value that cannot be used."""


class TooLittleTextError(SemchangeError):
    """The corpus holds too little for an honest answer."""


class WordError(SemchangeError):
    """A word is unknown or too rare."""


class StudyError(SemchangeError):
    """A study is missing, damaged, busy, or lacks what the request needs."""


def unknown_choice(kind: str, value: object, choices: Iterable[object]) -> SettingError:
    """The error for a name that is not among the valid ones, which it lists."""
    names = [str(choice) for choice in choices]
    listed = ", ".join(names[:30]) + (f" and {len(names) - 30} more" if len(names) > 30 else "")
    advice = f"Choose from: {listed}." if names else "There are none to choose from."
    return SettingError(f"There is no {kind} “{value}”. {advice}")


def unknown_word(word: str, vocabulary: Iterable[str]) -> WordError:
    """The error for a word that a study lacks, with the nearest spellings that it has."""
    near = [known for known in vocabulary if abs(len(known) - len(word)) <= 2]
    similar = get_close_matches(word, near[:50_000], n=5, cutoff=0.7)
    advice = f"Did you mean: {', '.join(similar)}?" if similar else "Check the spelling."
    return WordError(f"The word “{word}” does not occur in this study. {advice}")
