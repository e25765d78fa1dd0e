"""What the Corpus page shows alike of a study and of a preview."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd
import streamlit as st

from semchange_core.arrays import Ints
from semchange_core.corpus import inspection
from semchange_core.figures.corpus import period_figure, timeline_figure
from semchange_core.study.life import LifeCycle, State
from semchange_core.ui.shared import address, shell, show

THIS = "This study"
SHOW_STUDY = "_show_study"
_FEW, _ROWS_SHOWN = 5, 5000


def amount_of_text(
    documents: pd.DataFrame, codes: Ints, labels: Sequence[str], edges: Sequence[int] = ()
) -> None:
    sizes = inspection.period_sizes(documents, codes, labels)
    if timeline := inspection.text_over_time(documents, codes, labels):
        show.chart(timeline_figure(timeline, labels, edges), timeline.bars, "text-over-time")
    else:
        show.chart(period_figure(sizes), sizes, "text-by-period")
    if not sizes["authors"].any():
        sizes = sizes.drop(columns="authors")
    counts = {
        column: st.column_config.NumberColumn(column.capitalize(), format="localized")
        for column in sizes.columns[1:]
    }
    show.table(sizes, "periods", counts)


def skipped(rows: pd.DataFrame) -> None:
    if not len(rows):
        show.sentence("Nothing was skipped.", "note")
        return
    if len(rows) <= _FEW:  # a table would cut their reasons short
        show.notes([f"Skipped {where}: {reason}" for where, reason in rows.itertuples(index=False)])
        show.download(rows, "skipped")
        return
    st.warning(f"{len(rows):,} rows or files were skipped.")
    with st.expander("Each skipped one, with its reason"):
        if len(rows) > _ROWS_SHOWN:
            show.sentence(f"These are the first {_ROWS_SHOWN:,}. The CSV has them all.", "note")
        shown = rows[:_ROWS_SHOWN]
        show.table(shown, "skipped", whole=rows)


def obstacle(study: Path) -> str | None:
    """Why this study's texts cannot be changed just now."""
    life = LifeCycle(study)
    if life.state is State.BUILDING:
        return "Wait for the running build, or cancel it under “This study”."
    if (plan := life.plan) and not plan.installed:
        return "First go on with the unfinished build, or give it up, under “This study”."
    return None


def open_study(path: Path) -> None:
    """Show a study from the next run on."""
    shell.switch_to(path)
    address.update(draft=None)
    st.session_state[SHOW_STUDY] = True
