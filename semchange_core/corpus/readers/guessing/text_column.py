"""Which column holds the texts: the one of running prose."""

import re
from statistics import fmean

from semchange_core.corpus.readers.doubts import Doubt, UnclearError
from semchange_core.corpus.readers.guessing import column_names as names
from semchange_core.corpus.readers.guessing.column_names import by_name, has_word, plain_name
from semchange_core.corpus.readers.reading import WORD_COUNTS, Sample, columns_in
from semchange_core.errors import InputError

_SHORTEST_TEXT = 25  # characters on average, in a column that is not named as text
_LONGEST_LABEL = 200
_NUMBER = re.compile(r"\W?[A-Z]?\d")


class NoTextsError(InputError):
    """A table that holds no texts, and so may describe those of other files."""


def text_column(name: str, sample: Sample) -> tuple[str, tuple[Doubt, ...]]:
    columns = columns_in(sample)
    cells = {column: [row.get(column, "").strip() for row in sample] for column in columns}
    length = {column: fmean(map(len, cells[column])) for column in columns}
    labels = (*names.DATE, *names.AUTHOR, *names.PERIOD)
    prose = [
        column
        for column in sorted(columns, key=length.__getitem__, reverse=True)
        if plain_name(column) not in labels
        and (length[column] >= _SHORTEST_TEXT or _says_text(column))
        and not has_word(column, names.NOT_TEXT)
        and _is_prose(cells[column], _says_text(column))
    ]
    longest = length[prose[0]] if prose else 0
    named = by_name(columns, names.TEXT)
    if named and plain_name(named) != "text":
        # A column “Body” may name a house of parliament, and “Speech” a kind of speech.
        repeats = len(sample) > 2 and 2 * len(set(cells[named])) <= len(sample)
        if 3 * length[named] < longest or (repeats and length[named] < _SHORTEST_TEXT):
            prose, named = [column for column in prose if column != named], None
    counts = next((column for column in columns if WORD_COUNTS in cells[column]), None)
    if not named and (counts or not prose):
        raise _no_texts(name, columns, counts)
    long = [column for column in prose if 3 * length[column] >= longest]
    own = [column for column in long if not has_word(column, names.ABOUT_TEXT)]
    abstract = by_name(long, names.ABSTRACT)
    likely = [abstract] if abstract and abstract == long[0] else own or long
    text = named or next((c for c in likely if _says_text(c)), likely[0])
    rivals = [c for c in prose if c != text and 2 * length[c] > length[text]]
    doubt = f"Which column of “{name}” holds the texts?"
    if not named and any(c in likely and _says_text(c) >= _says_text(text) for c in rivals):
        raise UnclearError(Doubt("text", doubt, (text, *rivals)))
    return text, (Doubt("text", doubt, (text, *rivals), text),) if rivals else ()


def _says_text(column: str) -> bool:
    """As “Speech text” does, and “Document type” does not."""
    about = ("type", "kind", "language", "source", *names.NOT_DATES)
    return has_word(column, names.TEXT) and not has_word(column, about)


def _is_prose(cells: list[str], named_so: bool) -> bool:
    """Not addresses or identifiers, nor lists of names or references, nor a few labels."""
    if not any(" " in cell or not cell.isascii() for cell in cells):
        return False
    words = [word for cell in cells for word in cell[:2000].split()]
    numbers = sum(map(bool, map(_NUMBER.match, words)))
    marked = sum(word[-1] in ",;." or word[-1].isdigit() for word in words)
    listed = numbers > 0.12 * len(words) and marked > 0.3 * len(words)
    capitalised = sum(word.istitle() for word in words) > 0.7 * len(words)
    few = len(cells) > 20 and 4 * len(set(cells)) < len(cells) - cells.count("")
    return named_so or not (
        listed or capitalised or (few and max(map(len, cells)) < _LONGEST_LABEL)
    )


def _no_texts(name: str, columns: list[str], counts: str | None) -> NoTextsError:
    if counts:
        return NoTextsError(
            f"“{name}” has only word counts (“{counts}”), and meaning needs words in their "
            "context. Export the full texts, or choose a column of prose as the text.",
            "--text",
        )
    return NoTextsError(
        f"No column of “{name}” seems to hold texts. Choose the text column from: "
        f"{', '.join(columns)}. "
        "If the table describes texts in other files, give those as well.",
        "--text",
    )
