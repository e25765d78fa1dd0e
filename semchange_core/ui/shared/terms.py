"""Which forms a term matched, dropping some, and keeping it under a name."""

from collections.abc import Callable

import streamlit as st

from semchange_core.arrays import Bools
from semchange_core.corpus import term_syntax
from semchange_core.corpus.terms import Term, find_term
from semchange_core.errors import SemchangeError
from semchange_core.study.study import Study
from semchange_core.ui.shared import show
from semchange_core.ui.shared.access import read_only

_OFFERED = 1_000


def forms(study: Study, term: Term, texts: Bools, retype: Callable[[str], None], key: str) -> None:
    """`retype` is given the term that takes this one's place."""
    if term.word_id is not None:
        return
    label = f"Forms of {term.name[:30]}{'…' * (len(term.name) > 30)}"
    box = st.popover(show.literal(label), key=f"forms-{key}", on_change="rerun")
    if not box.open:
        return
    typed = study.sets.spelled_out(term.name)
    matched = find_term(term.corpus, term_syntax.without(typed, ())).forms(texts)
    dropped = st.session_state[f"drop-{key}"] = term_syntax.dropped_from(typed)

    def drop() -> None:
        retype(term_syntax.without(typed, st.session_state[f"drop-{key}"]))

    with box:
        choices = dict.fromkeys([*matched["form"][:_OFFERED], *dropped])
        st.multiselect("Leave out", choices, key=f"drop-{key}", on_change=drop, placeholder="None")
        show.table(matched.assign(counted=~matched["form"].isin(dropped)), f"forms-{key}")
        if not read_only():
            _naming(study, term, retype, key)


def _naming(study: Study, term: Term, retype: Callable[[str], None], key: str) -> None:
    typed = study.sets.spelled_out(term.name)
    if study.sets.named(term.name):
        if st.button("Forget this name", key=f"forget-{key}"):
            study.sets.remove(term.name)
            retype(typed)
            st.rerun()
        return
    with st.form(f"naming-{key}", border=False):
        name = st.text_input("Name for this set", help="You can then type it in place of the set.")
        if st.form_submit_button("Keep in the study"):
            try:
                study.sets.keep(name, typed)
            except SemchangeError as error:
                st.error(show.literal(error))
                return
            retype(name)
            st.rerun()
