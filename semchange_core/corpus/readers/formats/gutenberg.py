"""A book of Project Gutenberg, without the notices around it."""

import re

from semchange_core.corpus.readers.reading import CATALOGUE_NUMBER, Reading

_START = re.compile(
    r"\*(?:\*\* ?START OF TH(?:E|IS) PROJECT GUTENBERG[^*]{0,300}\*\*\*|END\* ?THE SMALL PRINT.*)"
)
_END = re.compile(r"^[ *]{0,9}End of (?:the |this )?Project Gutenberg", re.I | re.M)
_CREDIT = re.compile(
    r"\s*+(?:(?:Produced by|(?:This )?E-?text (?:was )?(?:prepared|produced) by|Transcribed from)"
    r"(?:.+\n){1,6}\r?\n|\[Illustration[^][]{0,300}\])",
    re.I,
)
_LINE = re.compile(r"\s*+(.{1,200})\n")


def ebook_cells(text: str, reading: Reading, name: str = "") -> dict[str, str]:
    """Nothing for any other text. The ebook's number and release date are no dates."""
    if not (start := _START.search(text, 0, 30_000)):
        return {}
    reading.note("Project Gutenberg's notices were left out, and its ebook numbers are not years.")
    head, end = text[: start.end()], _END.search(text, start.end())
    number = re.search(r"(?i)e-?(?:book|text) #?(\d+)[] ]", head) or re.match(
        r"(\d+)(-\w)?\.", name
    )
    details = {key.lower(): value for key, value in re.findall(r"(Title|Author): (.+)", head)}
    body = text[start.end() : end.start() if end else None]
    return details | {
        CATALOGUE_NUMBER: number[1] if number else "",
        "text": _below_the_title(body, _words(" ".join(details.values()))),
    }


def _below_the_title(body: str, named: set[str]) -> str:
    """Without the credits, and the lines that say no more than the title and the author again."""
    place = 0
    while True:
        line = _LINE.match(body, place)
        repeats = line if line and _words(line[1]) <= named | {"by"} else None
        if not (found := _CREDIT.match(body, place) or repeats):
            return body[place:]
        place = found.end()


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", text.casefold()))
