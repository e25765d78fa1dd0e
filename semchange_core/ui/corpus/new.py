"""From an upload or a path, through a preview that can be corrected, to a build."""

from pathlib import Path

import pandas as pd
import streamlit as st

from semchange_core.corpus import inspection
from semchange_core.corpus.periods import assign_periods
from semchange_core.study.drafts import ADD, MEND, NEW, Draft
from semchange_core.study.home import APP_ROOT
from semchange_core.ui.corpus import files, parts, reading
from semchange_core.ui.corpus import settings as corpus_settings
from semchange_core.ui.shared import shell, show

_EXAMPLE = APP_ROOT / "data" / "examples" / "letters.csv"


def new_study() -> None:
    show.sentence("Bring dated texts as you keep them. They stay on this computer.")
    draft = files.brought(NEW)
    if draft is None:
        show.sentence(
            "A table (CSV, Excel, JSON, Parquet) with a text and a date in each row; text, Word, "
            "PDF or HTML files with the year in their names, or with a table that lists them; TEI, "
            "ALTO, CoNLL-U and vertical files; exports from Nexis, Scopus or Web of Science.",
            "note",
        )
        st.download_button(
            "See an example table",
            _EXAMPLE.read_text(encoding="utf-8").encode("utf-8-sig"),
            _EXAMPLE.name,
            on_click="ignore",
            type="tertiary",
            icon=":material/download:",
        )
        return
    if (found := reading.what_was_read(draft)[1]) is None:
        return
    corpus_settings.choose(found.documents, draft.settings, draft.key, draft.keep)
    name = st.text_input(
        "Name of the study", draft.study_name or draft.name, key=f"name-{draft.key}"
    ).strip()
    if name != (draft.study_name or draft.name):
        draft.keep(name=name)
    if st.button("Build the study", type="primary", disabled=not name):
        _start(draft, name)


def add_texts() -> None:
    study = shell.current_study()
    held = study.contents.documents()
    show.sentence(f"Add texts to “{study.name}”. It keeps its settings, notes and labels.")
    draft = files.brought(ADD, study.path)
    if draft is None or (found := reading.what_was_read(draft)[1]) is None:
        return
    st.subheader("The study with these texts")
    documents = pd.concat([held, found.documents], ignore_index=True)
    periods = assign_periods(documents, study.settings.periods)
    if unplaced := int((periods.codes < 0).sum()):
        st.warning(f"{inspection.counted(unplaced, 'text')} will fall in none of the periods.")
    show.notes([periods.note, "A text that the study already holds is not added again."])
    parts.amount_of_text(documents, periods.codes, periods.labels, periods.edges)
    obstacle = parts.obstacle(study.path)
    if st.button("Add these texts", type="primary", disabled=bool(obstacle), help=obstacle):
        _start(draft)


def mend(study: Path) -> None:
    show.sentence("Bring its original files. It keeps its settings, notes and labels.", "plain")
    draft = files.brought(MEND, study)
    if draft and reading.what_was_read(draft)[1] and st.button("Build it again", type="primary"):
        _start(draft)


def _start(draft: Draft, name: str = "") -> None:
    parts.open_study(draft.start_build(name))
    st.rerun()
