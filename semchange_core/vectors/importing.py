"""A folder of other people's vectors, one file a period."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

import numpy as np

from semchange_core.arrays import Floats
from semchange_core.corpus.period_order import natural_order
from semchange_core.corpus.spelling import normalise
from semchange_core.errors import InputError
from semchange_core.parallel import in_processes
from semchange_core.progress import tracked
from semchange_core.vectors.formats import HISTWORDS, SUFFIXES, read_vectors
from semchange_core.vectors.spaces import Spaces

LABELS_FILE = "word_labels.csv"
_NOT_VECTORS = re.compile(rf"readme|licen[cs]e|{re.escape(LABELS_FILE)}$", re.IGNORECASE)
_WORTH_PROCESSES = 50_000_000  # bytes


def read_spaces(source: Path) -> Spaces:
    files, notes = vector_files(source)
    paths = list(files.values())
    small = sum(path.stat().st_size for path in paths) < _WORTH_PROCESSES
    read = in_processes(_read_period, paths, len(paths) + 1 if small else 2)
    ids: dict[str, int] = defaultdict(count().__next__)
    members = []
    matrices: list[Floats] = []
    for path, (words, matrix, dropped) in zip(
        paths, tracked(read, "Reading the vectors", len(paths)), strict=True
    ):
        if matrices and matrix.shape[1] != matrices[0].shape[1]:
            raise InputError(
                f"{path.name}, line 1: these vectors have {matrix.shape[1]} dimensions, and those "
                f"of {paths[0].name} have {matrices[0].shape[1]}. All periods need the same number."
            )
        members.append(np.fromiter(map(ids.__getitem__, words), np.int32, len(words)))
        matrices.append(matrix)
        notes += [f"{path.name}: {note}" for note in dropped]
    return replace(Spaces.of(list(files), list(ids), members, matrices), notes=notes)


def vector_files(source: Path) -> tuple[dict[str, Path], list[str]]:
    """Each period's label and file, in time order, and notes on what else the folder holds."""
    if not source.is_dir():
        raise InputError(f"{source} is not a folder. Give the folder that has one file a period.")
    paths = sorted(path for path in source.iterdir() if path.is_file() and path.name[0] != ".")
    paths = [p for p in paths if not _NOT_VECTORS.match(p.name) and "-vocab.pkl" not in p.name]
    stems = {path: stem for path in paths if (stem := _stem(path.name))}
    if len(stems) < 2:
        raise InputError(
            f"{source} has vectors for {len(stems)} period{'s' * (len(stems) != 1)}, and at least "
            f"two are needed: files that end in {', '.join(SUFFIXES)}. Models saved by gensim's "
            "save() can run code and are not read; write them with save_word2vec_format()."
        )
    files: dict[str, Path] = {}
    for label, path in zip(_labels(list(stems.values())), stems, strict=True):
        if label in files:
            raise InputError(
                f"{files[label].name} and {path.name} are both for the period {label}. Keep one."
            )
        files[label] = path
    order = sorted(files, key=natural_order)
    others = [path.name for path in paths if path not in stems]
    notes = [f"Not read, being no vector files: {', '.join(others)}."] if others else []
    if not all(re.search(r"\d", label) for label in order):
        notes.append(
            f"The file names give no years, so the periods are in this order: {', '.join(order)}. "
            "To change it, start each name with a number."
        )
    return {label: files[label] for label in order}, notes


def _stem(name: str) -> str | None:
    plain = name.lower().removesuffix(".gz")
    suffix = HISTWORDS if plain.endswith(HISTWORDS) else Path(plain).suffix
    return name[: len(plain) - len(suffix)] if suffix in SUFFIXES else None


def _labels(stems: Sequence[str]) -> list[str]:
    """What differs between the names: vectors_2000 and vectors_2001 are 2000 and 2001."""
    parts = [re.findall(r"[0-9]{3,4}[-–][0-9]{3,4}|[0-9]+|[^\W\d_]+|.", stem) for stem in stems]
    for end in (0, -1):
        while min(map(len, parts)) > 1 and len({part[end] for part in parts}) == 1:
            if re.fullmatch(r"1[0-9]{3}|20[0-9]{2}", parts[0][end]):
                break  # the year of 2020-01 and 2020-02
            for part in parts:
                part.pop(end)
    return [re.sub(r"^([0-9]{3,4})[-_]([0-9]{3,4})$", r"\1–\2", "".join(part)) for part in parts]


def _read_period(path: Path) -> tuple[list[str], Floats, list[str]]:
    """A file's words as the product spells them, their vectors, and what was left out."""
    written, matrix = read_vectors(path)
    present = np.flatnonzero(np.einsum("ij,ij->i", matrix, matrix) > 0).tolist()
    if not present:
        raise InputError(f"{path.name} has no vector that is not all zeros. Remove the file.")
    rows: dict[str, int] = {}
    for row in present:
        word = normalise(written[row]) or written[row]
        # "apple" wins over "Apple" in every period, whichever of them is commoner there.
        if word not in rows or (written[row] == word and written[rows[word]] != word):
            rows[word] = row
    notes = []
    if zeros := len(written) - len(present):
        notes.append(f"{zeros:,} rows of zeros count as absent words.")
    if repeats := len(present) - len(rows):
        notes.append(f"{repeats:,} rows repeat a word, if in other letter case, and are left out.")
    return list(rows), matrix[list(rows.values())], notes
