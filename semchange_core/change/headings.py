"""The headings under which the columns of a ranking are shown, in order."""

import pandas as pd

_COUNTS = {"count_from": "Uses before", "count_to": "Uses after"}
RANKING = {
    "rank": "Rank",
    "word": "Word",
    "score": "Score",
    "low": "At least",
    "high": "At most",
    "finding": "Finding",
    "p": "p",
    "q": "q",
    "q_listed": "q among the listed",
    "onset": "Onset",
    "shape": "Shape",
    "flags": "Flags",
    **_COUNTS,
    "context_score": "Context score",
}
BY_VECTORS = RANKING | {
    "score": "Distance moved",
    "count_from": "Uses in the first period",
    "count_to": "Uses in the last period",
}
LISTS = {
    "word": "Word",
    "period": "From the period",
    **_COUNTS,
    "rate_from": "Per million before",
    "rate_to": "Per million after",
    "sources": "Sources that use it",
    "flags": "Flags",
    "first_use": "First use",
    "first_passage": "First passage",
    "passage": "A later passage",
}


def headings_for(rows: pd.DataFrame, is_list: bool, groups: tuple[str, ...]) -> dict[str, str]:
    """Those of the columns that hold something."""
    headings = LISTS if is_list else RANKING if "onset" in rows else BY_VECTORS
    if groups:
        headings = RANKING | {n: f"Uses in {g}" for n, g in zip(_COUNTS, groups, strict=True)}
    # Of two periods, the onset is always the second, and there is no shape.
    idle = ("onset", "shape") if "shape" in rows and (rows["shape"] == "").all() else ()
    filled = [name for name in rows if name not in idle and rows[name].notna().any()]
    return {name: heading for name, heading in headings.items() if name in filled}
