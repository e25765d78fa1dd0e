"""What the home page leads with: the most changed words in words, and when words turned."""

from dataclasses import replace
from urllib.parse import quote_plus

import streamlit as st

from semchange_core.change import flags, wording
from semchange_core.change.ranking import Ranking
from semchange_core.figures.highlights import STYLE, findings_html, timeline_html
from semchange_core.study.study import Study
from semchange_core.ui.shared import address, show
from semchange_core.ui.shared.controls import open_word

_FIRST, _MORE, _MOST = 10, 20, 110
# A plain link would load the dashboard anew. It stays for opening a word in another tab.
_SCRIPT = """
export default function ({ data, parentElement, setTriggerValue }) {
  const holder = parentElement.querySelector("section");
  holder.innerHTML = data;
  holder.onclick = (event) => {
    const link = event.target.closest("a[data-word]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    setTriggerValue("word", link.dataset.word);
  };
}
"""


def show_findings(study: Study, ranking: Ranking) -> None:
    count = st.session_state.setdefault("_findings", _FIRST)
    if ranking.question.rows.containing:  # the search is for the table, which must not move
        ranking = replace(ranking, question=ranking.question.showing(containing=""))
    found = study.highlights(ranking, count)
    to_page = address.link("word", word="")

    def link(word: str) -> str:
        return f"{to_page}&word={quote_plus(word)}"

    periods = ranking.question.selection.pair or study.periods
    if len(found.words):
        _with_links(findings_html(found.words, periods, link, ranking.groups), "findings")
    if len(found.words) == count < _MOST:
        more = {"_findings": count + _MORE}
        st.button("Show more", type="tertiary", on_click=st.session_state.update, kwargs=more)
    show.sentence(f"{wording.misleading(ranking)} {ranking.description}", "note")
    if len(found.flagged):
        st.subheader("Flagged: read these with care", help=flags.EXPLAINED)
        _with_links(findings_html(found.flagged, periods, link, ranking.groups), "flagged")
    if len(found.timeline):
        st.subheader(
            "Which words turned when",
            help="The most changed words of each period in which a new use began.",
        )
        _with_links(timeline_html(found.timeline, link), "timeline")


def _with_links(html: str, key: str) -> None:
    component = st.components.v2.component(
        "words", html="<section></section>", css=STYLE, js=_SCRIPT
    )
    if word := component(data=html, key=key, on_word_change=lambda: None).word:
        open_word(word)
