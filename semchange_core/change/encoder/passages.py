"""The corpus cut into passages, so that one pass of the model serves every word in a passage.

Each passage draws one lot, and every word samples its uses from the passages with the lowest.
A word's sample is thus random, yet common words ride along in the passages that rare ones need.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from semchange_core.arrays import (
    Floats,
    Ints,
    concatenated_ranges,
    offsets_of,
    scrambled,
    slices_by_size,
)
from semchange_core.corpus.spelling import normalise
from semchange_core.corpus.store import CHUNK, Corpus

CORE = 24  # tokens that get their vectors from one passage
MARGIN = 6  # more on each side, for context
_LONGEST_TOKEN = 30  # characters, so that no passage outgrows a model's input
_TAG = re.compile(r"(?<=\w)(?:_[a-z]{2}|#\d+)$")  # plane_nn and quis#2: no model knows these
_CLOSING = frozenset(".,;:!?)]")


@dataclass(frozen=True, eq=False)
class Passages:
    """Every position lies in the core of one passage. No passage crosses a paragraph's end."""

    corpus: Corpus
    cores: Ints  # the position at which each core starts, and then the number of tokens
    starts: Ints
    stops: Ints
    fingerprints: Ints  # of the wording, so that they outlast a rebuild of the study

    @classmethod
    def of(cls, corpus: Corpus) -> Passages:
        edges = corpus.paragraphs.astype(np.int64)
        inner = np.diff(edges) - 2 * MARGIN  # a paragraph's two ends need no margin
        parts = np.maximum(-(-inner // CORE), 1)
        paragraph, part = np.repeat(np.arange(len(parts)), parts), _places(parts)
        within = np.where(part > 0, MARGIN + part * inner[paragraph] // parts[paragraph], 0)
        cores = np.append(edges[paragraph] + within, edges[-1])
        starts = np.maximum(cores[:-1] - MARGIN, edges[paragraph])
        stops = np.minimum(cores[1:] + MARGIN, edges[paragraph + 1])
        forms, lengths = corpus.originals, stops - starts
        of_form = _fingerprints(forms.utf8, np.diff(forms.offsets))
        fingerprints = [
            _fingerprints(
                of_form[forms.sequence[concatenated_ranges(starts[rows], lengths[rows])]],
                lengths[rows],
            )
            for rows in slices_by_size(lengths, CHUNK)
        ]
        return cls(corpus, cores, starts, stops, np.concatenate(fingerprints))

    def at(self, positions: Ints) -> Ints:
        return np.searchsorted(self.cores, positions, "right") - 1

    def lots(self, positions: Ints, seed: int) -> Floats:
        """From 0 to 1, and the same for all uses in a passage."""
        drawn = scrambled(self.fingerprints[self.at(positions)], seed)
        return (drawn >> np.uint64(40)).astype(np.float32) / 2**24

    def keys(self, positions: Ints) -> Ints:
        """A number for all that a use's vector depends on: the wording, and its place there."""
        passages = self.at(positions)
        return np.asarray(
            self.fingerprints[passages].view(np.int64) + (positions - self.starts[passages])
        )

    def spelled(self, passage: int, positions: Ints) -> tuple[str, Ints]:
        """A passage as the model reads it, and the first and end character of these uses."""
        forms, start = self.corpus.originals, self.starts[passage]
        text, spans = "", []
        for form in forms.sequence[start : self.stops[passage]].tolist():
            token, space = _plain(bytes(forms.utf8[forms.offsets[form] : forms.offsets[form + 1]]))
            text = text.rstrip() if token in _CLOSING else text
            spans.append((len(text), len(text) + len(token)))
            text += token + space
        return text.rstrip(), np.array(spans)[positions - start]


@lru_cache(maxsize=2**16)
def _plain(form: bytes) -> tuple[str, str]:
    """A token without line breaks, vowel points or tags, and the space after it."""
    written = form.decode()
    token = " ".join(_TAG.sub("", normalise(written)).replace("_", " ").split())[:_LONGEST_TOKEN]
    return token.capitalize() if written[0].isupper() else token, " " * written[-1].isspace()


def _places(lengths: Ints) -> Ints:
    return concatenated_ranges(np.zeros_like(lengths), lengths)


def _fingerprints(values: Ints, lengths: Ints) -> Ints:
    """A hash of each run, when runs of these lengths lie end to end."""
    placed = scrambled(scrambled(values) + _places(lengths).astype(np.uint64))
    return np.add.reduceat(placed, offsets_of(lengths)[:-1])
