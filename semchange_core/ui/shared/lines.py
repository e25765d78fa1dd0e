"""From a point of a chart, a row or a word on a page to the lines behind it."""

import streamlit as st

from semchange_core.figures.concordance import STYLE
from semchange_core.ui.shared import address

VIEW = "All uses"

# st.html runs no handlers, so one listener serves all its buttons.
_LISTENER = """export default ({ setTriggerValue }) => {
  const open = (event) => {
    const button = event.target.closest("[data-open]");
    if (button) setTriggerValue("open", button.dataset.open);
  };
  const scroll = new MutationObserver(() => {
    const mark = document.querySelector(".sc-whole mark[data-here]");
    if (!mark || mark.shown) return;
    mark.shown = true;
    const box = mark.parentElement;
    requestAnimationFrame(() => (box.scrollTop = mark.offsetTop - box.clientHeight / 2));
  });
  document.addEventListener("click", open);
  scroll.observe(document.body, { childList: true, subtree: true });
  return () => (document.removeEventListener("click", open), scroll.disconnect());
};"""


def clicked() -> int | None:
    """The number on the button of `figures.concordance` that was just pressed. Once a page."""
    st.html(f"<style>{STYLE}.st-key-clicked {{ display: none; }}</style>")
    listener = st.components.v2.component("sc_clicked", js=_LISTENER)
    opened = str(listener(key="clicked", on_open_change=lambda: None).get("open"))
    return int(opened) if opened.isdecimal() else None


def open_lines(term: str, period: object = None, **values: object) -> None:
    """Go to the concordance. `values` are other parts of its address, such as `group`."""
    given = {"word": term, "view": VIEW, "in": period, **values}
    address.go("word", **{name: one for name, one in given.items() if isinstance(one, str)})
