"""The button that downloads a report."""

from semchange_core.change.ranking import Ranking
from semchange_core.study.study import Study
from semchange_core.ui.shared import show


def button(study: Study, ranking: Ranking) -> None:
    def report() -> bytes:
        from semchange_core.report.writing import report_html

        return report_html(study, ranking).encode()

    show.file(
        report,
        f"report-{ranking.question.slug}.html",
        "text/html",
        "Download a report",
        icon=":material/description:",
        help="One file that opens offline: the corpus, this ranking, your starred words and notes "
        "(or the top five words), the dater's scores, and a methods paragraph for a paper.",
    )
