"""A report's part on one term's senses."""

from collections.abc import Iterator

from semchange_core.change.senses import wording
from semchange_core.change.senses.senses import Senses
from semchange_core.figures.passages import marked_passages
from semchange_core.figures.senses import shares_figure
from semchange_core.report.markup import chart, folded, table, text
from semchange_core.study.tables import to_csv

_SHARES = {
    **{name: name.capitalize() for name in ("period", "sense", "share", "low", "high")},
    "n": "Uses read",
    "unclear": "Unclear",
    "checked": "Random labels",
}


def section(found: Senses) -> Iterator[str]:
    if len(found.names) > 1:
        yield text("Senses", "h4") + text(found.verdict)
        yield chart(shares_figure(found.word, found.shares))
        yield text(wording.intervals(found.shares), style="note")
        yield folded("The shares as a table", table(found.shares, _SHARES))
        for first in found.first_uses.itertuples():
            yield text(f"First clear use found of “{first.Index}”", style="note")
            yield marked_passages(found.first_uses.loc[[first.Index]])
    if found.work:
        yield text(
            "These senses were edited by hand. The study's folder keeps the edits and labels; a "
            "study built anew from the source has neither.",
            style="note",
        )
    if len(labels := found.labels):
        listed = text(to_csv(labels[["id", "sense", "chosen"]]), "pre")
        yield folded(f"The labels as CSV ({len(labels):,})", listed)
