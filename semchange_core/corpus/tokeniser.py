"""The one tokeniser, for building, searching and dating."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count
from typing import NamedTuple, Self

import numpy as np

from semchange_core.arrays import Ints, concatenated_ranges, offsets_of
from semchange_core.corpus.pieces import distinct_pieces
from semchange_core.corpus.spelling import BREAK_MARK, LINE_END, Kind, cut, kind_of, normalise
from semchange_core.errors import SettingError

# Text between spaces, with the space after it. A hyphen at a line's end does not end a piece.
_PIECE = re.compile(rf"\S+(?:(?<={BREAK_MARK}){LINE_END}\S+)*\s*")
_WORTH_ARRAYS = 20_000  # characters


@dataclass(frozen=True)
class Lexicon:
    """The user's decisions about words. A study keeps them and applies them to every query."""

    lemmatise: str | None = None  # a language code, such as "en"
    merge: tuple[tuple[str, ...], ...] = ()  # in each group, the first spelling stands for all
    phrases: tuple[str, ...] = ()  # "human rights" becomes the word human_rights
    exclude: tuple[str, ...] = ()

    @classmethod
    def from_lines(
        cls,
        lemmatise: str | None,
        merge: Sequence[str],
        phrases: Sequence[str],
        exclude: Sequence[str],
    ) -> Self:
        """From lists as people type them, with a group of spellings or a phrase on each line."""

        def items(line: str, separator: str) -> tuple[str, ...]:
            return tuple(item.strip() for item in re.split(separator, line) if item.strip())

        groups = (items(line, "[,;=]" if re.search("[,;=]", line) else r"\s") for line in merge)
        return cls(
            lemmatise,
            tuple(group for group in groups if group),
            tuple(line.strip() for line in phrases if line.strip()),
            tuple(word for line in exclude for word in items(line, "[,;]")),
        )


class Token(NamedTuple):
    word: str
    kind: Kind
    start: int
    end: int


@dataclass(frozen=True)
class Encoded:
    """Texts as indices into `forms`. Joined again, a text's forms are the text, stripped."""

    sequence: Ints
    offsets: Ints  # text i is sequence[offsets[i]:offsets[i + 1]]
    forms: list[str]
    words: list[str]  # one for each form


@dataclass(frozen=True)
class Tokeniser:
    lexicon: Lexicon = Lexicon()

    def encode(self, texts: Sequence[str]) -> Encoded:
        """Tokenise many texts. Each distinct piece is cut once, which is what makes this fast."""
        if sum(map(len, texts)) < _WORTH_ARRAYS:
            encoded = self._encode_each(texts)
        else:
            pieces, offsets, distinct = distinct_pieces(texts)
            table = self._encode_each(distinct)
            lengths = np.diff(table.offsets)[pieces]
            sequence = table.sequence[concatenated_ranges(table.offsets[pieces], lengths)]
            encoded = Encoded(sequence, offsets_of(lengths)[offsets], table.forms, table.words)
        return self._join_phrases(encoded) if self._phrases else encoded

    def _encode_each(self, texts: Sequence[str]) -> Encoded:
        piece_ids: dict[str, int] = defaultdict(count().__next__)
        pieces_per_text, flat = list[int](), list[int]()
        for text in texts:
            found = _PIECE.findall(text)
            pieces_per_text.append(len(found))
            flat.extend(map(piece_ids.__getitem__, found))
        pieces = np.array(flat, np.int32)

        form_ids: dict[str, int] = defaultdict(count().__next__)
        cuts = list(map(cut, piece_ids))
        sizes = np.fromiter(map(len, cuts), np.int64, len(cuts))
        table = np.fromiter(map(form_ids.__getitem__, chain.from_iterable(cuts)), np.int32)
        lengths = sizes[pieces]
        return Encoded(
            sequence=table[concatenated_ranges(offsets_of(sizes)[pieces], lengths)],
            offsets=offsets_of(lengths)[offsets_of(np.array(pieces_per_text, np.int64))],
            forms=list(form_ids),
            words=list(map(self._word, form_ids)),
        )

    def split(self, text: str) -> list[Token]:
        """A text's tokens, punctuation included, with their places in it."""
        encoded = self.encode([text])
        start = len(text) - len(text.lstrip())
        tokens = []
        for index in encoded.sequence.tolist():
            form, word = encoded.forms[index], encoded.words[index]
            tokens.append(Token(word, self.kind(word), start, start + len(form.rstrip())))
            start += len(form)
        return tokens

    def query(self, typed: str) -> str:
        """The word that the user means by what they typed."""
        tokens = self.split(typed)
        words = [token.word for token in tokens if kind_of(token.word) in (Kind.WORD, Kind.NUMBER)]
        alone = len(words) == 1 and "*" not in typed  # B-52 is not b, nor immigra* immigra
        return words[0] if alone else normalise(typed.strip())

    def kind(self, word: str) -> Kind:
        return Kind.EXCLUDED if word in self._excluded else kind_of(word)

    def _word(self, form: str) -> str:
        word = self._lemma(form)
        return self._merged.get(word, word)

    def _lemma(self, form: str) -> str:
        word = normalise(form)
        if not self.lexicon.lemmatise or not word.isalpha():
            return word
        import simplemma

        try:
            return normalise(simplemma.lemmatize(word, lang=self.lexicon.lemmatise))
        except ValueError:
            raise SettingError(
                f"There is no lemmatiser for the language code “{self.lexicon.lemmatise}”. Use a "
                "two-letter code such as en, de, fr or la, or build without lemmatising."
            ) from None

    @cached_property
    def _merged(self) -> dict[str, str]:
        groups = [
            [self._name(list(map(self._lemma, self._forms_of(entry)))) for entry in group]
            for group in self.lexicon.merge
        ]
        merged: dict[str, str] = {}
        for group in groups:
            # Groups that share a spelling are one group, named by the earliest.
            names = [merged[word] for word in group if word in merged] or group[:1]
            joined = [word for word, name in merged.items() if name in names]
            merged |= dict.fromkeys(joined + group, names[0])
        return merged

    @cached_property
    def _excluded(self) -> frozenset[str]:
        return frozenset(self._joined(self._words_of(entry)) for entry in self.lexicon.exclude)

    @cached_property
    def _phrases(self) -> frozenset[tuple[str, ...]]:
        # A merged spelling of several tokens, such as to-day, is joined like a phrase.
        phrases = map(self._words_of, chain(self.lexicon.phrases, *self.lexicon.merge))
        return frozenset(phrase for phrase in phrases if len(phrase) > 1)

    def _words_of(self, entry: str) -> tuple[str, ...]:
        return tuple(map(self._word, self._forms_of(entry)))

    @staticmethod
    def _forms_of(entry: str) -> list[str]:
        return [form for piece in _PIECE.findall(entry) for form in cut(piece)]

    def _joined(self, words: Sequence[str]) -> str:
        name = self._name(words)
        return self._merged.get(name, name)

    @staticmethod
    def _name(words: Sequence[str]) -> str:
        return "_".join(words).replace("_-_", "-")

    def _join_phrases(self, encoded: Encoded) -> Encoded:
        sequence, forms, words = encoded.sequence.copy(), encoded.forms, encoded.words
        opens, continues = (
            np.array([word in wanted for word in words], bool)
            for wanted in ({phrase[place] for phrase in self._phrases} for place in (0, 1))
        )
        starts = np.flatnonzero(opens[sequence[:-1]] & continues[sequence[1:]])
        text_ends = encoded.offsets[np.searchsorted(encoded.offsets, starts, "right")]
        sizes = sorted({len(phrase) for phrase in self._phrases}, reverse=True)
        kept = np.ones(len(sequence), bool)
        joined: dict[str, int] = {}
        for start, text_end in zip(starts.tolist(), text_ends.tolist(), strict=True):
            for size in sizes if kept[start] else ():
                run = sequence[start : min(start + size, text_end)].tolist()
                phrase = tuple(words[index] for index in run)
                if phrase in self._phrases:
                    form = "".join(forms[index] for index in run)
                    if form not in joined:
                        joined[form] = len(forms)
                        forms.append(form)
                        words.append(self._joined(phrase))
                    sequence[start] = joined[form]
                    kept[start + 1 : start + len(run)] = False
                    break
        return Encoded(sequence[kept], offsets_of(kept)[encoded.offsets], forms, words)
