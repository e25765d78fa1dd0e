"""Where a token ends, and which spellings are the same word."""

import unicodedata
from enum import IntEnum

import regex


class Kind(IntEnum):
    PUNCTUATION = 0
    NUMBER = 1
    WORD = 2
    EXCLUDED = 3  # by the user, or because the token is invisible


BREAK_MARK, LINE_END = r"[-‐¬⸗\xad]", r"[ \t]{0,2}\r?\n[ \t]*"
_BROKEN_LINE = BREAK_MARK + LINE_END  # inside a word that is broken at the end of a line
_AFTER_HEBREW = r"(?<=[א-ת]\p{M}*)"
# French and Italian elide these before a vowel; joined, l'homme would hide "homme".
_ELIDED = (
    r"(?i:[cdjlmnst]|(?:jus|lors|puis|quoi)?qu|(?:de|a|da|ne|su|co|que)ll|un|quest)['’](?=\p{L}{2})"
)
_JOINER = "|".join(
    [
        rf"{_BROKEN_LINE}(?=\p{{Ll}}|\p{{Lo}})",
        r"[_\xad\u200c\u200d\u2060]+",  # plane_nn
        r"#(?=\d)",  # quis#2
        r"(?<=\d)[.,](?=\d)",
        rf"{_AFTER_HEBREW}(?:''|’’|׳׳|[\"״”“׳])(?=[א-ת])",
        r"(?<=[\p{L}\p{M}])['’](?=\p{L})",
    ]
)
_LETTERS = r"[\p{L}\p{N}\p{M}]+"
_GERESH = rf"(?:{_AFTER_HEBREW}['’׳](?!['’׳]))?"
_TOKEN = regex.compile(
    rf"(?:{_ELIDED}|{_LETTERS}(?:(?:{_JOINER}){_LETTERS})*{_GERESH}|''|’’|׳׳|.)[\s\x1c-\x1f]*",
    regex.DOTALL,
)
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")

_LINE_BREAK = regex.compile(_BROKEN_LINE)
_UNWRITTEN = regex.compile(
    r"[\p{Cf}\p{Cc}\u0640]"  # invisible characters and Arabic's stretching stroke
    r"|[\p{Mn}&&[\u0591-\u05c7\u0610-\u061a\u064b-\u0652\u0670\u06d6-\u06ed]]"  # vowel points
    r"|(?<=\p{Cyrillic})\u0301"  # stress marks
    r"|(?<=i)\u0307",  # what lower-casing leaves of İ
    regex.VERSION1,
)
# In Greek the grave accent is only the acute's spelling inside a sentence.
_GREEK_GRAVE = regex.compile(r"(?<=\p{Greek}\p{M}*)\u0300")
# No script needs more marks on a letter, and normalising a long pile of them takes minutes.
_PILED_MARKS = regex.compile(r"(\p{M}{30})\p{M}+")
_HEBREW = regex.compile(r"[א-ת]")
_PLAIN_QUOTES = str.maketrans("‘’ʼ׳“”„״", "''''\"\"\"\"")
_HEBREW_QUOTES = str.maketrans("'\"", "׳״")


def cut(piece: str) -> list[str]:
    """Cut text that starts with no space into forms: tokens with the space that follows them."""
    if piece.isascii():
        return [piece] if piece.rstrip().isalpha() else _TOKEN.findall(piece)
    forms: list[str] = _TOKEN.findall(piece)
    if not _UNSPACED.search(piece):
        return forms
    return [part for form in forms for part in _segment(form)]


def _segment(form: str) -> list[str]:
    token = form.rstrip()
    if not _UNSPACED.search(token) or "_" in token or "\n" in token:
        return [form]
    from icu4py.breakers import WordBreaker

    *first, last = WordBreaker(token, "und")
    return [*first, last + form[len(token) :]]


def normalise(form: str) -> str:
    """The word that a form spells: lower case, with no vowel points or typographic variants."""
    word = form.rstrip()
    if word.isascii() and word.isalnum():
        return word.lower()
    if len(word) > 100:
        word = _PILED_MARKS.sub(r"\1", word)
    word = unicodedata.normalize("NFKC", _LINE_BREAK.sub("", word)).lower()
    word = _UNWRITTEN.sub("", word).strip().translate(_PLAIN_QUOTES).replace("''", '"')
    if _HEBREW.search(word):
        return word.translate(_HEBREW_QUOTES)
    return unicodedata.normalize(
        "NFC", _GREEK_GRAVE.sub("\u0301", unicodedata.normalize("NFD", word))
    )


def kind_of(word: str) -> Kind:
    if any(map(str.isalpha, word)):
        return Kind.WORD
    if any(map(str.isalnum, word)):
        return Kind.NUMBER
    return Kind.PUNCTUATION if word else Kind.EXCLUDED


def ends_paragraph(form: str) -> bool:
    """A blank line ends a paragraph. A single line break does so only after a sentence."""
    if form[-1] == " " and "\n" not in form:
        return False
    token = form.rstrip()
    gap = form[len(token) :]
    breaks = max(gap.count("\n"), gap.count("\r")) + 2 * gap.count("\u2029")
    return breaks > 1 or (breaks == 1 and token in _SENTENCE_ENDS)


_SENTENCE_ENDS = frozenset('.!?:"”»)…。！？׃؟।')
