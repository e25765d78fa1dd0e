import re

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from semchange_core import Lexicon, SemchangeError
from semchange_core.corpus import terms
from semchange_core.corpus.passages import passages_at
from semchange_core.corpus.terms import find_term

TEXTS = [
    "National security, and NATIONAL\nSecurity; the U.S. and the U.S.S.R. met in the U.S.",
    "Security first. An anti-trust law, a B-52 and B-520s; no no no no no. It is national",
    "security that immigrants and Immigration need. To-day, social security: $100, C++ a_b axb.",
    "חירות האדם וחירות העם. 国家安全很重要。 Liberty or freedom of speech, today.",
]


@pytest.fixture(scope="module")
def table():
    return pd.DataFrame({"text": TEXTS, "year": [1900, 1901, 1910, 1911]})


@pytest.fixture(scope="module")
def small(make_study, table):
    return make_study(table).folder.corpus


def matches(corpus, typed):
    term = find_term(corpus, typed)
    return list(passages_at(corpus, term.positions, lengths=term.lengths)["match"])


@pytest.mark.parametrize(
    ("typed", "pattern"),
    [
        ("national security", r"national\s+security"),
        (' "National  Security." ', r"national\s+security"),
        ("U.S.", r"u\.s\."),
        ("anti-trust", "anti-trust"),
        ("B-52", "b-52"),
        ("b-*", r"b-\w+"),
        ("immigra*", r"immigra\w*"),
        ("*ity", r"\w*ity"),
        ("a_*", r"a_\w*"),
        ("freedom of *", r"freedom of \w+"),
        ("no no", "no no"),
        ("liberty | Freedom|", "liberty|freedom"),
        ("security|national security|sec*", r"national\s+security|security"),
        ("immigra*|-immigrants", "immigration"),
        ("security|-social security", "(?<!social )security"),
        ("$100", r"\$100"),
        ("C++", r"c\+\+"),
        ("*חירות", r"\w*חירות"),
    ],
)
def test_the_uses_are_those_of_the_raw_text(small, typed, pattern):
    expected = [
        hit for text in TEXTS for hit in re.findall(rf"(?i)(?<!\w)(?:{pattern})(?!\w)", text)
    ]
    assert matches(small, typed) == expected != []
    assert matches(small, find_term(small, typed).name) == expected


def test_forms_and_absent_members_are_named(small):
    term = find_term(small, "national security|immigra*|zeppelin")
    assert term.forms().to_numpy().tolist() == [
        ["national security", 2],
        ["immigrants", 1],
        ["immigration", 1],
    ]
    assert term.absent == ("zeppelin",)
    assert matches(small, "anti‐trust") == ["anti-trust"]
    assert matches(small, "国家安全") == ["国家安全"]


@pytest.mark.parametrize("typed", ["secur.ty", "sec.*", "[a-z]+", "(a+)+$", r"\w+", "%", "a%b", ""])
def test_nothing_is_a_regular_expression(small, typed):
    with pytest.raises(SemchangeError):
        find_term(small, typed)


def test_too_much_is_refused(small, monkeypatch):
    monkeypatch.setattr(terms, "MAX_FORMS", 5)
    for typed in ("*", "* *", ".*", "*e*"):
        with pytest.raises(SemchangeError, match="matches too much"):
            find_term(small, typed)
    with pytest.raises(SemchangeError, match="Shorten it"):
        find_term(small, "a|" * 10_000)


@given(st.text("ab*|-. \"'\\%_no\u200b\u0301", max_size=8))
def test_any_typing_gives_uses_or_a_message(small, typed):
    try:
        term = find_term(small, typed)
    except SemchangeError:
        return
    assert ((term.positions + term.lengths)[:-1] <= term.positions[1:]).all()
    assert term.forms()["uses"].sum() == len(term.positions) > 0


def test_terms_follow_the_study_s_word_lists(make_study, table):
    lexicon = Lexicon(merge=(("today", "to-day"),), phrases=("national security", "iron curtain"))
    study = make_study(table, lexicon=lexicon)
    assert matches(study.folder.corpus, "to-day") == ["To-day", "today"]
    assert matches(study.folder.corpus, "national security, and") == ["National security, and"]
    assert "count as theirs: national_security." in study.word("security").matched
    assert "found in no text: “iron curtain”." in study.contents.reading_notes()[-1]


def test_a_named_set_is_kept_and_hides_no_word(make_study, table):
    study = make_study(table)
    study.sets.keep("Free words", "Liberty | freedom")
    assert study.open(study.path).sets.read() == {"Free words": "liberty|freedom"}
    assert (study.word("free WORDS").word, study.word("free words|today").uses) == ("Free words", 3)
    with pytest.raises(SemchangeError, match="would hide it"):
        study.sets.keep("liberty", "liberty|freedom")
    study.sets.remove("free words")
    assert study.sets.read() == {}
