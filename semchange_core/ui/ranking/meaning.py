"""The chart that sets meaning against company. A click opens a word."""

from semchange_core.change.ranking import Ranking
from semchange_core.figures.meaning import has_both_scores, meaning_and_company, meaning_figure
from semchange_core.ui.shared import show
from semchange_core.ui.shared.controls import open_word

_HOW_TO_READ = (
    "High up, the model reads a new sense. Low and to the right, the word keeps new company in "
    "its old sense, or has a technical sense that the model misses. Colour marks the top tenth by "
    "each measure; a change of meaning must also pass the test. Click a point to open its word."
)


def against_company(ranking: Ranking) -> None:
    """Draws nothing for a ranking by another method."""
    if not has_both_scores(ranking):
        return
    points = meaning_and_company(ranking)
    row = show.clicked_point(meaning_figure(points), points, "meaning-and-company")
    show.sentence(_HOW_TO_READ, "note")
    if row is not None:
        open_word(row["word"])
