"""How each period's vectors are trained."""

from dataclasses import dataclass

from semchange_core.errors import SettingError

PROTOCOLS = ("independent", "continuous")
_LIMITS = {
    "dimensions": (2, 1000),
    "window": (1, 100),
    "epochs": (1, 1000),
    "min_count": (1, 10**9),
}


@dataclass(frozen=True)
class VectorSettings:
    """Skip-gram with negative sampling."""

    dimensions: int = 100
    window: int = 5
    epochs: int = 5
    min_count: int | None = None  # uses in a period for a vector there; None suits the corpus

    def __post_init__(self) -> None:
        for name, (low, high) in _LIMITS.items():
            value = getattr(self, name)
            if value is None and name == "min_count":
                continue
            if type(value) is not int or not low <= value <= high:
                raise SettingError(
                    f"The vectors' {name.replace('_', ' ')} must be a whole number from {low} to "
                    f"{high:,}, not {value}."
                )

    def threshold(self, period_words: float) -> int:
        """The minimum count, for periods of typically this many words."""
        # 5 up to a quarter of a million words, 10 at a million, 100 at a hundred million.
        return self.min_count or max(5, round(period_words**0.5 / 100))
