"""Two groups in place of two times."""

import html
import json
import re

import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

from semchange_core.change.contrast import Stack
from semchange_core.change.groups.contrast import score_groups, shuffled_sides
from semchange_core.cli.main import cli
from semchange_core.errors import SettingError, TooLittleTextError
from semchange_core.report.writing import report_html
from tests.sample import CHANGED, DECADES, sentence
from tests.ui.drawing import drawn, said

PARTIES = {"between": {"party": ["Whig", "Tory"]}}
# How Tories use these words, from which decade on. Whigs keep to the first topic.
TORY = {"reform": ("law", "church", 1900), "union": ("trade", "war", 1920)}
WHIG = {word: (old, old, 0) for word, (old, _, _) in TORY.items()}


@pytest.fixture(scope="module")
def table():
    """Tories grow from a fifth to four fifths, while "plane" and "cloud" change for everyone."""
    rng, rows = np.random.default_rng(0), []
    for step, decade in enumerate(DECADES):
        for author in range(10):
            party = "Tory" if author < 2 + 2 * step else "Whig"
            words = CHANGED | (TORY if party == "Tory" else WHIG)
            text = " ".join(sentence(rng, decade, words) for _ in range(90))
            year = decade + 3 * author % 10
            rows.append((text, year, f"Author {decade}-{author}", party, str(year < 1915)))
    return pd.DataFrame(rows, columns=["text", "year", "author", "party", "early"])


@pytest.fixture(scope="module")
def parties(make_study, table):
    return make_study(table)


def test_a_difference_of_group_is_found_and_one_of_date_is_not(parties, table):
    ranking = parties.rank(**PARTIES)
    assert list(ranking.top(2)["word"]) == ["reform", "union"]
    assert max(ranking.row(word).score for word in CHANGED) < 0.05
    assert not set(CHANGED) & set(ranking.top(None)["word"])
    uses = table["text"].str.lower().str.count(r"\breform\b").groupby(table["party"]).sum()
    row = ranking.row("reform")
    assert (row.count_from, row.count_to) == (uses["Whig"], uses["Tory"])
    assert ranking.headings["count_to"] == "Uses in Tory"


def test_the_difference_follows_the_formula():
    rng = np.random.default_rng(0)
    cells = np.array([0, 0, 0, 0, 1, 1, 2, 3, 3, 4, 4, 4])  # the third period lacks a group
    means, uses = rng.normal(size=(12, 5)), rng.integers(1, 9, 12).astype(np.float32)
    weighted = (means * np.sqrt(uses)[:, None]).astype(np.float32)
    stack = Stack(*(part[None] for part in (np.arange(12), cells, uses, uses, weighted)))
    totals = np.bincount(cells, np.sqrt(uses), 6)
    other = totals[(cells + 3) % 6]
    weights = np.sqrt(uses) * other / (totals[cells] + other)

    def product(first, second):
        pairs = np.outer(weights * (cells // 3 == first), weights * (cells // 3 == second))
        return np.average(means @ means.T, weights=pairs * (1 - np.eye(12)))

    expected = product(0, 0) + product(1, 1) - 2 * product(0, 1)
    found = score_groups(stack, 3, np.arange(12), 1)
    assert found["difference"].item() == pytest.approx(expected, rel=1e-3)


def test_sources_are_permuted_whole_and_within_periods():
    owners = np.array([0, 0, 1, 2, 3, 4, 5, 6, 6])
    sides, strata = np.array([0, 0, 0, 1, 0, 1, 1, 0, 1]), np.array([0, 0, 0, 0, 1, 1, 1, 1, 1])
    table = shuffled_sides(sides, owners, strata, 0, 600)
    assert (table[:, 0] == sides).all()
    assert (table[0] == table[1]).all()
    assert (table[7] != table[8]).all()
    assert (table[1:4].sum(axis=0) == 1).all()
    assert (table[4:7].sum(axis=0) == 2).all()
    assert table[[0, 4, 7]].mean(axis=1) == pytest.approx([1 / 3, 2 / 3, 1 / 2], abs=0.06)


def test_a_word_shows_each_groups_passages_and_since_when(parties):
    union, reform = (parties.word(word, **PARTIES) for word in ("union", "reform"))
    assert (union.onset, reform.onset) == ("1920–1929", None)
    assert "mainly since 1920–1929" in union.verdict
    assert list(union.course["low"] > 0) == [False, False, True, True]
    passages = reform.passages_by_use()
    for party, topic in (("Whig", "law"), ("Tory", "church")):
        assert (passages[party]["before"] + passages[party]["after"]).str.contains(topic).all()
        assert reform.company.query("change == @party")["word"].iloc[0].startswith(topic)
    assert parties.word("reform|union", **PARTIES).row.finding == "differs"
    assert "Whig has 0 uses" in parties.word("erazaa", first=1900, last=1910, **PARTIES).verdict


def test_no_interface_says_that_a_word_changed(parties, monkeypatch):
    options = [str(parties.path), "--between", "party=whig", "--between", "party=tory"]
    ranked, told = (
        CliRunner().invoke(cli, command, catch_exceptions=False)
        for command in (["rank", *options], ["word", *options, "union", "--json"])
    )
    assert json.loads(told.stdout)["onset"] == "1920–1929"
    link = {"between": "party", "groups": ["Whig", "Tory"]}
    pages = [
        drawn(monkeypatch, parties, **link),
        drawn(monkeypatch, parties, "word", word="union", **link),
    ]
    report = html.unescape(report_html(parties, parties.rank(**PARTIES)))
    for text in (ranked.output, told.output, *map(said, pages), report.partition("<body")[2]):
        assert "Whig and Tory" in text
        assert not re.search(
            r"(?i)\bchanged\b|old use|new use", re.sub(r"(?s)<script.*?</script>", "", text)
        )


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"between": {"party": "Whig"}}, SettingError, "two different values of one column"),
        ({"between": {"party": "Whig", "early": "True"}}, SettingError, "of one column"),
        (PARTIES | {"method": "procrustes"}, SettingError, "cannot compare groups"),
        (PARTIES | {"where": {"party": "Whig"}}, SettingError, "no text whose party is Tory"),
        (
            {"between": {"early": ["True", "False"]}, "first": 1900, "last": 1920},
            TooLittleTextError,
            "no texts from the same time",
        ),
    ],
)
def test_what_cannot_be_compared_is_refused(parties, arguments, error, message):
    with pytest.raises(error, match=message):
        parties.rank(**arguments)


def test_groups_that_divide_a_period_by_date_are_not_contemporaries(parties):
    with pytest.raises(TooLittleTextError, match="same time"):
        parties.rank(between={"early": ["True", "False"]})
