"""A word's place in the ranking, which the rest of the Word page does not wait for."""

import streamlit as st

from semchange_core.change import wording
from semchange_core.change.evidence.word import WordEvidence
from semchange_core.errors import TooLittleTextError
from semchange_core.study.study import Study
from semchange_core.ui.shared.show import sentence

_UNASKED = 3_000_000  # words; a ranking of more would slow the next terms down for a while


def show(study: Study, found: WordEvidence) -> None:
    question = found.question
    if not found.term.is_word or not found.measured:
        return
    alone = question.method == "context" and not found.measured.ranking
    large = found.frequency["words"].sum() > _UNASKED
    if alone and large and st.session_state.get("_ranking") != question:
        st.button(
            "Rank all words, for its place and its q",
            on_click=st.session_state.update,
            kwargs={"_ranking": question},
        )
        return
    try:
        ranking = study.rank(question.about(found.word))
    except TooLittleTextError as error:
        sentence(f"There is no ranking to place it in. {error}", "note")
        return
    # A read-only dashboard has just made the ranking, and the verdict above lacks its q.
    if alone and getattr(study.word(found.word, question).measured, "ranking", None):
        st.rerun()
    sentence(wording.standing(ranking, found.word), "note")
