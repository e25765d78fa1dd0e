"""The context measure and corpus health, as stored results."""

from semchange_core.change import context
from semchange_core.change.contract import Comparison, Ranking
from semchange_core.corpus.health import Finding, check_health
from semchange_core.study.folder import StudyFolder
from semchange_core.study.stored import stored


@stored("Checking the corpus", version=1, trains=False)
def health(folder: StudyFolder) -> list[Finding]:
    return check_health(folder.corpus)


def rank_by_context(folder: StudyFolder, comparison: Comparison) -> Ranking:
    return context.rank_by_context(folder.corpus, comparison, folder.seed)


def build(folder: StudyFolder) -> None:
    health(folder)
