"""The table of change measures, and the one way to ask any of them for a ranking."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from semchange_core.change.contract import Comparison, Ranking
from semchange_core.corpus.store import find_period
from semchange_core.errors import SettingError, unknown_choice
from semchange_core.study import change, encoder
from semchange_core.study.folder import StudyFolder
from semchange_core.study.vectors import ranking as vectors

Filters = Mapping[str, str] | Iterable[tuple[str, str]]
_ALIGNING = ("k", "protocol", "dictionary", "as_published", "anchors", "not_anchors")


@dataclass(frozen=True)
class Method:
    rank: Callable[[StudyFolder, Comparison], Ranking]
    label: str
    options: tuple[str, ...] = _ALIGNING  # what it heeds, of the options that only some methods do
    needs_texts: bool = False


METHODS = {
    "context": Method(change.rank_by_context, "Context", (), needs_texts=True),
    "procrustes": Method(vectors.rank_by_displacement, "Procrustes"),
    "anchors": Method(vectors.rank_by_displacement, "Anchors"),
    "diachronic-anchors": Method(vectors.rank_by_displacement, "Diachronic anchors"),
    "continuous": Method(vectors.rank_by_displacement, "Continuous", needs_texts=True),
    "encoder": Method(encoder.rank_by_encoder, "Encoder", ("model",), needs_texts=True),
}


def default_method(folder: StudyFolder) -> str:
    return "context" if folder.has_texts else "diachronic-anchors"


def between(
    folder: StudyFolder, first: str | None, last: str | None, min_count: int | None, where: Filters
) -> Comparison:
    """Which texts to compare. One period alone is compared with the first or the last."""
    if min_count is not None and min_count < 1:
        raise SettingError(f"The minimum count must be 1 or more, not {min_count}.")
    pairs = where.items() if isinstance(where, Mapping) else where
    scope = Comparison(
        min_count=min_count, where=tuple((name, str(value)) for name, value in pairs)
    )
    if first is None and last is None:
        return scope
    periods = folder.periods
    earlier = 0 if first is None else find_period(periods, str(first))
    later = len(periods) - 1 if last is None else find_period(periods, str(last))
    if earlier >= later:
        raise SettingError(
            f"A comparison goes from an earlier period to a later one, but {periods[earlier]} "
            f"is not before {periods[later]}. Choose two periods in time order."
        )
    return replace(scope, first=earlier, last=later)


def rank(folder: StudyFolder, comparison: Comparison) -> Ranking:
    if comparison.method not in METHODS:
        raise unknown_choice("method", comparison.method, METHODS)
    method = METHODS[comparison.method]
    for option in {*_ALIGNING, "model"}.difference(method.options):
        if getattr(comparison, option) != getattr(Comparison, option):
            heeding = ", ".join(name for name, other in METHODS.items() if option in other.options)
            raise SettingError(
                f"The method {comparison.method} has no use for --{option.replace('_', '-')}. "
                f"Leave that out, or choose a method that has: {heeding}."
            )
    if comparison.method == "continuous":
        comparison = replace(comparison, protocol="continuous")
    ranking = replace(method.rank(folder, comparison), asked=comparison)
    return ranking if comparison.words is None else _only(ranking, comparison.words)


def _only(ranking: Ranking, words: tuple[str, ...]) -> Ranking:
    table = ranking.table[ranking.table["word"].isin(words)]
    scored = set(table["word"])
    notes = list(ranking.notes)
    if missing := [word for word in words if word not in scored]:
        notes.append(
            f"{len(missing)} of the listed words have no score, because they are absent or too "
            f"rare on one side (a lower minimum count may help): "
            f"{', '.join(missing[:100])}{', …' * (len(missing) > 100)}."
        )
    return replace(ranking, table=table, notes=notes)
