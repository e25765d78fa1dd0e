"""A report's sections, each as a stream of HTML."""

from collections.abc import Iterator

from semchange_core.change import flags, wording
from semchange_core.change.contract import Comparison, Ranking
from semchange_core.change.evidence.word import WordEvidence
from semchange_core.dating.evaluation.result import Evaluation, gap, score_table
from semchange_core.errors import WordError
from semchange_core.figures import change as change_figures
from semchange_core.figures import dating as dating_figures
from semchange_core.figures.corpus import period_figure
from semchange_core.figures.passages import marked_passages
from semchange_core.figures.tables import ranking_headings
from semchange_core.figures.vectors import shift_figure
from semchange_core.report.markup import chart, table, text
from semchange_core.study import change, summary
from semchange_core.study.folder import StudyFolder
from semchange_core.study.notes import Note
from semchange_core.study.vectors.word import WordVectors
from semchange_core.study.word import evidence

_SIZES = {name: name.capitalize() for name in ("period", "texts", "authors", "words")}
_SCORES = {
    "split": "Held out",
    **{name: name.capitalize() for name in ("accuracy", "precision", "recall")},
    "f1": "Macro-F1",
    "ece": "Calibration error",
    "majority_accuracy": "Accuracy of the largest period",
}


def corpus(folder: StudyFolder) -> Iterator[str]:
    sizes, skipped = summary.period_table(folder), len(summary.skipped(folder))
    yield text("The corpus", "h2")
    yield text(" ".join([*summary.reading_notes(folder), f"Rows or files skipped: {skipped:,}."]))
    yield table(sizes, _SIZES) + chart(period_figure(sizes))
    yield text("Corpus health", "h3")
    findings = change.health(folder)
    yield from (text(f"{one.title}. {one.detail} {one.effect}") for one in findings)
    if not findings:
        yield text(
            "The checks found no uneven periods, dominant author, repeats or noisy spelling."
        )


def ranked(ranking: Ranking, top: int) -> Iterator[str]:
    rows = ranking.top(top)
    yield text("Which words changed", "h2")
    yield text(wording.headline(ranking))
    yield text(" ".join([ranking.summary, *ranking.notes]), style="note")
    if len(rows):
        yield chart(change_figures.ranking_figure(rows[:25], ranking.typical))
        yield table(rows.assign(rank=range(1, len(rows) + 1)), ranking_headings(rows))
    if "flags" in rows:
        explained = (wording.SCORE, wording.Q, flags.EXPLAINED, wording.CAUTION)
        yield text(" ".join(explained), style="note")
    for kind, listed in ranking.lists.items():
        first = f" The first: {', '.join(listed['word'][:20])}." if len(listed) else ""
        yield text(wording.listed(kind, len(listed)) + first)


def word(
    folder: StudyFolder, typed: str, asked: Comparison, note: Note, vectors: bool
) -> Iterator[str]:
    yield text("★ " * note.starred + typed, "h3") + text(note.text, style="own")
    try:
        if folder.has_texts:
            yield from _uses(evidence(folder, typed, asked))
        if vectors:
            yield from _neighbours(WordVectors.of(folder, typed, asked.protocol))
    except WordError as error:
        yield text(str(error), style="note")


def _uses(found: WordEvidence) -> Iterator[str]:
    yield text(f"{found.verdict} {found.caution}")
    if found.row and len(found.periods) > 2:
        yield chart(change_figures.course_figure(found.word, found.course, found.onset))
        yield text(wording.COURSE, style="note")
    for change_of_company, rows in found.company.groupby("change", sort=False):
        yield text(f"Company {change_of_company}: {', '.join(rows['word'])}.")
    if len(found.senses) > 1:
        yield chart(change_figures.senses_figure(found.word, found.senses, found.sense_shares))
    for use, rows in found.passages.groupby("use", sort=False):
        yield text(wording.heading(use, found.row, found.periods), "h4") + marked_passages(rows[:3])


def _neighbours(moved: WordVectors) -> Iterator[str]:
    if len(moved.periods) > 1:
        yield text(moved.summary)
        yield chart(shift_figure(moved.word, moved.shifts, moved.periods[0], moved.periods[-1]))


def dating(scores: list[Evaluation]) -> Iterator[str]:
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
