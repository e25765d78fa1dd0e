"""How a typed term is read. Nothing in it is ever run as a regular expression.

plane    national security    zero-shot    a word, or words and punctuation in a row
immigra*    freedom of *                   a star is any letters of one word
liberty|freedom                            a set
immigra*|-immigrate                        without a form, or without the uses inside a phrase
"""

from collections.abc import Iterable
from dataclasses import dataclass

import regex

from semchange_core.corpus.spelling import normalise
from semchange_core.corpus.tokeniser import Tokeniser
from semchange_core.errors import SettingError, WordError

STAR, OR, WITHOUT = "*", "|", "-"
MAX_LENGTH, MAX_MEMBERS, MAX_WORDS = 10_000, 500, 50
_STARRED = regex.compile(r"((?<![\w*])(?:\w[\w'’׳״]*+)?\*[\w*'’׳״]*+)")
_WRAPPING = ' "“”„«»‹›()[],;:!?'


@dataclass(frozen=True)
class Pattern:
    """One member of a set."""

    name: str
    words: tuple[str, ...]  # a token each, as the study spells them
    dropped: bool

    @property
    def has_wildcard(self) -> bool:
        return STAR in self.name


def parse(tokeniser: Tokeniser, typed: str) -> tuple[Pattern, ...]:
    members = [" ".join(member.split()) for member in typed.split(OR) if member.strip()]
    if len(typed) > MAX_LENGTH or len(members) > MAX_MEMBERS:
        raise WordError(
            f"A term may have {MAX_MEMBERS} members and {MAX_LENGTH:,} characters. Shorten it, "
            "for example with a star for any ending."
        )
    patterns = tuple(dict.fromkeys(_pattern(tokeniser, member) for member in members))
    if all(pattern.dropped for pattern in patterns):
        raise WordError(
            f"“{typed.strip()}” names nothing to look for. Type a word, a phrase, a wildcard "
            "such as *ism, or a set such as liberty|freedom."
        )
    return patterns


def name_of(patterns: Iterable[Pattern]) -> str:
    """A spelling that gives the same term when it is typed again."""
    return OR.join(WITHOUT * pattern.dropped + pattern.name for pattern in patterns)


def without(typed: str, forms: Iterable[str]) -> str:
    """The term with just these forms dropped."""
    members = [member for member in typed.split(OR) if not member.strip().startswith(WITHOUT)]
    return OR.join([*members, *(WITHOUT + form for form in forms)])


def dropped_from(typed: str) -> list[str]:
    members = map(str.strip, typed.split(OR))
    return [member[1:] for member in members if member.startswith(WITHOUT)]


def _pattern(tokeniser: Tokeniser, member: str) -> Pattern:
    dropped = member.startswith(WITHOUT) and len(member) > 1
    text = _bare(member[dropped:])
    words: list[str] = []
    name = ""
    for place, part in enumerate(_STARRED.split(text)):
        if place % 2:
            words.append(regex.sub(r"\*+", STAR, normalise(part)))
            name += words[-1]
            continue
        name += " " * part.startswith(" ")
        for token in tokeniser.split(part):
            words.append(token.word)
            name += token.word + " " * part.startswith(" ", token.end)
    if STAR in name and not any(map(str.isalnum, name)):
        raise SettingError(f"“{member}” matches too much. Type some letters, as in immigra*.")
    if len(words) > MAX_WORDS:
        raise WordError(f"A phrase may have {MAX_WORDS} words. Look for a part of this one.")
    return Pattern(name, tuple(words), dropped)


def _bare(text: str) -> str:
    """Without the quotation marks and the punctuation that come along when a term is copied."""
    bare = text.strip(_WRAPPING)
    if bare[:1] in "'‘" and bare[-1:] in "'’":
        bare = bare[1:-1]
    if bare.count(".") == 1:
        bare = bare.removesuffix(".").strip(_WRAPPING)
    return bare or text.strip()
