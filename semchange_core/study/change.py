"""The context measure and corpus health, as stored results."""

from semchange_core.arrays import Floats
from semchange_core.change.context import measure as context
from semchange_core.change.context.space import context_space
from semchange_core.change.contract import Comparison, Ranking
from semchange_core.corpus.health import Finding, check_health
from semchange_core.storage.stored import stored
from semchange_core.study.folder import StudyFolder


def build(folder: StudyFolder) -> None:
    analysis(folder, Comparison())
    health(folder)


@stored("Checking the corpus", version=1)
def health(folder: StudyFolder) -> list[Finding]:
    return check_health(folder.corpus)


@stored("Counting contexts", version=1)
def space(folder: StudyFolder) -> Floats:
    return context_space(folder.corpus)


@stored("Comparing each word's uses", version=1, needs=[space], reads=["seed"])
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
