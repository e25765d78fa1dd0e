"""A report's sections, each as a stream of HTML."""

from collections.abc import Iterator

from semchange_core.change import flags, wording
from semchange_core.change.evidence.word import WordEvidence
from semchange_core.change.ranking import Ranking
from semchange_core.corpus.health import Finding
from semchange_core.corpus.selection import ALL
from semchange_core.dating.evaluation.result import Evaluation, gap, score_table
from semchange_core.figures import change as change_figures
from semchange_core.figures import dating as dating_figures
from semchange_core.figures.corpus import period_figure
from semchange_core.figures.highlights import findings_html, timeline_html
from semchange_core.figures.meaning import has_both_scores, meaning_and_company, meaning_figure
from semchange_core.figures.passages import marked_passages
from semchange_core.figures.vectors import shift_figure
from semchange_core.report import senses
from semchange_core.report.markup import chart, table, text
from semchange_core.study.cautions import NONE_FOUND, in_brief
from semchange_core.study.notes import Note
from semchange_core.study.study import Study
from semchange_core.study.vectors.word import WordVectors
from semchange_core.study.word import Findings

_SIZES = {name: name.capitalize() for name in ("period", "texts", "authors")} | {
    "words": "Words read"
}
_SCORES = {
    "split": "Held out",
    **{name: name.capitalize() for name in ("accuracy", "precision", "recall")},
    "f1": "Macro-F1",
    "ece": "Calibration error",
    "majority_accuracy": "Accuracy of the largest period",
}


def corpus(study: Study, ranking: Ranking, findings: list[Finding]) -> Iterator[str]:
    contents, selection = study.contents, ranking.question.selection
    sizes, skipped = contents.sizes(selection), len(contents.skipped())
    yield text("The corpus", "h2")
    yield text(" ".join([*contents.reading_notes(), f"Rows or files skipped: {skipped:,}."]))
    yield text(f"This report is on {contents.describe(selection)}.")
    yield table(sizes, _SIZES) + chart(period_figure(sizes))
    yield text("Corpus health" + ", of all texts" * (selection != ALL), "h3")
    yield from (text(f"{one.title}. {one.detail} {one.effect}") for one in findings)
    yield text(NONE_FOUND * (not findings))


def ranked(study: Study, ranking: Ranking, top: int, findings: list[Finding]) -> Iterator[str]:
    rows = ranking.shown[:top]
    yield text(wording.title(ranking) if ranking.groups else "Which words changed", "h2")
    yield text(wording.headline(ranking)) + text(in_brief(findings))
    yield text(ranking.description, style="note")
    if kind := ranking.question.rows.kind:
        yield text(wording.listed(kind, len(ranking.listed(kind))))
    else:
        yield from _highlights(study, ranking)
    if len(rows) and not kind:
        yield chart(change_figures.ranking_figure(ranking, 25))
        if has_both_scores(ranking):
            yield chart(meaning_figure(meaning_and_company(ranking)))
    if len(rows):
        yield table(rows, ranking.headings)
    if len(ranking.rows) > top:
        yield text(f"These are the first {top:,} of {len(ranking.rows):,} rows.", style="note")
    if "flags" in rows:
        explained = (
            wording.explained(ranking),
            wording.Q,
            wording.P,
            wording.FINDINGS,
            flags.EXPLAINED,
            wording.misleading(ranking),
        )
        yield text(" ".join(explained), style="note")
    for kind, listed in ranking.lists.items():
        plain = ranking.unflagged().listed(kind)["word"]
        first = f" Of the {len(plain):,} without a flag, the first: {', '.join(plain[:20])}."
        yield text(wording.LISTS[kind], "h3")
        yield text(wording.listed(kind, len(listed)) + first * bool(len(plain)))


def _highlights(study: Study, ranking: Ranking) -> Iterator[str]:
    found, periods = study.highlights(ranking), ranking.question.selection.pair or study.periods
    yield findings_html(found.words, periods, groups=ranking.groups)
    if len(found.flagged):
        yield text("Flagged: read these with care", "h3")
        yield findings_html(found.flagged, periods, groups=ranking.groups)
    if len(found.timeline):
        yield text("Which words turned when", "h3") + timeline_html(found.timeline)
    yield text("The whole ranking", "h3")


def word(typed: str, note: Note, found: Findings | str, summary: str) -> Iterator[str]:
    """`found` is a sentence where there are no findings. `summary` is said once, above."""
    yield text("★ " * note.starred + typed, "h3") + text(note.text, style="own")
    if isinstance(found, str):
        yield text(found, style="note")
        return
    yield from (text(line.removesuffix(summary).strip()) for line in found.account)
    if found.uses:
        yield from _uses(found.uses)
    if found.vectors:
        yield from _neighbours(found.vectors)
    yield from (text(line, style="note") for line in found.notes)


def _uses(found: WordEvidence) -> Iterator[str]:
    if found.row and len(found.periods) > 2:
        yield chart(
            change_figures.course_figure(found.word, found.course, found.onset, found.groups)
        )
        yield text(found.course_note, style="note")
    for heading, rows in found.passages_by_use().items():
        yield text(heading, "h4") + marked_passages(rows[:3])
    yield from senses.section(found.by_sense)


def _neighbours(moved: WordVectors) -> Iterator[str]:
    if len(moved.periods) > 1:
        yield text(moved.summary)
        yield chart(shift_figure(moved.word, moved.shifts, moved.periods[0], moved.periods[-1]))


def dating(scores: list[Evaluation]) -> Iterator[str]:
    yield text("The dater learns from all of the study's texts.", style="note")
    yield text(scores[0].verdict)
    if len(scores) > 1:
        yield text(gap(*scores))
    yield table(score_table(scores), _SCORES)
    yield text(
        "Macro-F1 averages precision and recall over the periods; 1 is perfect. Calibration error "
        "is the mean gap between the model's confidence and how often it is right.",
        style="note",
    )
    yield chart(dating_figures.confusion(scores[0]))
