"""Times in Chromium, from a click or key to the last change on the page."""

import re
import shutil
import statistics
import sys
import tempfile
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import sync_playwright

from benchmarks.common import header, row
from tests.browser.server import free_port, listening_process, running_dashboard, settled

BARE_PAGE = """
import numpy as np, pandas as pd, plotly.graph_objects as go, streamlit as st
st.title("Bare")
st.button("Again")
table = pd.DataFrame(np.random.default_rng().random((25, 5)))
st.plotly_chart(go.Figure(go.Bar(y=table[0])))
st.dataframe(table)
"""
REPEATS = 5
# The server's answer shows that the page ran. Its state does not: after a quick run, the browser
# can go from "not running" to "not running" without drawing what lay between.
_WATCH = """
window.times = {};
for (const kind of ["keydown", "pointerup"])
  addEventListener(kind, () => { times.acted = performance.now(); }, true);
window.WebSocket = class extends WebSocket {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", () => { times.ran = times.changed = performance.now(); });
  }
};
new MutationObserver(() => { times.changed = performance.now(); }).observe(document, {
  subtree: true, childList: true, characterData: true,
  attributeFilter: ["data-test-script-state", "d", "transform"]});
"""
_DRAWN = """() => times.ran && document.querySelector("[data-test-script-state=notRunning]")
  && !document.querySelector("[data-testid=stProgress]") && performance.now() - times.changed > 700
"""


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        context = browser.new_context(viewport={"width": 1280, "height": 1000})
        context.set_default_timeout(120_000)
        yield context


def drawn(page, action):
    """Do one thing that reruns the page, and wait for all that follows from it."""
    page.evaluate("times = {}")
    action()
    page.wait_for_function(_DRAWN, polling=200)


def interaction_seconds(context, address, act, repeats=REPEATS):
    """The median after one run that warms the caches. Of a run, the last `drawn` counts."""
    with context.new_page() as page:
        page.add_init_script(_WATCH)
        page.goto(address)
        settled(page)
        time.sleep(1)
        times = []
        for number in range(repeats + 1):
            act(page, number)
            times.append(page.evaluate("times.changed - times.acted") / 1000)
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
                lambda page, _: drawn(page, page.get_by_role("button", name="Again").click),
                9,
            )


def print_times(path, timed):
    """A table of `clicks` on the study at this path, each beside a bare page's rerun."""
    with chromium() as context, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        bare = bare_seconds(context)
        with running_dashboard(home, path) as (address, _):
            header(f"On {Path(path).name}", "Time", f"Times a bare page ({bare * 1000:.0f} ms)")
            for name, (link, act) in timed.items():
                seconds = interaction_seconds(context, f"{address}/{link}", act)
                row(name, f"{seconds * 1000:,.0f} ms", f"{seconds / bare:.1f}")


def clicks(study, words, texts=None, trained=False):
    """Each kind of click that the study allows: where it starts, and what to do in run number n."""
    word, anchored, periods = f"word?word={words[-1]}", "?method=Diachronic+anchors", study.periods
    sets = [f"{one}|{words[-1]}" for one in words]
    pages = {"Shifted words": True, "Word": True, "Compare": study.has_texts, "Corpus": True}
    pages |= {"Drift": trained, "Anchors": trained, "Date a text": texts, "Classifiers": texts}
    start = f"corpus?word={words[0]}&term={words[0]}&term={words[1]}"
    found = {f"Open {name}": (start, _open(name)) for name, works in pages.items() if works}
    found["Another word"] = word, _type("Word to look at", words)
    found["Search the ranking"] = "", _type("Search the ranking", "aeinst")
    if study.has_texts:
        found["Another term"] = word, _type("Word to look at", sets)
        found["A word's uses"] = f"{word}&view=All+uses", _type("Word to look at", words)
        found["A word's senses"] = f"{word}&view=Senses", _type("Word to look at", words)
        common = study.rank().table.nlargest(1, "count_from")["word"].item()
        found["A page of uses"] = f"word?word={common}&view=All+uses", _type("Page, of", "234567")
    if study.has_texts and len(periods) > REPEATS + 2:
        found["Other periods for a term"] = f"word?word={sets[0]}", _choose("From", periods[1:])
        found["Periods ranked before"] = "", _choose("From", periods[1:3])
    if study.has_texts and (columns := study.contents.filter_choices()):
        column = max(columns, key=lambda name: len(columns[name]))
        filtered = "compare?" + urlencode({"term": words[0], "column": column})
        if len(columns[column]) > REPEATS:
            found["Another filter for a term"] = filtered, _choose("is one of", columns[column])
    if trained:
        found["Move k"] = anchored, _move_k
        found["Switch method"] = anchored, _choose("Method", ("Procrustes", "Anchors"))
    if texts:
        found["Switch protocol"] = anchored, _switch_protocol
        found["Date a text"] = "date_a_text", _date(texts)
    return found


def _open(name):
    def act(page, _):
        for link in ("Word" if name != "Word" else "Corpus", name):
            drawn(page, page.get_by_test_id("stSidebarNav").get_by_text(link, exact=True).click)

    return act


def _type(label, values):
    def act(page, number):
        page.locator(f'input[aria-label^="{label}"]').fill(values[number])
        drawn(page, partial(page.keyboard.press, "Enter"))

    return act


def _choose(label, options):
    def act(page, number):
        box = page.get_by_role("combobox", name=label)
        if not box.is_visible():
            page.locator("summary", has_text=re.compile("periods.* filters", re.I)).click()
            time.sleep(1)  # a list that opens while the box slides down is shut again
        page.keyboard.press("Escape")
        box.click()
        box.fill(name := options[number % len(options)])  # typing opens the list if it has shut
        drawn(page, page.get_by_role("option", name=name, exact=True).click)

    return act


def _move_k(page, number):
    key = "ArrowRight" if number < 4 else "ArrowLeft"
    drawn(page, partial(page.get_by_role("slider").first.press, key))


def _switch_protocol(page, number):
    label = ("continuous", "independent")[number % 2]
    drawn(page, page.get_by_role("radiogroup").get_by_text(label).click)


def _date(texts):
    def act(page, number):
        page.get_by_label("Paste a passage").fill(texts[number])
        drawn(page, page.get_by_role("button", name="Date it").click)

    return act
