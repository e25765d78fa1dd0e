"""Controls that the ranking and the Word page share. Their values live in the address."""

from dataclasses import replace
from typing import Any

import streamlit as st

from semchange_core.change.context.measure import MIN_COUNT
from semchange_core.change.contract import Comparison
from semchange_core.change.encoder.embedder import DEFAULT_MODEL
from semchange_core.study import encoder, ranking, summary
from semchange_core.study.folder import StudyFolder
from semchange_core.ui.shared import vector_controls
from semchange_core.ui.shared.access import read_only
from semchange_core.ui.shared.show import sentence

_LINKED: dict[str, Any] = {"bind": "query-params"}


def method(folder: StudyFolder) -> Comparison:
    """Method, k and protocol, side by side."""
    offered = [name for name, m in ranking.METHODS.items() if folder.has_texts or not m.needs_texts]
    row = st.container(horizontal=True, gap="medium")
    left, middle, right = (row.container(width=width) for width in (210, 260, 260))
    chosen = left.selectbox(
        "Method",
        offered,
        offered.index(ranking.default_method(folder)),
        format_func=lambda name: ranking.METHODS[name].label,
        key="method",
        on_change=_follow_method,
        help="Context, the recommended method, compares the words around each use and tests the "
        "result against chance. Procrustes, Anchors, Diachronic anchors and Continuous are the "
        "published methods, which compare word vectors trained for each period. Encoder asks a "
        "pretrained language model for a second opinion.",
        **_LINKED,
    )
    with middle:
        k = vector_controls.k_slider(lambda: _to_anchors("k"))
    with right:
        protocol = vector_controls.protocol(folder, lambda: _to_anchors("the protocol"))
    if moved := st.session_state.pop("_moved", None):
        st.info(
            f"The method is now Diachronic anchors, because {moved} belongs to the anchor methods."
        )
    if "k" not in ranking.METHODS[chosen].options:
        return Comparison(chosen)
    return Comparison(chosen, k=k if "anchors" in chosen else Comparison.k, protocol=protocol)


def _to_anchors(moved: str) -> None:
    chosen = st.session_state["method"]
    if "anchors" not in chosen and (moved == "k" or chosen != "procrustes"):
        st.session_state.update(method="diachronic-anchors", _moved=moved)


def _follow_method() -> None:
    if st.session_state["method"] == "continuous":
        st.session_state["protocol"] = "continuous"


def scope(folder: StudyFolder) -> Comparison:
    """Periods, minimum count and filter."""
    periods = folder.periods
    left, middle, right = st.columns(3)
    first = last = None
    if len(periods) > 2:
        either = {"index": None, "placeholder": "All periods", **_LINKED}
        explained = "Choose periods to compare just two of them."
        first = left.selectbox("From", periods[:-1], key="from", help=explained, **either)
        last = middle.selectbox("To", periods[1:], key="to", **either)
    if not folder.has_texts:
        return ranking.between(folder, first, last, None, ())
    min_count = (right if len(periods) > 2 else left).number_input(
        "Minimum count",
        1,
        value=None,
        placeholder=f"Automatic ({MIN_COUNT} for Context)",
        key="min_count",
        help="The uses that a word needs both earlier and later to get a score.",
        **_LINKED,
    )
    return ranking.between(folder, first, last, min_count, _filter(folder))


def _filter(folder: StudyFolder) -> list[tuple[str, str]]:
    choices = summary.filter_choices(folder.corpus)
    left, right = st.columns([1, 2])
    column = left.selectbox(
        "Only texts whose", choices, None, key="column", placeholder="Any text", **_LINKED
    )
    if column is None:
        return []
    values = right.multiselect("is one of", choices[column], key="value", **_LINKED)
    return [(column, value) for value in values]


def with_encoder(folder: StudyFolder, asked: Comparison) -> Comparison | None:
    """None until the user has agreed to the download. A link alone never starts one."""
    typed = DEFAULT_MODEL
    if not read_only():
        typed = st.text_input(
            "Model",
            DEFAULT_MODEL,
            key="model",
            persist_state="session",
            help="A text encoder's name on Hugging Face, or a folder that holds one.",
        )
    asked = replace(asked, method="encoder", model=typed.strip())
    request = encoder.request(folder, asked)
    begun = encoder.analysed.ready(*request) or encoder.analysed.job(*request).running
    if begun or read_only() or st.session_state.get("_agreed") == request[1:]:
        return asked
    sentence(
        "The encoder takes a few seconds for each word. The first run downloads the model (1.1 GB "
        "for the default one); your texts stay on this computer.",
        "plain",
    )
    st.button(
        "Download the model if need be, and run",
        type="primary",
        on_click=st.session_state.update,
        kwargs={"_agreed": request[1:]},
    )
    return None


def open_word(word: str) -> None:
    st.switch_page("pages/word.py", query_params={"word": word})
