"""Change of meaning against change of company."""

import pandas as pd
import plotly.graph_objects as go

from semchange_core.change.ranking import SIGNIFICANT, Ranking
from semchange_core.figures.theme import LABELLED_WIDTH, LATER, MAIN, NEUTRAL, literals, new_figure

_FEW = 30  # so few words have no top tenth to speak of
_NAMED = 14  # of each kind
NEW_SENSE, NEW_TOPIC, NEITHER = "Meaning changed", "Mostly company changed", "Other words"
_COLOURS = {NEITHER: NEUTRAL, NEW_TOPIC: MAIN, NEW_SENSE: LATER}


def has_both_scores(ranking: Ranking) -> bool:
    return "context_score" in ranking.table and len(ranking.table) > 1 and not ranking.groups


def meaning_and_company(ranking: Ranking) -> pd.DataFrame:
    """Each shown word's two scores, and which of them is in the top tenth of every word's."""
    shown, every = ranking.table, ranking.scores
    high = every[["score", "context_score"]].quantile(0.9) * (len(every) > _FEW)
    passed = shown["q"] < SIGNIFICANT
    kind = pd.Series(NEITHER, shown.index)
    kind[(shown["context_score"] >= high["context_score"]) & (len(every) > _FEW)] = NEW_TOPIC
    kind[passed & (shown["score"] >= high["score"])] = NEW_SENSE
    return shown[["word", "score", "q", "context_score"]].assign(kind=kind)


def meaning_figure(points: pd.DataFrame) -> go.Figure:
    figure = new_figure(
        "A new sense, or an old sense in a new topic?",
        "Change of company (the score by Context)",
        "Change of meaning",
        height=560,
        min_width=LABELLED_WIDTH,
    )
    named = _named(points)
    for kind, colour in _COLOURS.items():
        rows = points[points["kind"] == kind]
        figure.add_scatter(
            x=rows["context_score"],
            y=rows["score"],
            name=kind,
            mode="markers+text",
            text=literals(rows["word"].where(rows.index.isin(named), "")),
            textposition="top center",
            hovertext=literals(rows["word"]),
            hovertemplate="%{hovertext}: meaning %{y:.2f}, company %{x:.2f}<extra></extra>",
            customdata=[[row] for row in rows.index],
            marker={"color": colour, "size": 5 if kind == NEITHER else 8, "opacity": 0.7},
            cliponaxis=False,
        )
    return figure


def _named(points: pd.DataFrame) -> list[int]:
    """The words that stand out most, as far as their names do not cover each other."""
    places = points[["context_score", "score"]]
    places = places / (places.max() - places.min()).clip(1e-9)
    leading = [
        *points[points["kind"] == NEW_SENSE].nlargest(_NAMED, "score").index,
        *points[points["kind"] == NEW_TOPIC].nlargest(_NAMED, "context_score").index,
        *points.index[: _FEW * (len(points) <= _FEW)],
    ]
    named: list[int] = []
    for row in leading:
        gaps = (places.loc[named] - places.loc[row]).abs()
        if not ((gaps["context_score"] < 0.08) & (gaps["score"] < 0.04)).any():
            named.append(row)
    return named
