"""What a change measure offers a study. A new one is a file with one of these, and an entry in
`study.ranking.METHODS`.
"""

from collections.abc import Callable
from dataclasses import dataclass, fields

from semchange_core.change.evidence.measured import Measured
from semchange_core.change.question import Options, Question
from semchange_core.change.ranking import Ranking
from semchange_core.corpus.terms import Term
from semchange_core.study.folder import StudyFolder


@dataclass(frozen=True)
class Method:
    label: str
    options: type[Options]
    rank: Callable[[StudyFolder, Question], Ranking]
    describe: Callable[[StudyFolder, Question], str]  # for a paper's methods paragraph
    needs_texts: bool = True
    # A measure of uses gives its own evidence for a term; others borrow the context measure's.
    evidence: Callable[[StudyFolder, Question, Term], Measured] | None = None

    def takes(self, option: str) -> bool:
        return option in (one.name for one in fields(self.options))
