"""What a change measure is asked: which texts, by which method, and which rows to show."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, fields, replace
from typing import Any

from semchange_core.corpus.selection import Selection
from semchange_core.errors import SettingError

Words = tuple[str, ...]  # spelled as the study spells them


@dataclass(frozen=True)
class Options:
    """What every method takes. A family of methods that takes more has a subclass."""

    method: str = "context"
    min_count: int | None = None  # uses needed on each side; None is the method's own default

    def __post_init__(self) -> None:
        if self.min_count is not None and self.min_count < 1:
            raise SettingError(f"The minimum count must be 1 or more, not {self.min_count}.")


@dataclass(frozen=True)
class Rows:
    """Which rows of a ranking to show. None of these changes a score or a rank."""

    words: Words | None = None
    hide_flagged: bool = False
    include_failing: bool = False
    containing: str = ""
    kind: str | None = None  # a further list, such as "new", in place of the ranking


@dataclass(frozen=True)
class Question:
    """The address, the command's options and the library's arguments are spellings of this."""

    selection: Selection = field(default_factory=Selection)
    options: Options = field(default_factory=Options)
    rows: Rows = field(default_factory=Rows)

    @property
    def method(self) -> str:
        return self.options.method

    def showing(self, **rows: Any) -> Question:
        return replace(self, rows=replace(self.rows, **rows))

    def about(self, word: str) -> Question:
        """For one word's row, so that a method that works word by word need not rank them all."""
        return self if word in (self.rows.words or ()) else self.showing(words=(word,))

    def arguments(self) -> dict[str, Any]:
        """Those of `Study.question` that give this question, without the defaults."""
        found: dict[str, Any] = {"method": self.method}
        if self.selection.pair:
            found["first"], found["last"] = self.selection.pair
        if self.selection.where:
            found["where"] = self.selection.where
        if self.selection.between:
            found["between"] = self.selection.between
        for part in (self.options, self.rows):
            chosen = (one.name for one in fields(part) if getattr(part, one.name) != one.default)
            found |= {name: getattr(part, name) for name in chosen}
        return found

    @property
    def slug(self) -> str:
        """For the names of files, so that a saved table says which question it answers."""
        parts = [self.method, *(self.selection.pair or ()), *map("-".join, self.selection.where)]
        parts.append(" versus ".join(self.selection.groups))
        for name, value in self.arguments().items():
            if name not in ("method", "first", "last", "where", "between", "model"):
                parts += [name] if isinstance(value, bool | tuple) else [name, str(value)]
        return re.sub(r"[\W_]+", "-", " ".join(parts).replace("%", "pc")).strip("-")[:120]
