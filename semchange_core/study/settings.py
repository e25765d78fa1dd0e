"""Everything that the user decides when building a study."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from semchange_core.corpus.periods import PeriodRule
from semchange_core.corpus.readers import ReadOptions
from semchange_core.corpus.screening import REASONS
from semchange_core.corpus.tokeniser import Lexicon
from semchange_core.errors import SettingError, unknown_choice
from semchange_core.vectors.settings import VectorSettings


@dataclass(frozen=True)
class Settings:
    read: ReadOptions = field(default_factory=ReadOptions)
    periods: PeriodRule = field(default_factory=PeriodRule)
    lexicon: Lexicon = field(default_factory=Lexicon)
    vectors: VectorSettings = field(default_factory=VectorSettings)
    seed: int = 0
    keep: tuple[str, ...] = ()  # what is counted and not set aside: "repeats", "languages"

    def __post_init__(self) -> None:
        for reason in set(self.keep) - set(REASONS):
            raise unknown_choice("kind of text to keep", reason, REASONS)
        object.__setattr__(self, "keep", tuple(sorted(set(self.keep))))
        if not 0 <= self.seed < 2**31:
            raise SettingError(f"The seed must be from 0 to {2**31 - 1:,}, not {self.seed}.")

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Settings:
        """The inverse of `dataclasses.asdict`."""

        def part(name: str) -> dict[str, Any]:
            return {key: _frozen(value) for key, value in stored.get(name, {}).items()}

        return cls(
            ReadOptions(**part("read")),
            PeriodRule(**part("periods")),
            Lexicon(**part("lexicon")),
            VectorSettings(**part("vectors")),
            stored.get("seed", 0),
            tuple(stored.get("keep", ())),
        )


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
