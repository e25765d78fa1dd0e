"""What was read of new texts, the questions that it raised, and the controls that correct it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import streamlit as st

from semchange_core.corpus import inspection
from semchange_core.corpus.inspection import Inspection, Preview
from semchange_core.corpus.readers import Doubt, ReadOptions
from semchange_core.corpus.readers.doubts import DAY_FIRST
from semchange_core.corpus.readers.reading import ROLES
from semchange_core.study.drafts import Draft
from semchange_core.ui.corpus import parts
from semchange_core.ui.shared import show
from semchange_core.ui.shared.callbacks import callback

_ENCODINGS = (
    *("utf-8", "utf-16", "cp1252", "cp1250", "cp1251", "cp1253", "cp1255", "cp1256"),
    *("mac-roman", "koi8-r", "gb18030", "big5", "shift_jis", "euc-kr"),
)
_MOST_PARTS = 200


def what_was_read(draft: Draft) -> tuple[ReadOptions, Inspection | None]:
    """Draw it all. There is no inspection until the texts can be read."""
    st.subheader("What was read")
    choices = _Choices(draft)
    answer, last = st.container(), f"last-preview-{draft.key}"
    try:
        st.session_state[last] = preview = draft.preview(choices.options)
    finally:  # the controls stay while a large source is read again
        _corrections(choices, st.session_state.get(last))
    found = preview.inspection
    with answer:
        if found:
            show.sentence(f"“{draft.name}” has {inspection.describe(found.documents)}.")
        elif problem := _without_doubts(preview):
            st.error(show.literal(problem))
        for number, doubt in enumerate(preview.doubts):
            _ask(doubt, choices, number)
        asked = set(map(str, preview.doubts))
        show.notes([note for note in found.notes if note not in asked] if found else [])
    if found:
        start = st.column_config.TextColumn("Start of the text")
        show.table(found.sample, "sample", {"text": start})
    if found or len(preview.skipped) > 1:
        parts.skipped(preview.skipped)
    return choices.options, found


class _Choices:
    """The options lie in the draft, since a question and a control may set the same."""

    def __init__(self, draft: Draft) -> None:
        self.draft, self.key = draft, f"reading-{draft.key}"
        self.options: ReadOptions = draft.settings.read

    def get(self, option: str, part: str | None) -> Any:
        return self.options.of_part(part).get(option) if part else getattr(self.options, option)

    def set(self, option: str, part: str | None, value: Any) -> None:
        options = self.draft.settings.read
        if part:
            others = tuple(entry for entry in options.parts if entry[:2] != (part, option))
            option, value = "parts", others + (((part, option, value),) if value else ())
        change: dict[str, Any] = {option: None if value == "" else value}
        options = replace(options, **change)
        with callback():
            self.draft.keep(replace(self.draft.settings, read=options))

    def widget(self, option: str, part: str | None = None) -> dict[str, Any]:
        """Its key changes with the option, so that it shows what was set elsewhere."""
        key = f"{self.key}-{option}-{part}-{self.get(option, part)}"
        return {"key": key, "on_change": lambda: self.set(option, part, st.session_state[key])}


def _without_doubts(preview: Preview) -> str:
    problem = preview.problem or ""
    for doubt in preview.doubts:
        problem = problem.replace(str(doubt), "")
    return problem.strip()


def _ask(doubt: Doubt, choices: _Choices, number: int) -> None:
    with st.container(border=True):
        st.markdown(f":material/help: **{show.literal(doubt.asks)}**")
        with st.container(horizontal=True):
            for choice in doubt.choices:
                label = doubt.label(choice) + ", as assumed" * (choice == doubt.guess)
                value = choice == DAY_FIRST if doubt.option == "day_first" else choice
                st.button(
                    show.literal(label),
                    key=f"{choices.key}-answer-{number}-{choice}",
                    on_click=choices.set,
                    args=(doubt.option, doubt.part, value),
                )


def _corrections(choices: _Choices, preview: Preview | None) -> None:
    def pick(
        option: str, label: str, names: Mapping[Any, str], found: str, part: str | None = None
    ) -> None:
        chosen = choices.get(option, part)
        names = {**names, chosen: names.get(chosen, chosen)} if chosen is not None else names
        st.selectbox(
            label,
            list(names),
            None if chosen is None else list(names).index(chosen),
            names.__getitem__,
            placeholder=found,
            width=195,
            **choices.widget(option, part),
        )

    def typed(option: str, label: str, placeholder: str, explanation: str | None = None) -> None:
        value, widget = choices.get(option, None) or "", choices.widget(option)
        st.text_input(label, value, placeholder=placeholder, help=explanation, **widget)

    tables = {table.name: table for table in (preview.parts[:_MOST_PARTS] if preview else ())}
    part = None
    if len(tables) > 1 or choices.options.parts:
        names = dict.fromkeys([None, *tables, *(entry[0] for entry in choices.options.parts)])
        part = st.selectbox(
            "Correct the columns of",
            list(names),
            format_func=lambda name: name or "Every table that has them",
            key=f"{choices.key}-part",
            width=405,
        )
    columns = preview.available_columns if preview else ()
    used = preview.inspection.columns if preview and preview.inspection else {}
    if part in tables:
        columns, used = tables[part].available, tables[part].columns
    with st.container(horizontal=True):
        for role in ROLES:
            found = (
                f"Found: {used[role]}" if role in used else "None found" if used else "Automatic"
            )
            offered = (*columns, "none") if role == "author" else columns
            pick(role, f"{role.capitalize()} column", {c: c for c in offered}, found, part)
    with st.expander("More ways to correct the reading"):
        left, right = st.columns(2)
        with left:
            pick("encoding", "Encoding", {name: name for name in _ENCODINGS}, "Automatic")
            orders = {True: "Day first", False: "Month first"}
            pick("day_first", "Dates such as 01/02/1850", orders, "Automatic")
            pick(
                "lemmas",
                "Where files hold both",
                {False: "Word forms", True: "Lemmas"},
                "Automatic",
            )
        with right:
            typed("sheet", "Sheet", "Automatic")
            typed(
                "metadata",
                "Metadata table",
                "Its path, unless it is among the texts",
                "A table with a row for each text: its file's name or its id, its date and so on.",
            )
            typed(
                "divide",
                "Dividing line",
                "Automatic",
                "For a file of many articles, copy one of the lines between them. Lines that "
                "differ only by numbers or a date count too. “none” keeps every file whole.",
            )
