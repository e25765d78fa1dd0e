"""The headings under which pages and reports show the columns of results, in order."""

import pandas as pd

_COUNTS = {"count_from": "Uses before", "count_to": "Uses after"}
RANKING = {
    "rank": "Rank",
    "word": "Word",
    "score": "Score",
    "low": "At least",
    "high": "At most",
    "q": "q",
    "onset": "Onset",
    "shape": "Shape",
    "flags": "Flags",
    **_COUNTS,
    "context_score": "Context score",
    "encoder_score": "Encoder score",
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
}


def ranking_headings(rows: pd.DataFrame) -> dict[str, str]:
    if "onset" not in rows:
        return BY_VECTORS
    # Of two periods, the onset is always the second, and there is no shape.
    idle = () if (rows["shape"] != "").any() else ("onset", "shape")
    return {name: heading for name, heading in RANKING.items() if name not in idle}
