"""What surrounds every page: the study picker, the build's progress and the address."""

from pathlib import Path

import streamlit as st

from semchange_core.errors import StudyError
from semchange_core.figures import passages
from semchange_core.storage.queue import NotReadyError
from semchange_core.storage.stored import Mode
from semchange_core.study import home
from semchange_core.study.folder import MANIFEST
from semchange_core.study.life import LifeCycle, State
from semchange_core.study.serving import offered_studies
from semchange_core.study.study import Study
from semchange_core.ui.shared import address, callbacks, show, stopped, waiting
from semchange_core.ui.shared.access import read_only

# Streamlit would fetch one of its own icons from Google.
ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><rect width="16" height="16" '
    'rx="3" fill="#17629B"/><path d="M3 11h3c2 0 2-6 4-6h3" fill="none" stroke="#fff" '
    'stroke-width="2" stroke-linecap="round"/></svg>'
)
_STYLE = """
.stMainBlockContainer { padding: 3.75rem 2.5rem 4rem; max-width: 80rem; }
@media (max-width: 1100px) { .stMainBlockContainer { padding-inline: 1.5rem; } }
/* The CSV under each table is whole and safe to open; the built-in one is neither. */
[data-testid=stElementToolbarButton]:has([aria-label="Download as CSV"]) { display: none; }
.stElementContainer:has(.stHtml script) { display: none; }
/* Plotly cuts a long title short. This copy wraps, and a saved picture keeps Plotly's. */
.stPlotlyChart { position: relative; }
.stPlotlyChart .g-gtitle { display: none; }
.stPlotlyChart::before { content: attr(aria-label); position: absolute; inset: .2rem 4rem auto 0;
  z-index: 1; font-weight: 600; line-height: 1.15; pointer-events: none; }
.sc-answer { font-size: 1.15rem; margin: 0; }
.sc-note { font-size: .875rem; opacity: .75; margin: 0; }
.sc-plain { margin: 0; }
"""


def frame() -> None:
    """Draw the sidebar and settle which study is open."""
    st.html(f"<style>{_STYLE}{passages.STYLE}</style>")
    waiting.new_run()
    st.html(address.ONE_ENTRY_A_PAGE + show.KEEP_SLOW_CLICKS, unsafe_allow_javascript=True)
    show.redraw_after_a_restart()
    address.restore()
    callbacks.show_refusal()
    studies = _studies()
    if (chosen := address.get("study")) not in studies:
        if chosen:
            st.warning(show.literal(f"There is no study “{chosen}” here, so another one is shown."))
        address.update(study=(chosen := next(iter(studies))))
    st.session_state["_study_path"] = path = studies[str(chosen)]
    names = {key: _label(folder) for key, folder in studies.items()}
    if len(set(names.values())) < len(names):
        names = {key: f"{name} ({key})" for key, name in names.items()}
    linked = address.linked("study", chosen, lambda: _open(st.session_state["study"]))
    with st.sidebar:
        st.selectbox("Study", list(studies), format_func=names.__getitem__, **linked)
        if path == home.home() / home.DEMO and not read_only():
            with waiting.section():
                home.start_demo()
        life = LifeCycle(path)
        if life.job.running:
            _build_progress(path, _edition(path))
        elif not read_only() and life.has_input:
            stopped.notice(life, "sidebar", brief=True)
            life.tidy()
        st.radio(
            "Save charts as",
            ["PNG", "SVG"],
            key=show.IMAGE_FORMAT,
            horizontal=True,
            help="The camera button on each chart saves it in this format.",
        )


def current_path() -> Path:
    return Path(st.session_state["_study_path"])


def current_study() -> Study:
    """The open study. Until its texts are read, this shows the build's progress instead."""
    path = current_path()
    life = LifeCycle(path)
    if not life.has_input:
        if life.job.running:
            raise NotReadyError(life.job, lambda: None)
        if read_only() or not life.plan:
            raise StudyError("This study has not been built. Build it on the Corpus page.")
        stopped.notice(life, "page")
        st.stop()
    return Study.open(path, Mode.READ_ONLY if read_only() else Mode.DEFER)


def switch_to(path: Path) -> None:
    """Open another study from the next run on; call `st.rerun` or use it in a callback."""
    _open(next(key for key, offered in _studies().items() if offered == path))


def _open(key: str) -> None:
    """A question is about one study's periods, columns and words, so it stays behind."""
    address.update(**dict.fromkeys(address.CARRIED) | {"study": key})


def _studies() -> dict[str, Path]:
    """By the key that the address shows, which is never a path."""
    studies: dict[str, Path] = {}
    for path in offered_studies(read_only()):
        taken = path.name == home.DEMO or (home.home() / path.name).exists()
        clash = taken and path.parent != home.home()
        studies[f"{path.name}~" if clash else path.name] = path
    return studies


def _label(path: Path) -> str:
    return home.display_name(path) + " (unfinished)" * (LifeCycle(path).state is State.STOPPED)


def _edition(path: Path) -> int:
    return (path / MANIFEST).stat().st_mtime_ns if (path / MANIFEST).exists() else 0


@st.fragment(run_every=0.5)
def _build_progress(path: Path, edition: int) -> None:
    job = LifeCycle(path).job
    if not job.running or _edition(path) != edition:
        st.rerun()
    progress = job.progress
    st.progress(min(progress.share or 0.0, 1.0), show.literal(f"{progress.label}…"))
    st.caption("The study is being built. Each page works as soon as its part is ready.")
