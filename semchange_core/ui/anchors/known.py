"""Choosing the words that are known to have changed. The choice is kept in the address."""

import streamlit as st

from semchange_core.corpus.word_lists import decoded
from semchange_core.errors import SemchangeError
from semchange_core.study.study import Study
from semchange_core.study.vectors.bench import Known
from semchange_core.ui.shared import address
from semchange_core.ui.shared.callbacks import uploader
from semchange_core.vectors.bench.labels import parse_labels

_PLANTED = (60, 4, 10, 20, 200)  # the first is the default


def choose(study: Study, has_own: bool) -> Known | None:
    sources = {
        "own": "The demo's model-labelled list" if study.has_texts else "The imported labels"
    }
    sources = sources if has_own else {"none": "None"}
    sources |= {"planted": "Planted change"} if study.has_texts else {}
    sources |= {"uploaded": "My own labels"}
    source = address.radio(
        "Known change, to score the ranking on",
        "known",
        sources,
        help="Planting makes a change in a shuffled copy of your texts and trains vectors on it, "
        "which takes about as long as the build did. It needs texts, not only vectors.",
    )
    if source == "planted":
        words = address.chosen("plant", _PLANTED) or _PLANTED[0]
        st.selectbox(
            "Words to plant", sorted(_PLANTED), width=200, **address.linked("plant", words)
        )
        return Known(plant=words)
    if source == "uploaded":
        return _uploaded(study)
    return Known() if source == "own" else None


def _uploaded(study: Study) -> Known | None:
    if key := address.get("labels"):
        try:
            labels = parse_labels(study.uploads.read(key).encode(), "The labels", study.spelled)
        except SemchangeError as error:
            address.refuse(error, "labels")
        else:
            st.button("Use other labels", on_click=address.update, kwargs={"labels": None})
            return Known(labels)

    def keep(data: bytes, name: str) -> None:
        parse_labels(data, name, study.spelled)
        address.update(labels=study.uploads.keep(decoded(data, name)))

    label = "The changed words, or on each line a word and then change, static, a score or a year"
    uploader(label, "labels_file", keep)
    return None
