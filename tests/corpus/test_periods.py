import numpy as np
import pandas as pd
import pytest

from semchange_core.corpus.periods import PeriodRule, assign_periods
from semchange_core.corpus.store import find_period
from semchange_core.errors import SemchangeError


def periods(years=None, *, last=None, months=None, names=None, words=1000, authors=None, **rule):
    count = len(years or names)
    frame = pd.DataFrame(
        {
            "first_year": pd.array(years or [None] * count, dtype="Int64"),
            "last_year": pd.array(last or years or [None] * count, dtype="Int64"),
            "month": pd.array(months or [None] * count, dtype="Int64"),
            "named_period": pd.array(names or [None] * count, dtype="string"),
            "author": pd.array(authors or [None] * count, dtype="str"),
            "words": words,
        }
    )
    return assign_periods(frame, PeriodRule(**rule))


def test_width_gives_round_periods_and_tells_of_gaps():
    found = periods([1946, 1951, 1959, 1984, None], every=10)
    assert found.labels == ("1940–1949", "1950–1959", "1980–1984")
    assert found.codes.tolist() == [0, 1, 1, 2, -1]
    assert "no text from 1960–1979" in found.note


def test_an_edge_opens_a_period():
    found = periods([1800, 1849, 1850, 1900], edges=(1900, 1850))
    assert found.labels == ("1800–1849", "1850–1899", "1900")
    assert found.codes.tolist() == [0, 0, 1, 2]


def test_a_range_belongs_to_the_period_of_its_middle_year():
    found = periods([1800, 1840, 1830, 1900], last=[1800, 1870, 1860, 1900], edges=(1850,))
    assert found.codes.tolist() == [0, 1, 0, 1]
    assert "(2 here)" in found.note


def test_years_before_christ():
    found = periods([-150, -44, 79], every=100)
    assert found.labels == ("200–101 BC", "100–1 BC", "1–79")


@pytest.mark.parametrize(("words", "fewest", "most"), [(300, 2, 2), (2500, 3, 5), (10_000, 7, 9)])
def test_automatic_periods_grow_with_the_corpus(words, fewest, most):
    found = periods(list(range(1800, 2000)), words=words)
    assert fewest <= len(found.labels) <= most
    assert all(edge % 5 == 0 for edge in found.edges)
    assert found.codes.tolist() == sorted(found.codes)


def test_periods_narrow_as_the_text_grows_a_thousandfold():
    years = np.arange(1960, 2026)
    years = np.repeat(years, (3 + 3000 * 1.25 ** (years - 2025.0)).astype(int))
    found = periods(years.tolist(), words=600)
    widths = np.diff([1960, *found.edges, 2026])
    assert 9 <= len(widths) <= 13
    assert widths[0] >= 20
    assert max(widths[-3:]) <= 2
    assert np.bincount(found.codes).min() * 600 >= 50_000
    assert found.labels[-1].endswith("2025")


def test_few_sources_make_few_periods_however_long_their_texts():
    years = list(range(1840, 1920))
    assert len(periods(years, words=100_000).labels) == 8
    found = periods(years, words=100_000, authors=[f"A{(year - 1840) // 7}" for year in years])
    assert len(found.labels) <= 3


@pytest.mark.parametrize("seed", range(30))
def test_automatic_periods_hold_their_texts_and_stay_within_them(seed):
    rng = np.random.default_rng(seed)
    spread = rng.lognormal(rng.uniform(0, 5), rng.uniform(0.2, 1.2), rng.integers(2, 3000))
    years = [2020, *(2019 - spread.clip(0, 1500).astype(int)).tolist()]
    found = periods(years, words=int(10 ** rng.uniform(0, 5)))
    spans = np.array([(label.split("–") * 2)[:2] for label in found.labels], int)
    assert len(spans) == len(set(found.codes)) >= 2
    assert (spans[0, 0], spans[-1, 1]) == (min(years), 2020)
    assert ((spans[found.codes, 0] <= years) & (years <= spans[found.codes, 1])).all()


def test_the_last_period_is_found_by_its_full_width_too():
    assert find_period(("2010–2019", "2020–2022"), "2020-2029") == 1
    assert find_period(("2010–2019", "2020"), "2020-2029") == 1


def test_a_stray_early_text_is_not_a_period_of_its_own():
    found = periods([1500, *range(1900, 2000)], words=10_000)
    assert (found.codes == 0).sum() > 5


def test_short_spans_get_quarters_or_months():
    quarters = periods([2020] * 12 + [2021] * 12, months=[*range(1, 13)] * 2, words=100_000)
    assert quarters.labels[:2] == ("Q1 2020", "Q2 2020")
    assert quarters.codes.tolist() == [month // 3 for month in range(24)]
    assert periods([2020] * 2, months=[3, 4]).labels in (
        ("Mar 2020", "Apr 2020"),
        ("Q1 2020", "Q2 2020"),
    )
    assert periods([2020] * 2, months=[4, 5]).labels == ("Apr 2020", "May 2020")


def test_a_few_separate_ranges_are_the_periods():
    assert periods([1810, 1960], last=[1860, 2010]).labels == ("1810–1860", "1960–2010")


@pytest.mark.parametrize(
    "ordered",
    [
        ["2", "10"],
        ["phase 2", "phase 10"],
        ["IV", "IX", "X"],
        ["early", "middle", "late"],
        ["Old English", "Middle English", "Modern English"],
        ["2nd century BC", "1st century BC", "1st century"],
        ["December 2019", "April 2020"],
    ],
)
def test_named_periods_keep_their_order_in_time(ordered):
    found = periods(names=ordered[::-1])
    assert list(found.labels) == ordered
    assert found.codes.tolist() == list(range(len(ordered)))[::-1]


def test_named_periods_follow_their_dates_or_the_users_order():
    names = ["Stuart", "Tudor"]
    assert periods([1650, 1550], names=names).labels == ("Tudor", "Stuart")
    assert periods(names=names, order=("Tudor", "Stuart")).codes.tolist() == [1, 0]


def test_dates_are_used_when_few_documents_have_a_named_period():
    assert not periods([1800, 1850, 1900, 1950], names=["a", "b", None, None]).named


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"years": [1850, 1850]}, "one period"),
        ({"years": [1851, 1859], "every": 10}, "smaller width"),
        ({"years": [1851, 1859], "every": 0}, "0 years wide"),
        ({"years": [1800, 1950], "edges": (1850, 1900)}, "1850–1899 would be empty"),
        ({"years": [1800, 1950], "edges": (1700,)}, "before 1700 would be empty"),
        ({"years": list(range(1800, 1950)), "every": 1}, "limit is 100"),
        ({"names": ["a", "a"]}, "one period"),
        ({"names": ["a", "b"], "every": 10}, "no dates"),
        ({"names": ["a", "b"], "order": ("a",)}, "each period once"),
    ],
)
def test_impossible_periods_name_the_cause(arguments, message):
    with pytest.raises(SemchangeError, match=message):
        periods(**arguments)
