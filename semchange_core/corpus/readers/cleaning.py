"""What stands in a text but is none of its author's words."""

import html
import re
from html.entities import html5

import regex

from semchange_core.corpus import limits
from semchange_core.corpus.readers.formats.markup import without_markup
from semchange_core.corpus.readers.reading import Reading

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
_ENDLESS_WORD = regex.compile(rf"(?<!{_SPACED}){_SPACED}{{{limits.MAX_WORD_CHARACTERS}}}")


def clean_text(text: str, reading: Reading) -> str:
    def replaced(new: str, note: str) -> str:
        if new != text:
            reading.note(note)
        return new

    if text[:1] in "<{ \n":
        text = replaced(without_markup("A text", text), "The markup of HTML or RTF was left out.")
    # Looking for a plain string first is many times faster than any pattern.
    if "<U+" in text:
        note = "Codes such as <U+0097>, which R writes, were turned into characters."
        text = replaced(_R_ESCAPE.sub(_r_character, text), note)
    if "&" in text:
        note = "Codes such as &amp;, which web pages use, were turned into characters."
        text = replaced(_ENTITY.sub(_html_character, text), note)
    if "://" in text or "www." in text or ".com/" in text:
        text = replaced(_ADDRESS.sub("", text), "Web addresses were left out.")
    if "©" in text[-200:] or "(C) " in text[-200:]:
        text = replaced(_COPYRIGHT.sub("", text), "Closing lines of copyright were left out.")
    if "\xad" in text:
        text = _SOFT_HYPHEN.sub("", text)
    if " " * 1000 in text or "\n" * 1000 in text:  # a passage shows the space after each word
        text = re.sub(r"\s{1000,}", "\n\n", text)
    if "=\n" in text:
        text = _OLD_HYPHEN.sub("-", text)
    return text.strip()


def why_no_text(text: str) -> str | None:
    if not text:
        return "It has no text."
    if _REMOVED.fullmatch(text):
        return f"Its text is only “{text}”."
    step = limits.MAX_WORD_CHARACTERS // 2
    starts = range(0, len(text) - step, step)
    if any(text.find(" ", at, at + step) < 0 for at in starts) and _ENDLESS_WORD.search(text):
        return f"It has a word of over {2 * step:,} characters, the limit. Take that out."
    return None


def _html_character(match: re.Match[str]) -> str:
    known = match[1][0] == "#" or f"{match[1]};" in html5  # the &c; of old print is no code
    return html.unescape(f"&{match[1]};") if known else match[0]


def _r_character(match: re.Match[str]) -> str:
    code = int(match[1], 16)
    # R reads Windows punctuation as these control codes.
    return bytes([code]).decode("cp1252", "replace") if 0x80 <= code < 0xA0 else chr(code)
