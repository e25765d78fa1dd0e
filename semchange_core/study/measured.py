"""One term by the context measure."""

from semchange_core.change.context.measure import context_sampler
from semchange_core.change.evidence.measured import Measured
from semchange_core.change.question import Options, Question
from semchange_core.corpus.terms import Term
from semchange_core.study import change
from semchange_core.study.folder import StudyFolder


def by_context(folder: StudyFolder, question: Question, term: Term) -> Measured:
    own = Question(question.selection, Options(min_count=question.options.min_count))
    found, space = change.analysis(folder, own), change.space(folder)
    sampler = context_sampler(folder.corpus, space, found.units, folder.seed)
    return Measured(found, change.CONTEXT.rank(folder, own), sampler, space)
