"""The table of change measures, and the one way to ask any of them for a ranking."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from semchange_core.change.contract import Comparison, Ranking
from semchange_core.errors import SettingError, unknown_choice
from semchange_core.study import change, vectors
from semchange_core.study.folder import StudyFolder


@dataclass(frozen=True)
class Method:
    rank: Callable[[StudyFolder, Comparison], Ranking]
    label: str
    needs_texts: bool = False


METHODS = {
    "context": Method(change.rank_by_context, "Context (recommended)", needs_texts=True),
    "procrustes": Method(vectors.rank_by_displacement, "Procrustes"),
    "anchors": Method(vectors.rank_by_displacement, "Anchors"),
    "diachronic-anchors": Method(vectors.rank_by_displacement, "Diachronic anchors"),
    "continuous": Method(vectors.rank_by_displacement, "Continuous", needs_texts=True),
}
PROTOCOLS = ("independent", "continuous")


def default_method(folder: StudyFolder) -> str:
    return "context" if folder.has_texts else "diachronic-anchors"


def rank(folder: StudyFolder, comparison: Comparison) -> Ranking:
    if comparison.method not in METHODS:
        raise unknown_choice("method", comparison.method, METHODS)
    if comparison.protocol not in PROTOCOLS:
        raise unknown_choice("protocol", comparison.protocol, PROTOCOLS)
    if comparison.min_count is not None and comparison.min_count < 1:
        raise SettingError(f"The minimum count must be 1 or more, not {comparison.min_count}.")
    first, last = comparison.first, comparison.last
    if first is not None and last is not None and first >= last:
        raise SettingError(
            f"A comparison goes from an earlier period to a later one, but {folder.periods[first]} "
            f"is not before {folder.periods[last]}. Choose two periods in time order."
        )
    if comparison.method == "continuous":
        comparison = replace(comparison, protocol="continuous")
    ranking = METHODS[comparison.method].rank(folder, comparison)
    return ranking if comparison.words is None else _only(ranking, comparison.words)


def _only(ranking: Ranking, words: tuple[str, ...]) -> Ranking:
    table = ranking.table[ranking.table["word"].isin(words)]
    scored = set(table["word"])
    notes = list(ranking.notes)
    if missing := [word for word in words if word not in scored]:
        notes.append(
            f"{len(missing)} of the listed words have no score, because they are absent or too "
            f"rare on one side (a lower minimum count may help): {', '.join(missing)}."
        )
    return replace(ranking, table=table, notes=notes)
