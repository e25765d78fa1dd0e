"""The controls of the papers' methods. They show a question, and a change goes to the address."""

from collections.abc import Sequence

import streamlit as st

from semchange_core.change.question import Question
from semchange_core.corpus.word_lists import read_words, split_words
from semchange_core.study.study import Study
from semchange_core.ui.shared import address, controls
from semchange_core.ui.shared.callbacks import uploader
from semchange_core.ui.shared.show import sentence
from semchange_core.vectors.alignment.anchors import K_STEPS
from semchange_core.vectors.options import ANCHOR_METHODS, VectorOptions

_MOVED = "_moved"


def with_anchors(study: Study, question: Question) -> Question:
    """The question itself or, under a method that has no anchors, its like with diachronic ones."""
    if question.method in ANCHOR_METHODS:
        return question
    own = question.arguments() if isinstance(question.options, VectorOptions) else {}
    in_view = {"k": address.get("k"), "protocol": address.chosen("protocol", study.protocols)}
    return study.question(**own | in_view | {"method": VectorOptions.method})


def switch_to_anchors(study: Study, moved: str = "") -> None:
    """A control that the method has no use for changes the method, and so always acts."""
    if address.get("method") not in ANCHOR_METHODS:
        controls.use_method(study, VectorOptions.method)
        st.session_state[_MOVED] = moved


def note_switch() -> None:
    if moved := st.session_state.pop(_MOVED, None):
        st.info(
            f"The method is now Diachronic anchors, because {moved} belongs to the anchor methods."
        )


def protocol(study: Study, switching: bool = False) -> str:
    """With `switching`, a change under a method that has no protocol selects one that has."""
    if len(study.protocols) == 1:
        return study.protocols[0]

    def follow() -> None:
        method = str(address.get("method"))
        if method == "continuous" or (switching and not study.methods[method].takes("protocol")):
            switch_to_anchors(study, "the protocol")

    explained = (
        "Independent: each period's vectors are trained on their own, and then aligned. "
        "Continuous: each period starts from the vectors of the one before."
    )
    return str(
        address.radio("Training protocol", "protocol", study.protocols, help=explained, then=follow)
    )


def k_slider(then: address.Then = None, steps: Sequence[str] = K_STEPS) -> None:
    k, own = address.get("k") or VectorOptions.k, bool(address.get("anchors"))
    st.select_slider(
        "k is not used, since you gave your own anchors"
        if own
        else "k, the share of words that are anchors",
        [one for one in K_STEPS if one in (*steps, k)] + [k] * (k not in K_STEPS),
        help="Anchors are the words that moved least, of those that the periods have in common. "
        "The periods are aligned on them.",
        disabled=own,
        **address.linked("k", k, then),
    )


def typed_words(label: str, name: str, explained: str, then: address.Then = None) -> list[str]:
    shown = {"placeholder": "Words, with commas between", "help": explained}
    return split_words(address.text_input(label, name, then, **shown))


def as_published(then: address.Then = None) -> None:
    address.toggle(
        "Exactly as published",
        "as_published",
        help="Learn the alignment from the anchors alone, and average the steps from each period "
        "to the next. With less than hundreds of millions of words, that is mostly noise.",
        then=then,
    )


def dictionary(study: Study, question: Question) -> None:
    """The study keeps the list, and the address names it."""
    if words := getattr(question.options, "dictionary", None):
        sentence(f"A word list of {len(words):,} words is in use.", "plain")
        st.button("Stop using the list", on_click=address.update, kwargs={"dictionary": None})
        return

    def keep(data: bytes, name: str) -> None:
        key = study.uploads.keep("\n".join(read_words(data, name)))
        if not isinstance(question.options, VectorOptions):
            switch_to_anchors(study)
        address.update(dictionary=key)

    uploader(
        "A word list, such as a dictionary's headwords (one word a line)",
        "dictionary_file",
        keep,
        "Only these words are aligned and compared, which keeps names and misprints out.",
    )
