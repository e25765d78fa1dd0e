"""The Corpus page's view of the text that is set aside, with the buttons that undo it."""

from dataclasses import replace
from functools import partial
from html import escape

import pandas as pd
import streamlit as st

from semchange_core.corpus.inspection import counted
from semchange_core.corpus.screening import LANGUAGES, REPEATS
from semchange_core.figures.passages import passage
from semchange_core.study.aside import Aside, percent
from semchange_core.study.life import LifeCycle
from semchange_core.study.study import Study
from semchange_core.ui.corpus import parts
from semchange_core.ui.shared import show
from semchange_core.ui.shared.access import read_only

_EXAMPLES = 4
_TITLES = {REPEATS: "Repeated passages", LANGUAGES: "Other languages"}
_WHY = {
    REPEATS: "A reprint, a quotation or a licence would lend its words the same company again and "
    "again, which passes for change. So only the earliest copy counts.",
    LANGUAGES: "A word that is spelled alike in two languages would seem to change its meaning. "
    "To study another language, choose it under “Only texts whose” on the other pages.",
}
_BUTTONS = {
    REPEATS: ("Count every copy", "Count each passage once"),
    LANGUAGES: ("Count all languages together", "Set other languages aside"),
}


def set_aside(study: Study) -> None:
    st.subheader("What is set aside")
    aside = study.contents.aside
    summary = aside.summary()
    if summary.empty:
        show.sentence("Nothing: no passage is repeated, and no second language was found.", "plain")
    for reason, rows in summary.groupby("reason", sort=False):
        is_counted = bool(rows["counted"].iloc[0])
        with st.container(border=True):
            fate = "counted, as you chose" if is_counted else "set aside"
            st.markdown(
                f"**{_TITLES[reason]}: {percent(rows['share'].sum())} of the words, {fate}**"
            )
            if is_counted:
                st.warning("This text can pass for change in every result.")
            else:
                show.sentence(_WHY[reason], "note")
            for row in rows.itertuples():
                what = "Repeated" if reason == REPEATS else f"In {row.kind}, not {aside.language}"
                show.sentence(
                    f"{what}: {counted(row.words, 'word')} in {counted(row.texts, 'text')}. The "
                    f"share is highest in {row.period}, at {percent(row.highest)}.",
                    "plain",
                )
                _examples(aside, row.kind)
            if not read_only():
                _switch(study, reason, is_counted)


def _examples(aside: Aside, kind: str) -> None:
    with st.expander(show.literal(f"Examples: {kind}")):
        for row in aside.passages(kind, _EXAMPLES).to_dict("records"):
            prefixes = {"": "", "earlier_": "Earlier, in "} if "earlier_text" in row else {"": ""}
            for column, (prefix, lead) in zip(
                st.columns(len(prefixes)), prefixes.items(), strict=True
            ):
                column.html(passage(escape(row[f"{prefix}text"]), lead + row[f"{prefix}source"]))
        everything: partial[pd.DataFrame] = partial(aside.passages, kind)
        show.download(everything, f"set-aside-{kind.lower().replace(' ', '-')}", "All, as CSV")


def _switch(study: Study, reason: str, is_counted: bool) -> None:
    obstacle = parts.obstacle(study.path)
    explained = obstacle or "Results are computed again. Your notes are kept."
    if st.button(_BUTTONS[reason][is_counted], disabled=bool(obstacle), help=explained):
        keep = tuple({*study.settings.keep} ^ {reason})
        LifeCycle(study.path).start_rebuild(replace(study.settings, keep=keep))
        st.rerun()
