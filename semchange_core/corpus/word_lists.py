"""Lists of words that users type or upload."""

import re

from semchange_core.corpus.readers.files import in_memory
from semchange_core.corpus.readers.reading import Reading, ReadOptions
from semchange_core.corpus.store import Corpus
from semchange_core.errors import InputError
from semchange_core.phrasing import some_of


def decoded(data: bytes, name: str) -> str:
    file = in_memory(name, data)
    return "".join(file.lines(file.encoding(Reading(ReadOptions()))))


def split_words(typed: str) -> list[str]:
    return re.findall(r"[^\s,;]+", typed)


def read_words(data: bytes, name: str) -> list[str]:
    """The first cell of each line."""
    words = [word.strip('" \r') for word in re.findall(r"(?m)^[^\n\t,;]+", decoded(data, name))]
    if not any(words):
        raise InputError(f"{name} holds no words. Put one word on each line.")
    return [word for word in words if word]


def unmatched_note(corpus: Corpus) -> str:
    """Names the listed phrases, merged spellings and excluded words that occur nowhere."""
    lexicon = corpus.tokeniser.lexicon
    entries = [*lexicon.phrases, *(group[0] for group in lexicon.merge), *lexicon.exclude]
    known = set(corpus.vocabulary["word"][corpus.counts > 0]) if entries else set()
    missing = [
        entry
        for entry in entries
        if not {token.word for token in corpus.tokeniser.split(entry)} <= known
    ]
    named = some_of((f"“{entry}”" for entry in missing), 20)
    return f"Listed, but found in no text: {named}." * bool(missing)
