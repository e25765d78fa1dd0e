"""A term's senses in a study, with the changes that the user can make to them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from semchange_core.arrays import Floats
from semchange_core.change.context.space import DIMENSIONS
from semchange_core.change.encoder.language import knows_language
from semchange_core.change.encoder.measure import meaning_sampler
from semchange_core.change.question import Question
from semchange_core.change.senses import editing, sheets
from semchange_core.change.senses.pool import ENCODER_USES, Pool
from semchange_core.change.senses.senses import Senses
from semchange_core.change.senses.work import DEALT, PICKED, Work, known, spelled
from semchange_core.change.units import find_units
from semchange_core.corpus.readers.source import read_file
from semchange_core.corpus.selection import ALL
from semchange_core.corpus.terms import Term
from semchange_core.errors import SettingError, TooLittleTextError
from semchange_core.study import change, encoder
from semchange_core.study.folder import StudyFolder
from semchange_core.study.kept import Kept


@dataclass(frozen=True, repr=False, kw_only=True)
class StudySenses(Senses):
    """Each change is saved in the study at once, and returns the senses as they then are."""

    folder: StudyFolder
    notes: tuple[str, ...] = ()  # on the file that was just read

    def rename(self, sense: str, name: str) -> StudySenses:
        """To another sense's name, this merges the two."""
        return self._changed(lambda work: work.rename(sense, name))

    def merge(self, sense: str, into: str) -> StudySenses:
        return self._changed(lambda work: work.rename(sense, known(into, work.names)))

    def split(self, sense: str, near: str = "") -> StudySenses:
        """Into the uses with the words `near` and the rest, or else as the model sees fit."""
        return self._changed(lambda work: editing.split(self, work, sense, near))

    def label(self, use: str, sense: str, dealt: bool = False) -> StudySenses:
        """Give the use with this id a sense, which may be new, or "?" if it cannot be told."""
        if self.pool.locate([use]).empty:
            raise SettingError(f"“{use}” is not the id of a use of “{self.word}” in this study.")
        chosen = DEALT if dealt else PICKED
        return self._changed(lambda work: work.label(use, spelled(sense, work.names), chosen))

    def deal(self, count: int = 50) -> pd.DataFrame:
        """Random passages to label in order, without their dates or the model's answer."""
        if count < 1:
            raise SettingError(f"Deal 1 passage or more, not {count}.", "--deal")
        positions = self.to_check(count)
        sheet = self.passages_at(positions, 40)[["before", "match", "after"]]
        return sheet.assign(sense="", id=self.pool.ids(positions), chosen=DEALT)

    def import_labels(
        self, source: str | Path | bytes | pd.DataFrame, name: str = "the table"
    ) -> StudySenses:
        """From a file, its bytes or a table with the columns id and sense."""
        if isinstance(source, str | Path):
            name, source = Path(source).name, read_file(source)
        sheet = sheets.read_sheet(source, name) if isinstance(source, bytes) else source
        notes: list[str] = []
        found = self._changed(
            lambda work: notes.extend(editing.take_labels(self, work, sheet, name))
        )
        return replace(found, notes=tuple(notes))

    def reset(self) -> StudySenses:
        """Back to the model's own senses, without the user's names and labels."""
        with _kept(self.folder).editing() as kept:
            if stored := kept.get("terms", {}).pop(self.word, None):
                kept["undo"] = {self.word: stored}
        return self._again()

    @property
    def can_undo(self) -> bool:
        return self.word in _kept(self.folder).read().get("undo", {})

    def undo(self) -> StudySenses:
        """Take back the study's last change to senses, if it was to this term's."""
        with _kept(self.folder).editing() as kept:
            if self.word not in kept.get("undo", {}):
                raise SettingError(f"There is no change to “{self.word}” to take back.")
            terms = kept["terms"] | kept.pop("undo")
            kept["terms"] = {term: stored for term, stored in terms.items() if stored}
        return self._again()

    def _changed(self, edit: Callable[[Work], object]) -> StudySenses:
        with _kept(self.folder).editing() as kept:
            work = _work(self.folder, self.word) or editing.starting_work(self)
            edit(work)
            kept["undo"] = {self.word: kept.setdefault("terms", {}).get(self.word)}
            kept["terms"][self.word] = work.to_json()
        return self._again()

    def _again(self) -> StudySenses:
        return replace(self, work=_work(self.folder, self.word), notes=())


def senses(folder: StudyFolder, question: Question, term: Term) -> StudySenses:
    if question.method == "encoder":
        pool = _by_meaning(folder, term, question)
    else:
        pool = Pool.by_context(term, _space(folder, question))
    return StudySenses(question, pool, _work(folder, term.name), folder=folder)


def edited_terms(folder: StudyFolder) -> list[str]:
    return list(_kept(folder).read().get("terms", {}))


def _by_meaning(folder: StudyFolder, term: Term, question: Question) -> Pool:
    model = encoder.model_of(question)
    vectors = encoder.use_vectors(folder, model)
    return Pool(
        term,
        key=(model, folder.seed),
        space=_space(folder, question),
        embed=meaning_sampler(vectors, find_units(term.corpus, ALL)).embed,
        limit=ENCODER_USES,
        lots=lambda positions: vectors.passages.lots(positions, folder.seed),
        tuned=not vectors.model and knows_language(vectors),
    )


def _space(folder: StudyFolder, question: Question) -> Floats:
    try:
        return change.space(folder, question.selection)
    except TooLittleTextError:  # no company is known, but the user can still label the uses
        return np.zeros((1, DIMENSIONS), np.float32)


def _kept(folder: StudyFolder) -> Kept:
    return Kept(folder, "senses")


def _work(folder: StudyFolder, term: str) -> Work | None:
    try:
        stored = _kept(folder).read().get("terms", {}).get(term)
        return Work.from_json(stored) if stored else None
    except (KeyError, TypeError, AttributeError):
        raise _kept(folder).unreadable() from None
