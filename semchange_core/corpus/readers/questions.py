"""A guess that could be wrong is a question for the user."""

from dataclasses import dataclass

from semchange_core.errors import InputError


@dataclass(frozen=True)
class Question:
    option: str  # the field of ReadOptions that answers it
    asks: str
    choices: tuple[str, ...]
    guess: str | None = None  # what is read until then; with None, nothing is
    part: str | None = None  # the one table that it concerns, where a source has several

    def __str__(self) -> str:
        others = " or ".join(f"“{choice}”" for choice in self.choices if choice != self.guess)
        if self.guess is None:
            return f"{self.asks} Set --{self.option} to {others}."
        taken = (
            "No" if self.guess == "none" else "Yes" if "none" in self.choices else f"“{self.guess}”"
        )
        return f"{self.asks} {taken} was assumed. Otherwise set --{self.option} to {others}."


class UnclearError(InputError):
    """No guess is safe, so reading stops until the question is answered."""

    def __init__(self, question: Question) -> None:
        super().__init__(question)
        self.question = question
