"""A study's findings as one HTML file that opens offline."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from semchange_core.change.question import Question
from semchange_core.change.ranking import Ranking
from semchange_core.errors import SettingError, TooLittleTextError, WordError
from semchange_core.report import commands, sections
from semchange_core.report.markup import GENERATOR, document, folded, text
from semchange_core.report.references import references
from semchange_core.storage.files import write_text
from semchange_core.storage.queue import NotReadyError
from semchange_core.study.cautions import cautions
from semchange_core.study.notes import Note
from semchange_core.study.study import Study
from semchange_core.study.word import Findings

TOP, WORDS = 50, 5


def write_report(
    study: Study,
    out: str | Path,
    ranking: Ranking | None = None,
    *,
    words: Sequence[str] = (),
    top: int = TOP,
    overwrite: bool = False,
) -> Path:
    """Report on one of the study's rankings, these words, and those with a star or a note."""
    path = Path(out).expanduser()
    if path.is_dir():
        raise SettingError(f"“{path}” is a folder. Name a file, such as report.html.")
    if path.exists() and not overwrite:
        with path.open("rb") as existing:
            if GENERATOR.encode() not in existing.read(200):
                raise SettingError(
                    f"“{path}” exists and is not a report. Choose another name, or overwrite it.",
                    "--overwrite",
                )
    write_text(path, report_html(study, ranking or study.rank(), words, top))
    return path


def report_html(study: Study, ranking: Ranking, words: Sequence[str] = (), top: int = TOP) -> str:
    body = "\n".join(_body(study.waiting(), ranking, words, top))
    return document(f"Semantic change in {study.name}", body)


def _body(study: Study, ranking: Ranking, typed: Sequence[str], top: int) -> Iterator[str]:
    notes = study.notes.read()
    found: dict[str, Findings | str] = {}
    for term in (*([*typed, *notes] or _leading(study, ranking)), *study.edited_senses):
        one = found.get(term) or _findings(study, term, ranking.question)
        # A note stays under the spelling that it was written for.
        found[term if term in notes or isinstance(one, str) else one.word] = one
    words = list(found)

    warned = cautions(study) if study.has_texts else []
    yield from sections.ranked(study, ranking, top, warned)
    yield text("Word by word", "h2") * bool(words)
    for word in words:
        yield from sections.word(word, notes.get(word, Note()), found[word], ranking.summary)
    split = None
    if study.has_texts:
        yield from sections.corpus(study, ranking, warned)
        yield text("Dating a text", "h2")
        try:
            scores = study.dating.scores()
            split = scores[0].split
            yield from sections.dating(scores)
        except TooLittleTextError as error:
            yield text(str(error))
        except NotReadyError:
            yield text("The dater had not been trained when this report was made.")
    vectors = any(isinstance(one, Findings) and one.vectors for one in found.values())
    paragraph = study.methods_paragraph(ranking, vectors, split)
    yield text("Methods", "h2") + text(paragraph)
    yield text("References", "h3") + "".join(map(text, references(paragraph)))
    yield from _rebuilding(study, ranking.question, words)


def _leading(study: Study, ranking: Ranking) -> Sequence[str]:
    """The words that the report opens with, which are not the flagged ones."""
    listed = ranking.question.rows.kind
    rows = ranking.unflagged().rows if listed else study.highlights(ranking, WORDS).words
    return list((rows if len(rows) else ranking.rows)["word"][:WORDS])


def _findings(study: Study, word: str, question: Question) -> Findings | str:
    try:
        return study.findings(word, question)
    except (WordError, TooLittleTextError) as error:
        return str(error)
    except NotReadyError:
        return "This word had not been measured when this report was made."


def _rebuilding(study: Study, question: Question, words: list[str]) -> Iterator[str]:
    yield text("To get the same numbers", "h3")
    yield text(
        f"Run these commands beside the source, whose digest was {study.contents.digest}."
        + " A study holds its texts, so its folder can stand for the source." * study.has_texts
    )
    terms = map(study.sets.spelled_out, words)  # a study built from the source has no named sets
    yield text("\n".join(commands.rebuilding(study, question, terms)), "pre")
    for name, listed in commands.word_lists(question).items():
        yield folded(f"{name}.txt ({len(listed):,} words)", text("\n".join(listed), "pre"))
