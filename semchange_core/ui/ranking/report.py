"""The button that downloads a report."""

import streamlit as st

from semchange_core.change.contract import Ranking
from semchange_core.study.folder import StudyFolder


def button(folder: StudyFolder, ranking: Ranking) -> None:
    def report() -> str:
        from semchange_core.report.writing import report_html

        return report_html(folder, ranking)

    st.download_button(
        "Download a report",
        report,
        file_name="semchange-report.html",
        mime="text/html",
        on_click="ignore",
        icon=":material/description:",
        help="One file that opens offline: the corpus, this ranking, your starred words and notes "
        "(or the top five words), the dater's scores, and a methods paragraph for a paper.",
    )
