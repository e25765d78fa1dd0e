"""Lists of words that users type or upload."""

import re

from semchange_core.errors import InputError


def decoded(data: bytes, name: str) -> str:
    try:
        return data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{name} is not UTF-8 text. Save it as UTF-8.") from None


def split_words(typed: str) -> list[str]:
    return re.findall(r"[^\s,;]+", typed)


def read_words(data: bytes, name: str) -> list[str]:
    """The first cell of each line."""
    words = [word.strip('" \r') for word in re.findall(r"(?m)^[^\n\t,;]+", decoded(data, name))]
    if not any(words):
        raise InputError(f"{name} holds no words. Put one word on each line.")
    return [word for word in words if word]
