"""Terms: how often the intervals cover, and how soon a new term is on screen.

python -m benchmarks.terms coverage
python -m benchmarks.terms page STUDY WORD...
"""

import sys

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


def page(path, *words):
    """Sets of seven words. Other periods need a study with eight or more."""
    from benchmarks import in_browser

    clicks = in_browser.clicks(Study.open(path), words)
    in_browser.print_times(path, {name: one for name, one in clicks.items() if "term" in name})


if __name__ == "__main__":
    {"coverage": coverage, "page": page}[sys.argv[1]](*sys.argv[2:])
