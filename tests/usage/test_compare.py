import re
from collections import Counter

import numpy as np
import pandas as pd
import pytest
import scipy

from semchange_core import SemchangeError
from semchange_core.usage import keyness
from semchange_core.usage.intervals import rate_intervals
from tests.sample import sample_table, spelled

FARM, WAR = ([f"{topic}{spelled(n)}" for n in range(6)] for topic in ("farm", "war"))


@pytest.fixture(scope="module")
def raw():
    """The sample's words, with no help from the product."""
    table = sample_table()
    period = (table["year"] // 10 * 10).map(lambda decade: f"{decade}–{decade + 9}")
    return table.assign(period=period, words=table["text"].str.lower().str.findall(r"\w+"))


def test_frequency_equals_a_count_of_the_raw_text(study, raw):
    table = study.compare(["plane|cloud", "of the", "era*"], by="GENRE").frequency
    patterns = {"plane|cloud": "plane|cloud", "of the": "of the", "era*": r"era\w*"}
    assert len(table) == 3 * 4 * 2
    for row in table.itertuples():
        texts = raw[(raw["period"] == row.period) & (raw["genre"] == row.group)]
        uses = texts["text"].str.count(rf"(?i)\b(?:{patterns[row.term]})\b").sum()
        assert (row.uses, row.sources) == (uses, 6)
        assert row.per_million == pytest.approx(1e6 * uses / texts["words"].map(len).sum())
        assert row.low < row.per_million < row.high


def test_collocates_equal_a_count_of_the_raw_text(study, raw):
    table = study.compare("plane").collocates
    for period, rows in table.groupby("period"):
        texts = raw["words"][raw["period"] == period]
        anywhere = Counter(word for words in texts for word in words)
        near = Counter(
            other
            for words in texts
            for place, word in enumerate(words)
            if word == "plane"
            for other in words[max(place - 5, 0) : place] + words[place + 1 : place + 6]
        )
        del near["plane"]
        dice = {w: 14 + np.log2(2 * near[w] / (anywhere["plane"] + anywhere[w])) for w in near}
        assert list(rows["uses"]) == [near[word] for word in rows["word"]]
        assert list(rows["log_dice"]) == pytest.approx(sorted(dice.values())[::-1][:10])
    assert (table["low"] < table["log_dice"]).all()
    assert len(table) == 40


def test_a_question_about_two_groups_is_split_by_them(study):
    table = study.compare("plane", between={"genre": ["letter", "speech"]}).frequency
    assert table.equals(study.compare("plane", by="genre").frequency)


def test_each_term_has_its_own_company(study):
    own = study.compare(["plane", "cloud"], first=1920, last=1930).own_collocates
    topics = own.groupby("term")["word"].agg(lambda words: {word[:3] for word in words})
    assert topics.to_dict() == {"plane": {"war"}, "cloud": {"tra"}}


@pytest.mark.parametrize("authors", [3, 8, 60])
@pytest.mark.parametrize(("mean", "spread"), [(0.5, 0.5), (30, 0), (30, 0.5), (30, 1)])
def test_rates_intervals_cover(authors, mean, spread):
    rng, cells, covered = np.random.default_rng(0), np.repeat(range(6), authors), []
    for _ in range(200):
        sizes = rng.lognormal(0, 0.7, len(cells))
        uses = rng.poisson(mean * sizes * rng.lognormal(-(spread**2) / 2, spread, len(cells)))
        _, low, high = rate_intervals(uses, sizes * 1e6, cells, 6)
        covered.append((low <= mean / 1e6) & (mean / 1e6 <= high))
    assert 0.93 < np.mean(covered) <= (0.99 if mean > 1 else 1)


def test_equal_authors_give_the_exact_poisson_interval():
    _, low, high = rate_intervals(np.full(4, 5), np.full(4, 1000), np.zeros(4, int), 1)
    exact = scipy.stats.chi2.ppf([0.025, 0.975], [40, 42]) / 2
    assert [low[0], high[0]] == pytest.approx(exact / 4000)


@pytest.mark.parametrize("authors", [5, 30])
def test_keyness_intervals_cover(corpus, authors):
    rng, ids = np.random.default_rng(0), len(corpus.vocabulary)

    def side(rate):
        sizes = rng.lognormal(0, 0.5, authors)
        habits = rng.lognormal(0, 0.7, (authors, ids))
        return scipy.sparse.csr_array(rng.poisson(rate * sizes[:, None] * habits)), sizes

    table = pd.concat([keyness.contrast(corpus, side(20), side(10)) for _ in range(10)])
    assert 0.93 < ((table["low"] < 1) & (table["high"] > 1)).mean() < 0.99


def test_keywords_hold_date_constant_and_one_book_makes_none(make_study, raw):
    table = sample_table()
    rng = np.random.default_rng(0)
    # Five of six early authors are Whigs, and one of six late ones.
    number = table["author"].str[-1].astype(int)
    whig = number < np.where(table["year"] < 1920, 5, 1)
    table["party"] = np.where(whig, "Whig", "Tory")
    for words, rows in (("tariff", whig), ("steam", table["year"] < 1920)):
        table.loc[rows, "text"] = [
            re.sub(r"\bthe\b", lambda _, w=words: w if rng.random() < 0.4 else "the", text)
            for text in table["text"][rows]
        ]
    table.loc[0, "text"] = table["text"][0].replace(" of ", " whale" * 10 + " ")
    found = make_study(table).compare(by="party")
    words = found.keywords("whig", "TORY").set_index("word")
    assert (words.index[0], words["key_in"].iloc[0]) == ("tariff", "Whig")
    assert words["q"]["tariff"] < 0.05
    assert not words["differs"][["whale", "steam"]].any()
    assert words["uses"]["tariff"] == table["text"].str.count("tariff").sum()
    early = found.keywords(1900).query("q < 0.05 and log_ratio > 0")["word"]
    assert {f"erawa{letter}" for letter in "abcde"} <= set(early)
    with pytest.raises(SemchangeError, match="two different sides"):
        found.keywords("Whig", "whig")


def test_a_term_moves_along_an_axis_and_others_stay(study):
    found = study.compare(["plane", "the"], axis=f"{','.join(FARM)},nowhere..{','.join(WAR)}")
    plane, ordinary = (rows for _, rows in found.axis.groupby("term"))
    assert (plane["high"][:2] < -1).all()
    assert (plane["low"][2:] > 1).all()
    assert ordinary["position"].abs().max() < 0.2
    assert "too rare: nowhere" in found.axis_note
    first, second = found.axis_passages(found.terms[0])
    assert (first["period"] < "1920").all()
    assert (second["period"] > "1920").all()
    for axis in ("farmaa", "farmaa..nowhere", "farmaa..farmaa"):
        with pytest.raises(SemchangeError, match="axis"):
            _ = study.compare("plane", axis=axis).axis


def test_an_axis_s_intervals_cover(study):
    """Function words fall anywhere in the sample, so their true place is 0."""
    covered = []
    for first, second in (("farm", "war"), ("sea", "law"), ("church", "trade")):
        found = study.compare(
            ["the", "of", "and", "to", "in", "a"], by="genre", axis=[f"{first}*", f"{second}*"]
        )
        covered += list((found.axis["low"] < 0) & (found.axis["high"] > 0))
    assert 0.9 < np.mean(covered) < 1


def test_one_author_in_all_gets_intervals_over_texts(make_study):
    found = make_study(sample_table(authors=2, paragraphs=3).assign(author="A Diarist")).compare(
        "the"
    )
    assert "over texts" in found.notes[-1]
    assert found.frequency["low"].notna().all()


def test_two_writers_are_compared_over_their_texts(make_study):
    table = sample_table()
    table["author"] = np.resize(["Ann", "Ben", "Cy"], len(table))
    ann = table["author"] == "Ann"
    table.loc[ann, "text"] = table["text"][ann].str.replace(" of ", " tariff ")
    study = make_study(table)
    found = study.compare("tariff", between={"author": ["Ann", "Ben"]})
    assert "intervals over texts" in found.notes[-1]
    assert found.frequency["low"].notna().all()
    assert set(found.keywords("Ann", "Ben").query("q < 0.05")["word"]) == {"tariff", "of"}
    assert "intervals over authors" in study.compare("tariff").notes[-1]
    assert "two authors of one group" in study.compare("tariff", by="author").notes[-1]
