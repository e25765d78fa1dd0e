"""What stands in a text but is none of its author's words."""

import html
import re
from html.entities import html5

import regex

from semchange_core.corpus import limits
from semchange_core.corpus.readers.formats.gutenberg import ebook_cells
from semchange_core.corpus.readers.formats.markup import without_markup, without_tags
from semchange_core.corpus.readers.reading import Reading

_MARKUP = "The markup of HTML or RTF was left out."
_R_ESCAPE = re.compile(r"<U\+((?!D[89A-F])[0-9A-F]{4})>")
_ENTITY = re.compile(r"&(?:amp;){0,3}(\w{2,32}|#\d{1,7}|#[xX][\da-fA-F]{1,6});")
_ADDRESS = re.compile(
    r"(?:https?://|\bwww\.(?=\w)|\bpic\.twitter\.com/)[!#-'*-;=?-Z_a-z~]*[\w/=]", re.A
)
_SOFT_HYPHEN = re.compile(r"(?<=\w)\xad[ \t]*\n?[ \t]*|\xad")
_OLD_HYPHEN = re.compile(r"=(?<=[^\W\d]=)(?=\n[^\W\dA-Z])")  # Fraktur's, as transcribers type it
_REMOVED = re.compile(r"\[ ?(?:deleted|removed|no abstract available)(?: by \w+)? ?\]", re.I)
_COPYRIGHT = re.compile(r"(?<=[.?!] )(?:Copyright )?(?:©|\([Cc]\)) ?\d{4}\b.{0,150}\Z")
_SPACED = r"[^\s\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]"
_ENDLESS_WORD = rf"(?<!{_SPACED}){_SPACED}{{{limits.MAX_WORD_CHARACTERS}}}"  # slow to compile


def clean_text(text: str, reading: Reading, keep_tags: bool = False) -> str:
    """`keep_tags` is for a text that was typed, where a tag amid prose is meant."""
    # Looking for one character is many times faster than for a string, and that than a pattern.
    if "*" in text:
        text = ebook_cells(text, reading).get("text", text)
    if text[:1] in "<{ \n":
        text = _noted(text, without_markup(text), reading, _MARKUP)
    if "<" in text:
        text = text if keep_tags else _noted(text, without_tags(text), reading, _MARKUP)
        note = "Codes such as <U+0097>, which R writes, were turned into characters."
        text = _noted(text, _R_ESCAPE.sub(_r_character, text), reading, note)
    if "&" in text:
        note = "Codes such as &amp;, which web pages use, were turned into characters."
        text = _noted(text, _ENTITY.sub(_html_character, text), reading, note)
    if "www." in text or ("/" in text and ("://" in text or ".com/" in text)):
        text = _noted(text, _ADDRESS.sub("", text), reading, "Web addresses were left out.")
    if "©" in (end := text[-200:]) or "(C) " in end:
        note = "Closing lines of copyright were left out."
        text = _noted(text, _COPYRIGHT.sub("", text), reading, note)
    if "\xad" in text:
        text = _SOFT_HYPHEN.sub("", text)
    # A passage shows the space after each word, so an endless one is cut short.
    if len(text) > 1000 and (" " * 10 in text[::100] or "\n" * 10 in text[::100]):
        text = re.sub(r"\s{1000,}", "\n\n", text)
    if "=" in text:
        text = _OLD_HYPHEN.sub("-", text)
    return text.strip()


def _noted(old: str, new: str, reading: Reading, note: str) -> str:
    if new != old:
        reading.note(note)
    return new


def why_no_text(text: str) -> str | None:
    if not text:
        return "It has no text."
    if text[0] == "[" and _REMOVED.fullmatch(text):
        return f"Its text is only “{text}”."
    if len(text) >= limits.MAX_WORD_CHARACTERS and _has_endless_word(text):
        limit = limits.MAX_WORD_CHARACTERS
        return f"It has a word of over {limit:,} characters, the limit. Take that out."
    return None


def _has_endless_word(text: str) -> bool:
    step = limits.MAX_WORD_CHARACTERS // 2
    spaceless = (text.find(" ", at, at + step) < 0 for at in range(0, len(text) - step, step))
    return any(spaceless) and bool(regex.search(_ENDLESS_WORD, text))


def _html_character(match: re.Match[str]) -> str:
    known = match[1][0] == "#" or f"{match[1]};" in html5  # the &c; of old print is no code
    return html.unescape(f"&{match[1]};") if known else match[0]


def _r_character(match: re.Match[str]) -> str:
    code = int(match[1], 16)
    # R reads Windows punctuation as these control codes.
    return bytes([code]).decode("cp1252", "replace") if 0x80 <= code < 0xA0 else chr(code)
