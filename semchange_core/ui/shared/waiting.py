"""Errors and background work, shown in place of the part of a page that needs them."""

from collections.abc import Iterator
from contextlib import contextmanager

import pandas as pd
import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from semchange_core.change.headings import RANKING
from semchange_core.errors import SemchangeError
from semchange_core.progress import Progress
from semchange_core.storage import queue
from semchange_core.storage.jobs import Job
from semchange_core.storage.queue import NotReadyError
from semchange_core.ui.shared import address
from semchange_core.ui.shared.access import read_only
from semchange_core.ui.shared.show import literal, sentence


@contextmanager
def section() -> Iterator[None]:
    """Draw part of a page. A missing result starts its job; a user's mistake shows its message.

    Every page runs inside one. Use more, so that one part does not hold up the others.
    """
    try:
        try:
            yield
        except NotReadyError as missing:
            _wait_for(missing)
    except SemchangeError as error:
        st.error(literal(error))


def _wait_for(missing: NotReadyError) -> None:
    job = missing.job
    if job.running and not queue.is_queued(job):
        watch(job)
    elif read_only():
        st.info("This result is not stored in the study, and a read-only dashboard computes none.")
    elif job.failure:
        failure(job)
    else:
        tab = _tab()
        queue.wait_for(missing, tab, lambda: _is_open(tab))
        watch(job)


def failure(job: Job) -> None:
    st.error(literal(job.failure))
    st.button("Try again", key=_unique(f"retry-{job.name}"), on_click=job.forget)


def watch(job: Job) -> None:
    """Show a running job's progress, and redraw the page when it ends. A page has one Cancel."""
    key = _unique(f"cancel-{job.name}")
    _watch(job, key, may_cancel=st.session_state["_waiting"] == 1 and not read_only())


@st.fragment(run_every=0.5)
def _watch(job: Job, key: str, may_cancel: bool) -> None:
    running = job.running
    if not running and not queue.is_queued(job):
        st.rerun()
    progress = job.progress if running else Progress("Waiting for other work to finish")
    st.progress(min(progress.share or 0.0, 1.0), literal(f"{progress.label}…"))
    if progress.curve:
        # The first key of a curve's rows runs across; the others are its lines.
        curve = pd.DataFrame(progress.curve)
        st.line_chart(curve, x=curve.columns[0], y_label="Value so far", height=340)
    if may_cancel:
        st.button("Cancel", key=key, on_click=queue.cancel, args=[job])
    if progress.words:
        _words_so_far(pd.DataFrame(progress.words), f"words-{key}")


def _words_so_far(rows: pd.DataFrame, key: str) -> None:
    sentence(
        "The highest scores so far. The test comes at the end. Click a word to open it.", "note"
    )
    picked = st.dataframe(
        rows.round(2),
        column_config=RANKING,
        hide_index=True,
        key=key,
        on_select="rerun",
        selection_mode="single-cell",
    )
    for row, _ in picked.selection.cells:
        address.go("word", word=rows["word"][row])


def new_run() -> None:
    """Each run of a page asks again for all that it still waits for."""
    st.session_state["_waiting"] = 0
    queue.stop_waiting(_tab())


def _tab() -> str:
    context = get_script_run_ctx()
    return context.session_id if context else ""


def _is_open(tab: str) -> bool:
    return not runtime.exists() or runtime.get_instance().is_active_session(tab)


def _unique(key: str) -> str:
    """Two parts of a page may wait for the same job."""
    st.session_state["_waiting"] = st.session_state.get("_waiting", 0) + 1
    return f"{key}-{st.session_state['_waiting']}"
