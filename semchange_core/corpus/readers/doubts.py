"""A guess that could be wrong is a question for the user."""

from dataclasses import dataclass

from semchange_core.errors import InputError

DAY_FIRST, MONTH_FIRST = "day first", "month first"
_SETTINGS = {"divide": "the dividing line", "day_first": "the order", "sheet": "the sheet"}


@dataclass(frozen=True)
class Doubt:
    option: str  # the field of ReadOptions that answers it
    asks: str
    choices: tuple[str, ...]
    guess: str | None = None  # what is read until it is answered
    part: str | None = None  # the one table that it concerns, where a source has several

    def __str__(self) -> str:
        setting = _SETTINGS.get(self.option, f"the {self.option} column")
        others = " or ".join(f"“{choice}”" for choice in self.choices if choice != self.guess)
        if self.guess is None:
            return f"{self.asks} Choose {others} as {setting}."
        return f"{self.asks} {self.label(self.guess)} was assumed; or choose {others} as {setting}."

    def label(self, choice: str) -> str:
        if "none" in self.choices:
            return "No" if choice == "none" else "Yes"
        return f"“{choice}”"

    @property
    def flag(self) -> str:
        """How the command gives the first answer other than the guess."""
        choice = next(choice for choice in self.choices if choice != self.guess)
        if self.option == "day_first":
            return "--day-first or --month-first"
        if self.part:
            return f'--part "{self.part}:{self.option}={choice}"'
        return f'--{self.option} "{choice}"'


class UnclearError(InputError):
    """No guess is safe, so reading stops until the question is answered."""

    def __init__(self, doubt: Doubt) -> None:
        super().__init__(str(doubt), doubt.flag)
        self.doubt = doubt
