"""One term by the context measure."""

from contextlib import suppress

from semchange_core.change.context.measure import MIN_COUNT, context_sampler
from semchange_core.change.evidence.measured import Measured
from semchange_core.change.question import Options, Question
from semchange_core.corpus.terms import Term
from semchange_core.errors import TooLittleTextError
from semchange_core.storage.stored import Mode
from semchange_core.study import change
from semchange_core.study.folder import StudyFolder


def by_context(folder: StudyFolder, question: Question, term: Term) -> Measured:
    """A word has its row in the ranking. Any other term, and any on a page while the ranking is
    missing, is tested alone.
    """
    own = Question(question.selection, Options(min_count=question.options.min_count))
    ranking = None
    if term.is_word and (folder.mode in (Mode.COMPUTE, Mode.NO_TRAINING) or is_ranked(folder, own)):
        with suppress(TooLittleTextError):
            ranking = change.CONTEXT.rank(folder, own)
    found = change.analysis(folder, own) if ranking else change.term_analysis(folder, own, term)
    space = change.whole_space(folder, question.selection)
    sampler = context_sampler(term.corpus, space, found.units, folder.seed)
    return Measured(found, ranking, sampler, space.company)


def is_ranked(folder: StudyFolder, question: Question) -> bool:
    min_count = question.options.min_count or MIN_COUNT
    return change.analysed.ready(folder, question.selection, min_count)
