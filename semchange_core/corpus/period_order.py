"""The order in time of periods that have names."""

import re

import numpy as np
from numpy.typing import NDArray

from semchange_core.corpus.dates import parse_date
from semchange_core.corpus.dates.words import ROMAN
from semchange_core.errors import SettingError, unknown_choice

_TIME_WORDS = {
    word: rank
    for rank, words in enumerate(
        (
            "ancient archaic",
            "old older early earlier before pre first past",
            "middle mid during second medieval",
            "new newer late later after post third last modern recent present",
        )
    )
    for word in words.split()
}


def check_order(order: tuple[str, ...], found: list[str]) -> None:
    for name in order:
        if name not in found:
            raise unknown_choice("period", name, found)
    if sorted(order) != sorted(found):
        raise SettingError(f"The order must name each period once: {', '.join(found)}.")


def in_time_order(years: dict[str, NDArray[np.float64]]) -> tuple[list[str], str]:
    names = sorted(years, key=natural_order)
    if all(len(dates) for dates in years.values()):
        return sorted(names, key=lambda name: np.median(years[name])), "ordered by their dates"
    spelled = {name: date for name in names if (date := parse_date(name))}
    if len(spelled) == len(names):
        times = {n: (d.first_year + d.last_year, d.month or 0) for n, d in spelled.items()}
        return sorted(names, key=times.__getitem__), "ordered by the numbers in their names"
    return names, f"ordered by name ({', '.join(names)}); if time runs otherwise, give their order"


def natural_order(name: str) -> list[tuple[int, int, str]]:
    """2 before 10, IV before IX, early before late."""
    key = []
    for part in re.findall(r"\d{1,18}|[^\W\d_]+", name.casefold()):
        number = int(part) if part.isdecimal() else ROMAN.get(part, _TIME_WORDS.get(part))
        key.append((1, 0, part) if number is None else (0, number, ""))
    return key
