"""Spellings that seem to be one word, and the offer to merge them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import pandas as pd
import streamlit as st

from semchange_core.corpus.inspection import counted
from semchange_core.errors import TooLittleTextError
from semchange_core.study.cautions import spellings
from semchange_core.study.settings import Settings
from semchange_core.study.study import Study
from semchange_core.ui.shared import show, waiting

_COLUMNS = {
    "merge": "Merge",
    "variant": "Spelling",
    "word": "Counts as",
    "variant_uses": "Its uses",
    "uses": "Uses of the other",
    "difference": "Difference",
}


def offer(study: Study, settings: Settings, accept: Callable[[Settings], None]) -> None:
    """`accept` gets the settings with the chosen spellings among those to merge."""
    merged = {word for group in settings.lexicon.merge for word in group}
    if added := len({*settings.lexicon.merge} - {*study.settings.lexicon.merge}):
        st.success(f"This build will merge {counted(added, 'group')} of spellings: see “Words”.")
    found = pd.DataFrame()
    with waiting.section(), suppress(TooLittleTextError):
        found = study.spelling_variants()
        found = found[~(found["word"].isin(merged) & found["variant"].isin(merged))]
    if not len(found):
        return
    with st.expander(f"Merge spellings: {counted(len(found), 'pair')} found"):
        show.sentence(f"{spellings(found).detail} Untick any that are different words.", "plain")
        edited = st.data_editor(
            found.assign(merge=True)[list(_COLUMNS)],
            column_config=_COLUMNS,
            disabled=list(_COLUMNS)[1:],
            hide_index=True,
            key=f"variants-{study.path}-{len(found)}",
        )
        chosen = edited[edited["merge"]]
        if st.button(f"Merge {counted(len(chosen), 'pair')} in this build", disabled=chosen.empty):
            groups = (*settings.lexicon.merge, *zip(chosen["word"], chosen["variant"], strict=True))
            accept(replace(settings, lexicon=replace(settings.lexicon, merge=groups)))
