"""Terms: how often the intervals cover, and how soon a new term is on screen.

python -m benchmarks.terms coverage
python -m benchmarks.terms page STUDY TERM...
"""

import sys
import tempfile
from pathlib import Path

import numpy as np

from semchange_core import Study
from semchange_core.usage.intervals import rate_intervals

PERIODS, RUNS = 6, 500


def coverage():
    """Authors differ in size and, by a log-normal factor, in their rate."""
    print("Authors a period | Uses an author | Spread 0 | 0.5 | 1")
    for authors in (2, 5, 12, 60):
        for mean in (0.5, 30):
            shares = (f"{_covered(authors, mean, spread):.0%}" for spread in (0, 0.5, 1))
            print(authors, mean, *shares, sep=" | ")


def _covered(authors, mean, spread):
    random, cells, covered = np.random.default_rng(1), np.repeat(range(PERIODS), authors), []
    for _ in range(RUNS):
        sizes = random.lognormal(0, 0.7, len(cells))
        habits = random.lognormal(-(spread**2) / 2, spread, len(cells))
        _, low, high = rate_intervals(
            random.poisson(mean * sizes * habits), sizes * 1e6, cells, PERIODS
        )
        covered.append((low <= mean / 1e6) & (mean / 1e6 <= high))
    return np.mean(covered)


def page(path, *terms):
    """Seven terms, on a study with eight periods or more. A selection measures its term anew."""
    from benchmarks import in_browser
    from tests.browser.server import running_dashboard

    study = Study.open(path)
    print(study.word(f"{terms[0]}|{terms[1]}").verdict)  # which stores the context space
    firsts = study.periods[1:-1]

    def choose(tab, number):
        if not number:
            tab.get_by_text("Method, periods and filters").click()
        tab.get_by_role("combobox", name="From").click()
        tab.get_by_role("option", name=firsts[number], exact=True).click()

    with (
        tempfile.TemporaryDirectory() as home,
        in_browser.chromium() as context,
        running_dashboard(Path(home), path) as (address, _),
    ):
        bare = in_browser.bare_seconds(context)
        link = f"{address}/word?word={terms[0]}"
        typing = in_browser.interaction_seconds(
            context, f"{link}&from={study.periods[0]}", in_browser.open_word(terms[1:])
        )
        choosing = in_browser.interaction_seconds(context, link, choose)
    for name, seconds in (
        ("A bare page", bare),
        ("A new term", typing),
        ("A new selection", choosing),
    ):
        print(f"{name}: {seconds:.2f} s, {seconds / bare:.1f} times a bare page")


if __name__ == "__main__":
    {"coverage": coverage, "page": page}[sys.argv[1]](*sys.argv[2:])
