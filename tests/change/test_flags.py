"""What must not pass for a change of meaning: compounds, formulas, names and spellings."""

import re

import numpy as np
import pytest

from semchange_core.change import wording
from semchange_core.change.compounds import compounds_of
from semchange_core.change.context.lists import with_variants
from semchange_core.change.context.variants import find_variants
from semchange_core.corpus.terms import find_term
from tests.sample import FUNCTION_WORDS, TOPICS, sample_table

RESPELLED = [f"{topic}cd" for topic in TOPICS]


@pytest.fixture(scope="module")
def table():
    table = sample_table()
    year, two_authors = table["year"], table["author"].isin(["Author 1930-0", "Author 1930-1"])
    for rows, old, new in [
        (year >= 1920, "plane", "Plane"),
        (year >= 1910, "cloud", "cloud nine"),
        (year >= 1920, r"\b[Ll]awa[b-e]\b", "lawaa"),
        (two_authors, r"\bwar[ab][a-j]\b", "seaaa"),
        (year >= 1920, r"\bwarc[ab]\b", "farmaa-shot"),
        (year >= 1920, r"\bwarcc\b", "chain of farmab"),
        (year >= 1920, r"\btradeaa\b", "engine"),
        (table.index == 0, r"\bseabb\b", "engine"),
        (year.between(1910, 1929), r"\btradeab\b", "meteor"),
        *((year < 1920, f"(?i){word}", f"h{word}") for word in RESPELLED),
    ]:
        table.loc[rows, "text"] = table["text"][rows].str.replace(old, new, regex=True)
    return table


@pytest.fixture(scope="module")
def messy(make_study, table):
    return make_study(table)


def test_flags_name_the_cause_and_leave_other_words_alone(messy):
    ranking = messy.rank()
    flagged = ranking.table.query("flags != ''").set_index("word")
    assert flagged["flags"].to_dict() == {
        "plane": "name",
        "cloud": "phrase",
        "farmab": "phrase",
        "seaaa": "few sources",
    }
    assert list(flagged["phrase"][["cloud", "farmab"]]) == ["cloud nine", "chain of farmab"]
    assert not set(flagged.index) & set(ranking.unflagged().table["word"])


def test_a_compound_does_not_pass_for_its_part(messy, table):
    assert messy.rank().row("farmaa").score < 0.1
    corpus = messy.folder.corpus
    found = compounds_of(find_term(corpus, "farmaa"), np.ones(len(table), bool))
    expected = table["text"].str.count("farmaa-shot").sum()
    assert found[["compound", "uses"]].to_numpy().tolist() == [["farmaa-shot", expected]]
    assert f"farmaa-shot ({expected})" in wording.compounds("farmaa", found)
    new = messy.rank().listed("new").set_index("word")
    assert (new["flags"]["shot"], new["phrase"]["shot"]) == ("phrase", "farmaa-shot")


def test_a_word_is_in_one_list_and_flagged_ones_can_be_hidden(messy):
    ranking = messy.rank()
    lists = {kind: set(ranking.listed(kind)["word"]) for kind in wording.LISTS}
    assert {"nine", "erazaa"} <= lists["new"]
    assert {"lawab", "erawaa"} <= lists["vanished"]
    assert "lawaa" in lists["frequency-only"]
    assert "meteor" in lists["new"] | lists["vanished"]
    assert sum(map(len, lists.values())) == len(set().union(*lists.values()))
    hidden = messy.rank(kind="new", hide_flagged=True)
    assert lists["new"] - set(hidden.rows["word"]) >= {"nine", "shot"}
    assert "erazaa" in set(hidden.rows["word"])
    assert "Hidden because they are flagged" in hidden.description


def test_a_word_that_took_off_comes_with_its_first_use(messy):
    row = messy.rank().listed("took-off").set_index("word").loc["engine"]
    assert (row["period"], row["first_use"]) == ("1920–1929", "1900")
    assert re.search(r"sea.* engine|engine .*sea", row["first_passage"], re.IGNORECASE)
    assert re.search(r"trade.* engine|engine .*trade", row["passage"], re.IGNORECASE)


def test_variants_are_found_and_flagged_but_like_words_are_not(messy):
    corpus = messy.folder.corpus
    # All words of a topic are alike here, and many differ by one letter.
    space = np.array([[topic in word for topic in TOPICS] for word in [*corpus.words, ""]], float)
    found = find_variants(corpus, space)
    assert dict(zip(found["word"], found["variant"], strict=True)) == {
        word: f"h{word}" for word in RESPELLED
    }
    vanished = with_variants(messy.rank().lists, found)["vanished"]
    assert set(vanished["word"][vanished["flag_spelling"]]) == set(found["variant"])
    assert find_variants(corpus, space * 0).empty


@pytest.mark.parametrize(("old", "found"), [("seäcd", True), ("seaxd", True), ("peacd", False)])
def test_a_pair_alone_is_a_variant_if_it_opens_alike(make_study, old, found):
    table = sample_table()
    table["text"] = table["text"].str.replace(r"(?i)\bseac[a-j]", "seacd", regex=True)
    early = table["year"] < 1920
    table.loc[early, "text"] = table["text"][early].str.replace("seacd", old)
    corpus = make_study(table).folder.corpus
    space = np.array([[word in ("seacd", old)] for word in [*corpus.words, ""]], float)
    pairs = find_variants(corpus, space)[["word", "variant"]].to_numpy().tolist()
    assert pairs == [["seacd", old]] * found


def test_names_are_not_taken_for_spellings(make_study):
    table = sample_table()
    for topic in TOPICS:
        for rows, first in ((table["year"] < 1920, "R"), (table["year"] >= 1920, "L")):
            named = table["text"][rows].str.replace(f"(?i){topic}cd", f"{first}{topic}", regex=True)
            table.loc[rows, "text"] = named
    corpus = make_study(table).folder.corpus
    space = np.array([[topic in word for topic in TOPICS] for word in [*corpus.words, ""]], float)
    assert find_variants(corpus, space).empty


def test_an_aside_or_an_abbreviation_is_flagged(make_study):
    table = sample_table()
    late = table["year"] >= 1920
    for old, new in ((r"\bplane\b", "plane."), (r"\bwarc[ab]\b", "(laughter)")):
        table.loc[late, "text"] = table["text"][late].str.replace(old, new, regex=True)
    ranking = make_study(table).rank()
    assert (ranking.row("plane").phrase, ranking.row("cloud").phrase) == ("plane.", "")
    assert ranking.listed("new").set_index("word")["phrase"]["laughter"] == "(laughter)"


def test_where_nouns_have_capitals_a_name_is_one_without_an_article(make_study):
    table = sample_table()
    for old, new in [
        (rf"\b({'|'.join(FUNCTION_WORDS)})\b", "und"),
        (r"\b(?:sea|farm|law|war)(?=[a-j]{2}\b)", lambda noun: f"die {noun[0].title()}"),
        (r"\btradeaa\b", "Ilse"),
        (r"\btradeab\b", "I"),
    ]:
        table["text"] = table["text"].str.replace(old, new, regex=True)
    ranking = make_study(table).rank().table
    assert list(ranking["word"][ranking["flag_name"]]) == ["ilse"]
