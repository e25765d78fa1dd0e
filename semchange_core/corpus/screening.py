"""What a corpus holds that would pass for change: repeated passages and other languages."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from semchange_core.corpus.languages import find_languages, forget_identifier, identifier
from semchange_core.corpus.repeats import find_repeats
from semchange_core.corpus.stretches import Stretches

if TYPE_CHECKING:
    from semchange_core.corpus.store import Corpus

VERSION = 2  # every stored result rests on it; raise it when other text would be set aside
REPEATS, LANGUAGES = REASONS = ("repeats", "languages")
_LARGE = 1_000_000  # tokens; the work that follows has a use for the identifier's 100 MB


@dataclass(frozen=True)
class Screening:
    """What was found, whether or not the user has it set aside."""

    repeats: pd.DataFrame  # from `find_repeats`
    language: str  # the code of the main one
    others: pd.DataFrame  # start, stop and language

    @property
    def copies(self) -> Stretches:
        return Stretches.of_rows(self.repeats)

    def written_in(self, languages: Sequence[str], size: int) -> Stretches:
        """`size` is the corpus's, in tokens."""
        chosen = self.others["language"].isin(languages)
        if self.language in languages:
            return Stretches.of_rows(self.others[~chosen]).inverted(size)
        return Stretches.of_rows(self.others[chosen])

    @property
    def languages(self) -> list[str]:
        """The main one, and then the others by amount."""
        sizes = (self.others["stop"] - self.others["start"]).groupby(self.others["language"]).sum()
        return [self.language, *sizes.index[np.argsort(-sizes.to_numpy(), kind="stable")]]


def screen(corpus: Corpus) -> Screening:
    identifier()
    repeats = find_repeats(corpus.tokens, corpus.bounds, corpus.is_term)
    try:
        return Screening(repeats, *find_languages(corpus, Stretches.of_rows(repeats)))
    finally:
        if len(corpus.tokens) > _LARGE:
            forget_identifier()


def typed_reasons(typed: str | Iterable[str] | None) -> tuple[str, ...] | None:
    """From a list, or from text such as “repeats,languages” or “none”."""
    if typed is None:
        return None
    listed = typed.replace(",", " ").split() if isinstance(typed, str) else typed
    return tuple(name for one in listed if (name := one.strip().lower()) != "none")
