"""What the user typed, as positions in the corpus: a word, a phrase, a wildcard or a set."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from semchange_core.arrays import Bools, Ints, concatenated_ranges
from semchange_core.corpus.passages import texts_of
from semchange_core.corpus.spelling import Kind
from semchange_core.corpus.store import Corpus
from semchange_core.corpus.term_syntax import STAR, Pattern, name_of, parse
from semchange_core.errors import SettingError, WordError, unknown_word

# A wildcard is refused if it fits more words than this, or over a tenth of a large corpus.
MAX_FORMS = 10_000
MAX_SHARE, _ALWAYS_ALLOWED = 0.1, 100_000
_HYPHENS = ("-", "‐")


@dataclass(frozen=True, eq=False)
class Term:
    """Every use in the corpus, also in text that is set aside. No two uses overlap."""

    corpus: Corpus
    name: str  # as the study spells it
    positions: Ints  # the first token of each use, rising
    lengths: Ints  # in tokens
    word_id: int | None = None  # if it is just one word of the vocabulary
    absent: tuple[str, ...] = ()  # members of a set that occur nowhere

    @classmethod
    def of_word(cls, corpus: Corpus, word_id: int) -> Term:
        positions = corpus.positions(word_id).astype(np.int64)
        name = str(corpus.vocabulary["word"].iloc[word_id])
        return cls(corpus, name, positions, np.ones(len(positions), np.int16), word_id)

    @property
    def is_word(self) -> bool:
        """Whether a ranking or vectors can hold it."""
        return self.word_id is not None and bool(self.corpus.kinds[self.word_id] == Kind.WORD)

    @property
    def hidden_in(self) -> list[str]:
        """The study's listed phrases that hold it. Each is one word, so those uses are not its."""
        listed = map(self.corpus.tokeniser.query, self.corpus.tokeniser.lexicon.phrases)
        own = _gapped(self.name)
        return [name for name in listed if own in _gapped(name) != own]

    def lengths_at(self, positions: Ints) -> Ints:
        """The lengths of some of its uses."""
        return self.lengths[np.searchsorted(self.positions, positions)]

    @cached_property
    def by_document(self) -> Ints:
        """How many uses each document has."""
        return np.diff(np.searchsorted(self.positions, self.corpus.bounds))

    @cached_property
    def counted(self) -> Bools:
        """For each use, whether it lies outside the text that is set aside."""
        return ~self.corpus.sources.aside.holds(self.positions)

    @cached_property
    def counted_by_document(self) -> Ints:
        return np.diff(np.searchsorted(self.positions[self.counted], self.corpus.bounds))

    @cached_property
    def ids(self) -> Ints:
        """The words that its uses are made of."""
        if self.word_id is not None:
            return np.array([self.word_id])
        tokens = self.corpus.tokens[concatenated_ranges(self.positions, self.lengths)]
        return np.flatnonzero(np.bincount(tokens))

    def forms(self, kept: Bools | None = None) -> pd.DataFrame:
        """Form and uses in the kept documents, commonest first."""
        chosen = slice(None) if kept is None else np.repeat(kept, self.by_document)
        positions, lengths, corpus = self.positions[chosen], self.lengths[chosen], self.corpus
        keys, sizes = np.zeros((2, len(positions)), np.int64)
        originals = corpus.originals
        for step in range(lengths.max(initial=0)):
            ids = np.where(step < lengths, corpus.tokens.take(positions + step, mode="clip"), -1)
            keys = pd.factorize(keys << 32 | ids.astype(np.int64) + 1)[0]
            if step:
                written = originals.sequence.take(positions + step - 1, mode="clip")
                sizes += (originals.offsets[written + 1] - originals.offsets[written]) * (ids >= 0)
        firsts = pd.Series(sizes).groupby(keys).idxmin().to_numpy(int)  # U.S., rather than U. S.
        table = pd.DataFrame({"first": firsts, "uses": np.bincount(keys)})
        table = table.sort_values("uses", ascending=False, kind="stable")
        positions, lengths = positions[table["first"]], lengths[table["first"]]
        written = texts_of(corpus, positions, positions + lengths).str.lower()
        forms = written.str.replace(r"\s+", " ", regex=True).str.strip()
        forms[lengths == 1] = corpus.vocabulary["word"].array.take(
            corpus.tokens[positions[lengths == 1]]
        )
        return pd.DataFrame({"form": forms, "uses": table["uses"].to_numpy()})


@lru_cache(maxsize=16)
def find_term(corpus: Corpus, typed: str) -> Term:
    """The uses of what was typed. `term_syntax` says how that is read."""
    patterns = parse(corpus.tokeniser, typed)
    first = patterns[0]
    if len(patterns) == len(first.words) == 1 and not first.has_wildcard:
        ids = _fitting(corpus, first.words[0])
        if len(ids):
            return Term.of_word(corpus, int(ids[0]))
    matches = {pattern: _matches(corpus, pattern) for pattern in patterns}
    wanted = {pattern: found for pattern, found in matches.items() if not pattern.dropped}
    absent = tuple(pattern.name for pattern, found in matches.items() if not len(found))
    if not any(map(len, wanted.values())):
        raise _nowhere(corpus, patterns)
    positions, lengths = _longest_first(wanted)
    kept = np.ones(len(positions), bool)
    for pattern in matches.keys() - wanted.keys():
        if len(starts := matches[pattern]):
            nearest = np.searchsorted(starts, positions, "right") - 1
            kept &= (nearest < 0) | (starts[nearest] + len(pattern.words) < positions + lengths)
    if not kept.any():
        raise WordError(f"Nothing is left of “{name_of(patterns)}”. Drop fewer of its forms.")
    return Term(corpus, name_of(patterns), positions[kept], lengths[kept], None, absent)


def _gapped(name: str) -> str:
    return f" {name.replace('_', ' ').replace('-', ' ')} "


def _fitting(corpus: Corpus, word: str) -> Ints:
    """The ids that one word of a pattern stands for."""
    words = pa.array(corpus.vocabulary["word"])
    if STAR not in word:
        same = pc.is_in(words, pa.array(_HYPHENS)) if word in _HYPHENS else pc.equal(words, word)
        return np.flatnonzero(np.asarray(same) & (corpus.counts > 0))
    like = word.replace("_", r"\_").replace(STAR, "%")  # a starred word holds no % or backslash
    fits = np.asarray(pc.match_like(words, like))
    return np.flatnonzero(fits & corpus.is_term & (corpus.counts > 0))


def _matches(corpus: Corpus, pattern: Pattern) -> Ints:
    """Where the pattern starts. Its rarest word is looked up, and the others checked beside it."""
    steps = [_fitting(corpus, word) for word in pattern.words]
    sizes = [int(corpus.counts[ids].sum()) for ids in steps]
    rarest = int(np.argmin(sizes))
    ids, most = steps[rarest], max(MAX_SHARE * len(corpus.tokens), _ALWAYS_ALLOWED)
    if len(ids) > MAX_FORMS or (len(ids) > 1 and sizes[rarest] > most):
        raise SettingError(
            f"“{pattern.name}” matches too much: {len(ids):,} different words, with "
            f"{sizes[rarest]:,} uses. A wildcard may fit {MAX_FORMS:,} words and a tenth of the "
            "text. Type more letters."
        )
    places = concatenated_ranges(corpus.posting_offsets[ids], corpus.counts[ids])
    starts: Ints = np.sort(corpus.postings[places]).astype(np.int64) - rarest
    starts = starts[(starts >= 0) & (starts + len(steps) <= len(corpus.tokens))]
    for step in np.argsort(sizes, kind="stable")[1:]:
        starts = starts[np.isin(corpus.tokens[starts + step], steps[step], kind="table")]
    if len(steps) == 1:
        return np.asarray(starts)
    ends = corpus.bounds[corpus.document_at(starts) + 1]
    starts, ends = starts[starts + len(steps) <= ends], ends[starts + len(steps) <= ends]
    if pattern.words[-1] == ".":  # U.S. is not the start of U.S.S.R.
        after = np.minimum(starts + len(steps), ends - 1)
        starts = starts[_spaced(corpus, after - 1) | ~corpus.is_term[corpus.tokens[after]]]
    return np.asarray(starts)


def _spaced(corpus: Corpus, stops: Ints) -> Bools:
    """Whether a space follows each of these full stops."""
    forms, offsets = corpus.originals.sequence[stops], corpus.originals.offsets
    return np.asarray(offsets[forms + 1] - offsets[forms] > 1)


def _longest_first(matches: dict[Pattern, Ints]) -> tuple[Ints, Ints]:
    """Matches that do not overlap, as a reader finds them: from the left, the longest first."""
    positions = np.concatenate(list(matches.values()))
    sizes = np.array([len(pattern.words) for pattern in matches], np.int16)
    lengths = np.repeat(sizes, list(map(len, matches.values())))
    if len(matches) > 1:
        order = np.argsort((positions << 16) - lengths, kind="stable")
        order = order[np.diff(positions[order], prepend=-1) > 0]
        positions, lengths = positions[order], lengths[order]
    ends = positions + lengths
    kept = np.append(True, positions[1:] >= np.maximum.accumulate(ends)[:-1])
    reach = 0
    for row in np.flatnonzero(~kept).tolist():
        reach = ends[row - 1] if kept[row - 1] else reach
        kept[row] = positions[row] >= reach
    return positions[kept], lengths[kept]


def _nowhere(corpus: Corpus, patterns: tuple[Pattern, ...]) -> WordError:
    name, words = name_of(patterns), patterns[0].words
    if len(patterns) == len(words) == 1 and STAR not in name:
        return unknown_word(name, corpus.vocabulary["word"][:100_000][corpus.is_term[:100_000]])
    unknown = [word for word in words if len(words) > 1 and not len(_fitting(corpus, word))]
    nor = f", nor does “{unknown[0]}”" if unknown and len(patterns) == 1 else ""
    return WordError(
        f"“{name}” does not occur in this study{nor}. Check the spelling. A star stands for any "
        "letters, and | separates alternatives."
    )
