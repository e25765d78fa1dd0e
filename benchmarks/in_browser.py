"""Times in Chromium, from a click or key to the last change on the page."""

import shutil
import statistics
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.server import free_port, listening_process, settled

BARE_PAGE = """
import numpy as np, pandas as pd, plotly.graph_objects as go, streamlit as st
st.title("Bare")
st.button("Again")
table = pd.DataFrame(np.random.default_rng().random((25, 5)))
st.plotly_chart(go.Figure(go.Bar(y=table[0])))
st.dataframe(table)
"""
_WATCH = """() => {
  window.times = {};
  for (const kind of ["keydown", "pointerup"])
    addEventListener(kind, () => { times = {acted: performance.now()}; }, true);
  new MutationObserver(() => {
    times.changed = performance.now();
    times.ran ||= !!document.querySelector("[data-test-script-state=running]");
  }).observe(document.body, {subtree: true, childList: true, characterData: true, attributes: true,
                             attributeFilter: ["data-test-script-state", "d", "transform"]});
}"""
_DRAWN = """() => times.ran && document.querySelector("[data-test-script-state=notRunning]")
  && performance.now() - times.changed > 700 && times.changed - times.acted"""


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        context = browser.new_context(viewport={"width": 1280, "height": 1000})
        context.set_default_timeout(120_000)
        yield context


def interaction_seconds(context, address, act, repeats=5):
    """The median after one run that warms the caches. `act` gets the page and the run's number."""
    with context.new_page() as page:
        page.goto(address)
        settled(page)
        time.sleep(1)
        page.evaluate(_WATCH)
        times = []
        for number in range(repeats + 1):
            act(page, number)
            times.append(page.wait_for_function(_DRAWN, polling=200).json_value() / 1000)
        assert not page.get_by_test_id("stException").count()
        return statistics.median(times[1:])


def bare_seconds(context):
    """A page with one chart and one table, under Streamlit's own settings."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "bare.py").write_text(BARE_PAGE)
        port = free_port()
        flags = ["--server.address=127.0.0.1", f"--server.port={port}", "--server.headless=true"]
        flags += ["--browser.gatherUsageStats=false", "--logger.hideWelcomeMessage=true"]
        command = [sys.executable, "-m", "streamlit", "run", "bare.py", *flags]
        with listening_process(command, port, cwd=folder) as (address, _):
            return interaction_seconds(
                context,
                address,
                lambda page, _: page.get_by_role("button", name="Again").click(),
                9,
            )


def open_word(words):
    def act(page, number):
        page.get_by_role("textbox", name="Word to look at").fill(words[number])
        page.keyboard.press("Enter")

    return act


def search_ranking(words):
    def act(page, number):
        page.get_by_label("Search the ranking").fill(words[number][:2])
        page.keyboard.press("Enter")

    return act


def move_k(page, number):
    page.get_by_role("slider").first.press("ArrowRight" if number < 4 else "ArrowLeft")


def switch_method(page, number):
    page.get_by_role("combobox", name="Method").click()
    page.get_by_role("option", name=("Procrustes", "Anchors")[number % 2], exact=True).click()


def switch_protocol(page, number):
    page.get_by_role("radiogroup").get_by_text(("continuous", "independent")[number % 2]).click()


def date_paragraph(texts):
    def act(page, number):
        page.get_by_label("Paste a passage").fill(texts[number])
        page.get_by_role("button", name="Date it").click()

    return act
