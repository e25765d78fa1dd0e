"""The context measure and corpus health, as stored results."""

from semchange_core.arrays import Floats
from semchange_core.change import context
from semchange_core.change.contract import Comparison, Ranking
from semchange_core.change.space import context_space
from semchange_core.corpus.health import Finding, check_health
from semchange_core.study.storage.folder import StudyFolder
from semchange_core.study.storage.stored import stored


def build(folder: StudyFolder) -> None:
    analysis(folder, Comparison())
    health(folder)


@stored("Checking the corpus", version=1, trains=False)
def health(folder: StudyFolder) -> list[Finding]:
    return check_health(folder.corpus)


@stored("Counting contexts", version=1, trains=False)
def space(folder: StudyFolder) -> Floats:
    return context_space(folder.corpus)


@stored("Comparing each word's uses", version=1, needs=[space], trains=False)
def analysed(folder: StudyFolder, scope: Comparison) -> context.Analysis:
    return context.analyse(folder.corpus, space(folder), scope, folder.seed)


def scope_of(folder: StudyFolder, asked: Comparison) -> Comparison:
    """Only what decides which uses are compared, so that equal questions share one result."""
    pair = (asked.first, asked.last) if len(folder.periods) > 2 else (None, None)
    min_count = None if asked.min_count == context.MIN_COUNT else asked.min_count
    return Comparison("context", *pair, min_count, tuple(sorted(asked.where)))


def analysis(folder: StudyFolder, asked: Comparison) -> context.Analysis:
    return analysed(folder, scope_of(folder, asked))


def rank_by_context(folder: StudyFolder, asked: Comparison) -> Ranking:
    return analysis(folder, asked).ranking
