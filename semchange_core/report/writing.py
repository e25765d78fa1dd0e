"""A study's findings as one HTML file that opens offline."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from semchange_core.change.contract import Comparison, Ranking
from semchange_core.errors import SettingError, TooLittleTextError
from semchange_core.report import commands, methods, sections
from semchange_core.report.markup import GENERATOR, document, text
from semchange_core.storage.files import write_text
from semchange_core.storage.queue import NotReadyError
from semchange_core.storage.stored import Mode
from semchange_core.study import dating, ranking
from semchange_core.study.folder import StudyFolder
from semchange_core.study.notes import Note, read_notes
from semchange_core.study.study import Study
from semchange_core.study.word import has_vectors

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
    write_text(path, report_html(study.folder, ranking or study.rank(), words, top))
    return path


def report_html(
    folder: StudyFolder, found: Ranking, words: Sequence[str] = (), top: int = TOP
) -> str:
    body = "\n".join(_body(folder, found, words, top))
    return document(f"Semantic change in {folder.name}", body)


def _body(folder: StudyFolder, found: Ranking, typed: Sequence[str], top: int) -> Iterator[str]:
    asked = found.asked
    # Visitors to a read-only dashboard do not get its owner's notes.
    notes = {} if folder.mode is Mode.READ_ONLY else read_notes(folder)
    words = list(dict.fromkeys([*map(folder.tokeniser.query, typed), *notes]))
    words = words or list(found.top(WORDS)["word"])
    aligned = "k" in ranking.METHODS[asked.method].options
    vectors = aligned or (has_vectors(folder) and not asked.where)

    if folder.has_texts:
        yield from sections.corpus(folder)
    yield from sections.ranked(found, top)
    yield text("Word by word", "h2") * bool(words)
    for word in words:
        by_context = replace(asked, method="context")
        yield from sections.word(folder, word, by_context, notes.get(word, Note()), vectors)
    split = None
    if folder.has_texts:
        yield text("Dating a text", "h2")
        try:
            splits = dict.fromkeys([dating.default_split(folder), "paragraph"])
            scores = [dating.evaluation(folder, None, name)[0] for name in splits]
            split = scores[0].split
            yield from sections.dating(scores)
        except TooLittleTextError as error:
            yield text(str(error))
        except NotReadyError:
            yield text("The dater had not been trained when this report was made.")
    paragraph = methods.paragraph(folder, asked, found, vectors, split)
    yield text("Methods", "h2") + text(paragraph)
    yield text("References", "h3") + "".join(map(text, methods.references(paragraph)))
    yield from _rebuilding(folder, asked, words)


def _rebuilding(folder: StudyFolder, asked: Comparison, words: list[str]) -> Iterator[str]:
    yield text("To get the same numbers", "h3")
    yield text(
        f"Run these commands beside the source, whose digest was {folder.manifest['digest']}."
        + " A study holds its texts, so its folder can stand for the source." * folder.has_texts
    )
    yield text("\n".join(commands.rebuilding(folder, asked, words)), "pre")
    for name, listed in commands.word_lists(asked).items():
        label = text(f"{name}.txt ({len(listed):,} words)", "summary")
        yield f"<details>{label}{text(chr(10).join(listed), 'pre')}</details>"
