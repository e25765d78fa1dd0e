"""One word of a study: the evidence in its uses, and what the vectors say."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any

import pandas as pd

from semchange_core.change import wording
from semchange_core.change.evidence.word import WordEvidence
from semchange_core.change.groups.evidence import GroupEvidence
from semchange_core.change.question import Question
from semchange_core.errors import TooLittleTextError, WordError
from semchange_core.study import ranking
from semchange_core.study.contents import Contents
from semchange_core.study.folder import StudyFolder
from semchange_core.study.measured import by_context
from semchange_core.study.senses import senses
from semchange_core.study.sets import Sets
from semchange_core.study.vectors import store
from semchange_core.study.vectors.word import WordVectors
from semchange_core.vectors.options import VectorOptions

_ROW = ("score", "low", "high", "p", "q", "finding", "onset_first", "onset_last", "shape", "flags")
_PARTS = (
    *("word", "uses", "set_aside", "forms", "onset", "verdict", "passages", "company"),
    *("senses", "sense_shares", "course", "frequency"),
)
_UNTRAINED = (
    "No vectors have been trained on these texts, so these neighbours are the words that stand "
    "near it. For words of like use, choose one of the papers' methods."
)


def evidence(folder: StudyFolder, typed: str, question: Question) -> WordEvidence:
    term = Sets(folder).term(typed, question.selection)
    measure = ranking.METHODS[question.method].evidence or by_context
    columns = tuple(Contents(folder).filter_choices())
    asked = folder, question, term
    kind = GroupEvidence if question.selection.between else WordEvidence
    return kind(question, term, columns, partial(measure, *asked), partial(senses, *asked))


def vector_options(question: Question, protocol: str | None = None) -> VectorOptions:
    """The question's own or, under a method that has none, the defaults."""
    if isinstance(question.options, VectorOptions):
        return question.options
    return VectorOptions(protocol=protocol or VectorOptions.protocol)


@dataclass
class Findings:
    """All that is known of a word under a question, without training more than that asks for."""

    word: str
    standing: str = ""  # its place in the question's ranking
    rank: int | None = None
    uses: WordEvidence | None = None
    vectors: WordVectors | None = None
    notes: list[str] = field(default_factory=list)  # why a part is missing

    @property
    def account(self) -> list[str]:
        said = self.uses.account if self.uses else [self.vectors.timing] if self.vectors else []
        return list(filter(None, [*said[:1], self.standing, *said[1:]]))

    @property
    def neighbours(self) -> pd.DataFrame:
        if self.uses and not self.vectors:
            return self.uses.typical_company().assign(similarity=None)
        columns = ["period", "neighbour", "similarity"]
        return self.vectors.neighbours() if self.vectors else pd.DataFrame(columns=columns)

    def record(self) -> dict[str, Any]:
        """Everything, under the keys that the command's JSON has."""
        told: dict[str, Any] = dict.fromkeys(_ROW) | {"uses": None}
        told |= {name: [] for name in ("passages", "company", "senses", "sense_shares")}
        told |= {"rank": self.rank, "standing": self.standing, "neighbours": self.neighbours}
        told |= {"agreement": [], "notes": list(self.notes)}
        if found := self.uses:
            hidden = () if found.onset else ("onset_first", "onset_last", "shape")
            told |= {name: getattr(found.row, name, None) for name in _ROW if name not in hidden}
            told |= {name: getattr(found, name) for name in _PARTS}
            told["matched"] = found.matched
            told["notes"] += [_UNTRAINED] * (
                not (self.vectors or self.notes or found.groups) and found.term.is_word
            )
        elif moved := self.vectors:
            told |= {"word": moved.word, "onset": moved.change_point(), "verdict": moved.timing}
        if self.vectors:
            told["agreement"] = self.vectors.agreement()
            told["notes"].append(wording.agreement(told["agreement"]))
        return told


def findings(folder: StudyFolder, typed: str, question: Question, protocol: str | None) -> Findings:
    found, options = Findings(folder.spelled(typed)), vector_options(question, protocol)
    if folder.has_texts:
        found.uses = evidence(folder, typed, question)
        found.word = found.uses.word
        if not found.uses.term.is_word:  # rankings and vectors hold only single words
            return found
    try:
        ranked = ranking.rank(folder, question.about(found.word))
        found.standing = wording.standing(ranked, found.word)
        found.rank = (
            getattr(ranked.row(found.word), "rank", None) if len(ranked.scores) > 1 else None
        )
    except TooLittleTextError as error:
        if not found.uses:
            raise
        found.standing = f"There is no ranking to place it in. {error}"
    if question.selection.between:  # vectors are of periods, not of groups
        return found
    if store.is_trained(folder, options.protocol, question.selection) or not found.uses:
        try:
            found.vectors = WordVectors.of(folder, typed, question.selection, options)
        except (WordError, TooLittleTextError) as error:
            if not found.uses:
                raise
            found.notes.append(str(error))
    return found
