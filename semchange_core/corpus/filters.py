"""Which texts pass a filter: by a column of the source, by author, or by the language found."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from semchange_core.arrays import Bools, Ints
from semchange_core.corpus.language_names import language_name
from semchange_core.corpus.screening import LANGUAGES
from semchange_core.errors import SettingError, unknown_choice

if TYPE_CHECKING:
    from semchange_core.corpus.store import Corpus

LANGUAGE = "language"
Filters = Sequence[Sequence[str]]  # columns and values


class Filtering:
    """One corpus's filters. A column is put in lower case once, however often it is asked."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._plain: dict[str, tuple[Ints, pd.Index]] = {}
        self._views: dict[tuple[str, ...], Corpus] = {corpus.languages: corpus}

    def column(self, name: str) -> pd.Series:
        """Named in any letter case. The language found is that of most of each text."""
        corpus = self._corpus
        if self._is_found_language(name):
            codes = corpus.screening.languages
            names = pd.array(list(map(language_name, codes)), "str")
            most = np.argmax([self._tokens_in(code) for code in codes], axis=0)
            return pd.Series(names.take(most), corpus.documents.index, name=LANGUAGE)
        columns = {"author": corpus.documents["author"]} if corpus.has_authors else {}
        columns |= {str(column): corpus.metadata[column] for column in corpus.metadata}
        for column in sorted(columns, key=lambda column: column != name):
            if column.casefold() == name.strip().casefold():
                return columns[column]
        raise unknown_choice("column", name, [*columns, LANGUAGE])

    def spelled(self, name: str, value: str) -> tuple[str, str]:
        """A filter as the corpus spells it."""
        if self._is_found_language(name):
            return LANGUAGE, language_name(self._code(value))
        column = self.column(name)
        first = column.iloc[int(self._passing(name, value).argmax())]
        return str(column.name), first.strip() if isinstance(first, str) else ""

    def matching(self, where: Filters) -> Bools:
        passes: dict[str, Bools] = {}
        for name, value in where:
            passes[name.casefold()] = self._passing(name, value) | passes.get(
                name.casefold(), False
            )
        everything = np.ones(len(self._corpus.documents), bool)
        kept: Bools = np.logical_and.reduce([everything, *passes.values()])
        if not kept.any():
            raise SettingError("No text passes all the filters at once. Remove one of them.")
        return kept

    def languages(self, where: Filters) -> tuple[str, ...]:
        """Those asked for, or else that of most of the texts that pass. Empty for the usual."""
        if not where or len(codes := self._corpus.screening.languages) == 1:
            return ()
        asked = {self._code(value) for name, value in where if self._is_found_language(name)}
        if LANGUAGES in self._corpus.keep:
            return tuple(sorted(asked))
        if not asked:
            kept = self.matching(where)
            asked = {max(codes, key=lambda code: self._tokens_in(code)[kept].sum())}
        return () if asked == {codes[0]} else tuple(sorted(asked))

    def view(self, languages: tuple[str, ...]) -> Corpus:
        """The corpus with only these languages counted."""
        if languages not in self._views:
            self._views[languages] = replace(self._corpus, languages=languages)
        return self._views[languages]

    def _is_found_language(self, name: str) -> bool:
        """A column of that name in the user's own table comes first."""
        return name.strip().casefold() == LANGUAGE and not any(
            str(column).casefold() == LANGUAGE for column in self._corpus.metadata
        )

    def _code(self, typed: str) -> str:
        codes = self._corpus.screening.languages
        for code in codes:
            if typed.strip().casefold() in (code, language_name(code).casefold()):
                return code
        raise unknown_choice("text whose language is", typed, map(language_name, codes))

    def _tokens_in(self, language: str) -> Ints:
        bounds = self._corpus.bounds
        text = self._corpus.screening.written_in([language], bounds[-1])
        return text.overlap(bounds[:-1], bounds[1:])

    def _passing(self, name: str, value: str) -> Bools:
        if self._is_found_language(name):
            return np.asarray(self._tokens_in(self._code(value)) > 0)
        if name not in self._plain:
            codes, values = pd.factorize(self.column(name).fillna(""))
            self._plain[name] = codes, values.str.strip().str.lower()
        codes, values = self._plain[name]
        equal = np.asarray(values == value.strip().lower())
        if not equal.any():
            choices = self.column(name).fillna("").str.strip().value_counts().index
            raise unknown_choice(f"text whose {name} is", value, choices)
        return np.asarray(equal[codes])
