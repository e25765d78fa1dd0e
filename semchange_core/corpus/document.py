"""What readers hand to the store."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Date:
    """A range of years, both ends included. Years BC are negative: 44 BC is -44."""

    first_year: int
    last_year: int
    month: int | None = None
    day: int | None = None


@dataclass(frozen=True, slots=True)
class Document:
    """One text. It has a date, a named period, or both."""

    text: str
    date: Date | None = None
    period: str | None = None
    author: str | None = None
    title: str | None = None
    # Every column of the source but the text, under its own name and as it was written.
    metadata: dict[str, str] = field(default_factory=dict)
    where: str = field(default="", compare=False)  # its file and row, as the user would find it
