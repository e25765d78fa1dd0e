"""The parts of the page Date a text that take the visitor's texts."""

from dataclasses import dataclass

import streamlit as st

from semchange_core.dating.answer import PRIORS, answer_table
from semchange_core.dating.known import KnownTest
from semchange_core.dating.refusal import MAX_CHARACTERS
from semchange_core.errors import InputError
from semchange_core.study.dating import Dating
from semchange_core.ui.dating import uploads
from semchange_core.ui.dating.answer import show_answer
from semchange_core.ui.shared import show

_PASTED = "dating_pasted"  # Streamlit forgets a widget's value on another page
_OPENING = 120  # characters
_LABELS = {
    "name": "Text",
    "opening": "Its opening, as read",
    "known": "Known date",
    "period": "Likeliest period",
    "probability": st.column_config.NumberColumn("Probability", format="%.2f"),
    "range": "90% range",
    "in_range": "Held the date",
    "reason": "Why it was not dated",
    "notes": "Warnings",
    "written_years": "Years written in it",
}


@dataclass(frozen=True)
class Asked:
    dating: Dating
    model: str
    prior: str
    known: KnownTest | None = None

    @property
    def key(self) -> tuple[str, ...]:
        about = repr(self.known and (self.known.correction, self.known.allowance, self.known.span))
        return self.dating.identity, self.model, self.prior, about


def own_kind(dating: Dating, model: str) -> KnownTest | None:
    """The model's test on the visitor's dated texts, if they gave some."""
    label = "About 30 texts of your kind, in a table with their dates or in files named by date"
    if not (given := uploads.uploaded("known", label, "text", "date")):
        return None
    key = given[0], dating.identity, model
    test = uploads.remembered("known-test", key, lambda: dating.test_on(given[1], model))
    show.sentence(test.verdict, "plain")
    show.sentence(test.read, "note")
    labels = {"error": f"Error ({test.unit})", "reason": "Why it was not used"}
    show.table(test.table, "texts-of-known-date", _LABELS | labels, height=210)
    return test


def one_text(asked: Asked) -> None:
    st.html("<style>.st-key-passage textarea { unicode-bidi: plaintext; }</style>")
    st.session_state.setdefault("passage", st.session_state.get(_PASTED, ""))
    with st.form("paste", border=False):
        pasted = st.text_area(
            f"Paste a passage (from 10 words to {MAX_CHARACTERS:,} characters)",
            key="passage",
            height=160,
        )
        if st.form_submit_button("Date it", type="primary", on_click=uploads.forget, args=["book"]):
            st.session_state[_PASTED] = pasted
    text = st.session_state.get(_PASTED)
    with st.expander("Or give a file, such as a whole book"):
        given = uploads.uploaded("book", "One text, in one file or several")
    if given:
        upload = given[1]
        if upload.columns and len(upload.documents) > 1:
            raise InputError("A table holds a text in each row. Choose Many texts to date them.")
        if upload.unread:
            raise InputError(" ".join(upload.unread.values()))
        text = upload.as_one_text()
        show.sentence(f"Dated as one: {', '.join(upload.names[:5])}. {upload.how_read()}", "note")
    if text is not None:
        options = asked.model, asked.prior, asked.known
        key = hash(text), asked.key
        show_answer(uploads.remembered("answer", key, lambda: asked.dating.date(text, *options)))


def many_texts(asked: Asked) -> None:
    label = f"Files, or a table with a text in each row (up to {uploads.MOST_TEXTS:,} texts)"
    if not (given := uploads.uploaded("many", label, "text")):
        return
    key, upload = given
    show.sentence(upload.how_read("text"), "plain")
    openings = [document.text[:_OPENING] for document in upload.documents]
    if st.button("Date them", type="primary"):
        st.session_state["_dating_many-asked"] = key
    if st.session_state.get("_dating_many-asked") != key:
        rows = {_LABELS["name"]: upload.names, _LABELS["opening"]: openings}
        st.dataframe(rows, hide_index=True, height=210)
        return
    options = asked.model, asked.prior, asked.known
    answers = uploads.remembered(
        "many-answers", (key, asked.key), lambda: asked.dating.answers(upload, *options)
    )
    table = upload.with_answers(answer_table(answers, asked.dating.periods))
    show.sentence(
        f"Dated {table['period'].count():,} of {len(table):,} texts. The answers hold for texts "
        f"of the same kind as {answers[0].kind}."
    )
    show.sentence(f"{answers[0].reliability} {PRIORS[asked.prior]}", "plain")
    shown = table.assign(opening=openings)
    columns = [name for name in _LABELS if name not in ("known", "in_range")]
    labels = _LABELS | {"opening": st.column_config.TextColumn("Its opening, as read", width=200)}
    show.table(shown[columns], "dated-texts", labels, whole=table)
    show.sentence("The CSV holds your own columns, and every period's probability.", "note")
