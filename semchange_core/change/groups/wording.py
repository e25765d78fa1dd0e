"""A comparison of groups in plain sentences. A group is no time, so nothing here "changed"."""

from typing import Any

from semchange_core.change import wording
from semchange_core.change.ranking import ALIKE, LEAD, UNKNOWN, UNTESTED, Ranking
from semchange_core.change.units import MIN_UNITS


def course(groups: tuple[str, ...]) -> str:
    return (
        f"How far apart the uses of {' and '.join(groups)} lie in each period, with a 95% band: "
        "0 is no difference. A period in which one group does not use the word is empty."
    )


def verdict(row: Any, ranking: Ranking | None, groups: tuple[str, ...], since: str) -> str:
    word, both, figures = f"“{row.word}”", " and ".join(groups), wording.figures(row, ranking)
    if row.finding == UNTESTED:
        return (
            f"Whether {both} use {word} differently is untested: with fewer than {MIN_UNITS} "
            f"authors or texts in a group, its habits cannot be told from a writer's. {figures}"
        )
    if row.finding == ALIKE:
        return f"{both} use {word} alike, and any difference that was missed is small. {figures}"
    if row.finding == UNKNOWN:
        said = f"There is too little evidence to tell whether {both} use {word} differently."
        return f"{said} {figures}"
    if row.finding == LEAD:
        return f"{word} is a lead: {both} may use it differently. {figures} {wording.AS_LEAD}"
    return f"{both} use {word} differently at the same date{since}. {figures}{wording.alone(row)}"


def since(used: list[str], span: list[str] | None) -> str:
    """`used` are the periods in which both groups use the word."""
    if len(used) < 2:
        return f", in {used[0]}" if used else ""
    if span is None:
        return f", with no clear start between {used[0]} and {used[-1]}"
    return f", mainly up to {span[1]}" if span[0] == used[0] else f", mainly since {span[0]}"


def unscored(word: str, groups: tuple[str, ...], uses: list[int], min_count: int, unit: str) -> str:
    return (
        f"“{word}” has no score. {groups[0]} has {uses[0]:,} uses and {groups[1]} {uses[1]:,}, and "
        f"a score needs {min_count} outside compounds, in at least two {unit}s, from each group in "
        "the periods in which both use it. Lower the minimum count, or use wider periods."
    )
