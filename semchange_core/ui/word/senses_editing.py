"""The controls with which a researcher takes over a term's senses."""

from collections.abc import Callable

import streamlit as st

from semchange_core.arrays import Ints
from semchange_core.change.senses.senses import MIN_CHECKED
from semchange_core.change.senses.work import CANNOT_TELL, MAX_NAME
from semchange_core.errors import SemchangeError
from semchange_core.figures.passages import marked_passages
from semchange_core.storage.queue import NotReadyError
from semchange_core.study.senses import StudySenses
from semchange_core.ui.shared import show

_ENOUGH = 20  # labels a period, which give about ± 13 points if the model is right
_AHEAD = 40  # passages that are read at a time, so that an encoder does not hold up each answer
_NOT_READY = "The model must first read more passages. Open All uses to have it read them all."


def _saving(change: Callable[[], StudySenses]) -> Callable[[], None]:
    """A widget's callback. What it has to say is shown on the run that follows."""

    def save() -> None:
        try:
            st.session_state["_sense_messages"] = [(st.info, note) for note in change().notes]
        except NotReadyError:
            st.session_state["_sense_messages"] = [(st.error, _NOT_READY)]
        except SemchangeError as error:
            st.session_state["_sense_messages"] = [(st.error, str(error))]

    return save


def messages() -> None:
    with st.container():
        for say, message in st.session_state.pop("_sense_messages", []):
            say(show.literal(message))


def is_checking(found: StudySenses) -> bool:
    return bool(st.session_state.get("_checking") == found.word)


def toolbar(found: StudySenses) -> None:
    with st.container(horizontal=True):
        st.button(
            "Check this chart" if len(found.names) > 1 else "Check for other senses",
            type="primary",
            on_click=st.session_state.update,
            args=[{"_checking": found.word}],
        )
        with st.popover("Labels as a file"):
            _files(found)
        _undo(found)
        if found.work:
            with st.popover("Start again"):
                show.sentence("This drops your names and labels for this term.", "plain")
                st.button("Drop them", on_click=_saving(found.reset))


def _undo(found: StudySenses) -> None:
    if found.can_undo:
        st.button("Undo", icon=":material/undo:", on_click=_saving(found.undo))


def _files(found: StudySenses) -> None:
    count = _ENOUGH * len(found.periods)
    show.download(lambda: found.deal(count), "passages-to-label", "Random passages to label")
    if found.work and found.work.labels:
        show.download(lambda: found.labels, "sense-labels", "Your labels")
    file = st.file_uploader(
        "A table with the columns id and sense. Write ? where you cannot tell.",
        ["csv", "tsv", "txt", "xlsx", "xls", "ods"],
        key=f"labels-{found.word}",
    )
    if file and st.button("Add these labels", type="primary"):
        # Not a callback, so that the page can wait while an encoder reads these passages.
        added = found.import_labels(file.getvalue(), file.name)
        st.session_state["_sense_messages"] = [(st.info, note) for note in added.notes]
        st.rerun()


def check(found: StudySenses) -> None:
    """One passage at a time. Its date, the model's answer and the chart would sway the reader."""
    periods = found.shares[found.shares["n"] > 0].drop_duplicates("period")
    done, goal = found.tally["random"], int(periods["n"].clip(upper=_ENOUGH).sum())
    st.progress(min(done / max(goal, 1), 1.0), f"Random passages labelled: {done:,}")
    show.sentence(
        f"A period's shares are corrected from {MIN_CHECKED} labels on. {_ENOUGH} for each "
        f"({goal:,} in all) give useful intervals. You can stop at any time.",
        "note",
    )
    if len(positions := found.to_check(_AHEAD - len(found.labelled) % _AHEAD)):
        found.pool.vectors(positions)
        _ask(found, positions[:1])
    else:
        st.success("You have labelled every use in these texts.")
    with st.container(horizontal=True):
        st.button(
            "Back to the chart", type="primary", on_click=st.session_state.pop, args=["_checking"]
        )
        _undo(found)
    with st.expander("Typical passages of each sense"):
        for sense, rows in found.passages.groupby("sense", sort=False):
            st.markdown(f"**{show.literal(sense)}**")
            show.passages(rows[:2])


def _ask(found: StudySenses, positions: Ints) -> None:
    (use,) = found.pool.ids(positions)

    def answering(sense: Callable[[], str]) -> Callable[[], None]:
        return _saving(lambda: found.label(use, sense(), dealt=True))

    with st.container(border=True):
        undated = found.passages_at(positions, 40).assign(period="", date="", author="", title="")
        st.html(marked_passages(undated))
        show.sentence("Which sense is this?", "note")
        with st.container(horizontal=True):
            for sense in (*found.names, CANNOT_TELL):
                label = "Cannot tell" if sense == CANNOT_TELL else show.literal(sense)
                st.button(label, key=f"{use}-{sense}", on_click=answering(sense.strip))
        st.text_input(
            "Another sense",
            key=use,
            max_chars=MAX_NAME,
            placeholder="Type its name, and press Enter",
            on_change=answering(lambda: st.session_state[use]),
            width=320,
        )


def of_sense(found: StudySenses, sense: str) -> None:
    name, into, near = (f"{part}-{found.word}-{sense}" for part in ("name", "into", "near"))
    state = st.session_state
    with st.popover("Rename, merge or split", type="tertiary", icon=":material/edit:"):
        rename = _saving(lambda: found.rename(sense, state[name]))
        st.text_input("Name", sense, MAX_NAME, name, on_change=rename)
        if others := [other for other in found.names if other != sense]:
            merge = _saving(lambda: found.merge(sense, state[into]))
            st.selectbox("Merge into", others, None, key=into, on_change=merge)
        st.text_input(
            "Split off the uses near", key=near, placeholder="Words, or leave it to the model"
        )
        split = _saving(lambda: found.split(sense, state[near]))
        st.button("Split", key=f"split-{sense}", on_click=split)
        if (found.labelled["sense"] == found.names.index(sense)).any():
            show.sentence("After a split, your labels of this sense are asked for again.", "note")


def of_line(found: StudySenses, position: int, use: str, sense: str) -> None:
    # The key holds the sense, so that the box follows when the model changes its mind.
    key = f"line-{position}-{sense}"
    st.selectbox(
        "Your label" if position in found.labelled.index else "The model's guess",
        found.names,
        found.names.index(sense) if sense else None,
        key=key,
        placeholder="Unclear",
        accept_new_options=True,
        on_change=_saving(lambda: found.label(use, st.session_state[key] or CANNOT_TELL)),
    )
