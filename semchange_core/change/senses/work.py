"""What the user has decided about one term's senses. Uses are named by their lasting ids."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from typing import Any

from semchange_core.errors import SettingError, unknown_choice

CANNOT_TELL = "?"
# How a use came to be labelled: dealt at random, picked by the user, listed in a file that does not
# say, or labelled before its sense was split, so that it no longer says which part it means.
DEALT, PICKED, LISTED, OUTDATED = CHOSEN = ("dealt", "picked", "listed", "outdated")
MAX_SENSES, MAX_NAME = 30, 80


@dataclass
class Group:
    """The model's examples of a sense. A merged sense has several groups."""

    sense: str
    uses: list[str]
    named: bool = False  # by the user


@dataclass
class Label:
    sense: str
    chosen: str


@dataclass
class Work:
    groups: list[Group] = field(default_factory=list)
    labels: dict[str, Label] = field(default_factory=dict)

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Work:
        labels = {use: Label(**label) for use, label in stored["labels"].items()}
        return cls([Group(**group) for group in stored["groups"]], labels)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @property
    def names(self) -> list[str]:
        labelled = (label.sense for label in self.labels.values() if label.chosen != OUTDATED)
        names = dict.fromkeys([*(group.sense for group in self.groups), *labelled])
        return [name for name in names if name != CANNOT_TELL]

    def label(self, use: str, sense: str, chosen: str) -> None:
        """A dealt use stays one when its label is corrected."""
        dealt = use in self.labels and self.labels[use].chosen == DEALT and chosen != OUTDATED
        self.labels[use] = Label(sense, DEALT if dealt else chosen)

    def rename(self, sense: str, name: str) -> None:
        """To another sense's name, this merges the two."""
        old = known(sense, self.names)
        new = spelled(name, [other for other in self.names if other != old])
        if new == CANNOT_TELL:
            raise SettingError(f"“{name}” marks a use that cannot be told. Type another name.")
        for group in self.groups:
            if group.sense in (old, new):
                group.sense, group.named = new, True
        for label in self.labels.values():
            label.sense = new if label.sense == old else label.sense

    def split(self, sense: str, parts: list[Group]) -> None:
        self.groups = [group for group in self.groups if group.sense != sense]
        for label in self.labels.values():
            label.chosen = OUTDATED if label.sense == sense else label.chosen
        for part in parts:
            self.groups.append(Group(unused(part.sense, self.names), part.uses))


def spelled(typed: str, names: list[str]) -> str:
    """The one of these names that differs only in case and spacing, or else a new name."""
    name = " ".join(str(typed).split())
    if not 0 < len(name) <= MAX_NAME:
        raise SettingError(f"A sense needs a name of 1 to {MAX_NAME} characters, not {len(name)}.")
    if name.casefold() in (CANNOT_TELL, "unclear", "cannot tell"):
        return CANNOT_TELL
    found = next((other for other in names if other.casefold() == name.casefold()), None)
    if not found and len(names) >= MAX_SENSES:
        raise SettingError(
            f"A term can have {MAX_SENSES} senses, and “{name}” would be one more. Merge some."
        )
    return found or name


def known(typed: str, names: list[str]) -> str:
    for name in names:
        if name.casefold() == " ".join(str(typed).split()).casefold():
            return name
    raise unknown_choice("sense", typed, (f"“{name}”" for name in names))


def unused(name: str, names: list[str]) -> str:
    name = name[:MAX_NAME] or "unnamed"
    numbered = (f"{name} ({number})" for number in range(2, len(names) + 3))
    return next(one for one in (name, *numbered) if one not in names)
