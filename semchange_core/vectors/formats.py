"""One period's vectors in a file: word2vec text and binary, CSV, and HistWords."""

import csv
import gzip
import io
import pickle
import re
import zlib
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NoReturn

import numpy as np

from semchange_core.arrays import Floats
from semchange_core.errors import InputError

HISTWORDS = "-w.npy"
SUFFIXES = (".txt", ".vec", ".w2v", ".bin", ".csv", HISTWORDS)
_HEADER = re.compile(rb"(\d{1,12})[ \t]+(\d{1,6})[ \t]*\r?\n")
_NOT_IN_TEXT = re.compile(rb"[\x00-\x08]")
_AGAIN = "Copy or export the file again."


def read_vectors(path: Path) -> tuple[list[str], Floats]:
    """A file's words and their vectors, as they stand there."""
    try:
        if path.name.lower().endswith(HISTWORDS):
            return _read_histwords(path)
        data = path.read_bytes()
        if path.suffix.lower() == ".gz":
            data = gzip.decompress(data)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path.name} cannot be read ({error}). {_AGAIN}") from None
    data = data.removeprefix(b"\xef\xbb\xbf")
    header = _HEADER.match(data)
    if header and (".bin" in path.suffixes or _NOT_IN_TEXT.search(data, 0, 4096)):
        return _read_binary(path, data, header)
    return _read_text(path, data, header)


def write_word2vec(path: Path, words: Sequence[str], vectors: Floats, binary: bool = False) -> None:
    """The formats that `KeyedVectors.load_word2vec_format` reads. They allow no space in a word."""
    from gensim.models import KeyedVectors

    keyed = KeyedVectors(vectors.shape[1])
    keyed.index_to_key, keyed.vectors = ["_".join(word.split()) for word in words], vectors
    keyed.key_to_index = {word: row for row, word in enumerate(keyed.index_to_key)}
    keyed.allocate_vecattrs(["count"], [int])  # equal counts keep the order, and spare a warning
    keyed.save_word2vec_format(str(path), binary=binary)


def _fail(path: Path, place: str, problem: str, remedy: str = _AGAIN) -> NoReturn:
    raise InputError(f"{path.name}, {place}: {problem}. {remedy}")


def _check_finite(path: Path, unit: str, numbers: Sequence[int], vectors: Floats) -> None:
    # A vector too long to square is as useless as one with NaN in it.
    bad = np.flatnonzero(~np.isfinite(np.einsum("ij,ij->i", vectors, vectors)))
    if len(bad):
        remedy = "Remove that word, or train the vectors again."
        _fail(path, f"{unit} {numbers[bad[0]]}", "a number is not finite", remedy)


def _fields(path: Path, data: bytes, skip: int) -> Iterator[tuple[int, list[str]]]:
    try:
        text = data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        _fail(path, f"line {line}", "this is not UTF-8 text", "Save the vectors as UTF-8.")
    is_csv = ".csv" in path.name.lower()
    for number, line_text in enumerate(text.split("\n")[skip:], skip + 1):
        row = line_text.rstrip(" \t\r")
        if not row:
            continue
        if not is_csv:
            yield number, row.replace("\t", " ").split(" ")
        elif row.startswith('"') and not row.startswith('",'):
            yield number, next(csv.reader([row]))
        else:
            yield number, row.split(",")


def _read_text(path: Path, data: bytes, header: re.Match[bytes] | None) -> tuple[list[str], Floats]:
    rows = _fields(path, data, bool(header))
    first = next(rows, None)
    if first is None or len(first[1]) < 3:
        _fail(path, f"line {first[0] if first else 1}", "there is no word followed by a vector")
    size = int(header[2]) if header else len(first[1]) - 1
    words, numbers, vectors = [], [], []
    for number, (word, *values) in chain([first], rows):
        if len(values) != size:
            problem = f"“{word[:40]}” has {len(values)} numbers where {size} are expected"
            _fail(
                path, f"line {number}", f"{problem}, so the file is cut short or mixes dimensions"
            )
        try:
            with np.errstate(over="ignore"):
                vectors.append(np.array(values, np.float32))
        except ValueError:
            remedy = "Each line must be a word and then its numbers, with no row of column names."
            _fail(path, f"line {number}", f"a value after “{word[:40]}” is not a number", remedy)
        words.append(word)
        numbers.append(number)
    if header and len(words) != int(header[1]):
        state = "is cut short" if len(words) < int(header[1]) else "is too long"
        problem = f"the file {state}: it announces {int(header[1]):,} words and has {len(words):,}"
        _fail(path, f"line {numbers[-1]}", problem)
    matrix = np.array(vectors)
    _check_finite(path, "line", numbers, matrix)
    return words, matrix


def _read_binary(path: Path, data: bytes, header: re.Match[bytes]) -> tuple[list[str], Floats]:
    count, size, position = int(header[1]), int(header[2]), header.end()
    words, blocks = [], []
    for entry in range(1, count + 1):
        start = data.find(b" ", position) + 1
        if not start or start + 4 * size > len(data):
            _fail(path, f"entry {entry}", f"the file is cut short: it announces {count:,} words")
        # The original word2vec cuts long words in the middle of a character.
        words.append(data[position : start - 1].lstrip(b"\n").decode(errors="replace"))
        position = start + 4 * size
        blocks.append(data[start:position])
    if data[position:].strip():
        problem = f"more follows than the announced {count:,} words of {size} dimensions"
        _fail(path, f"entry {count}", problem)
    matrix = np.frombuffer(b"".join(blocks), "<f4").reshape(count, size)
    _check_finite(path, "entry", range(1, count + 1), matrix)
    return words, matrix


class _WordsOnly(pickle.Unpickler):
    """A pickle can run code only through the globals that it names."""

    def find_class(self, module: str, name: str) -> NoReturn:
        raise pickle.UnpicklingError(f"it asks for {module}.{name}, which could run code")


def _read_histwords(path: Path) -> tuple[list[str], Floats]:
    listing = path.with_name(path.name[: -len(HISTWORDS)] + "-vocab.pkl")
    if not listing.is_file():
        raise InputError(f"{path.name} needs its words. Put {listing.name} beside it.")
    try:
        words = _WordsOnly(io.BytesIO(listing.read_bytes()), encoding="utf-8").load()
    except Exception as error:  # a damaged pickle can raise nearly anything
        raise InputError(
            f"{listing.name} is not a plain list of words: {error}. {_AGAIN}"
        ) from None
    if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
        raise InputError(f"{listing.name} is not a plain list of words. {_AGAIN}")
    try:
        matrix = np.load(path, mmap_mode="r", allow_pickle=False)
    except ValueError:
        raise InputError(f"{path.name} is cut short or is no array of numbers. {_AGAIN}") from None
    if np.ndim(matrix) != 2 or matrix.dtype.kind not in "fiu" or len(matrix) != len(words):
        raise InputError(
            f"{path.name} should have a row of numbers for each of the {len(words):,} words of "
            f"{listing.name}, but its shape is {np.shape(matrix)}. {_AGAIN}"
        )
    with np.errstate(over="ignore"):
        matrix = np.array(matrix, np.float32)
    _check_finite(path, "row", range(1, len(words) + 1), matrix)
    return words, matrix
