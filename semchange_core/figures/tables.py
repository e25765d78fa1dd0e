"""The headings under which pages and reports show the columns of results, in order."""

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
LISTS = {
    "word": "Word",
    "period": "From the period",
    **_COUNTS,
    "rate_from": "Per million before",
    "rate_to": "Per million after",
    "sources": "Sources that use it",
}
