from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.stats import false_discovery_control, spearmanr, t

from semchange_core import PeriodRule
from semchange_core.change import units
from semchange_core.change.context import measure as context
from semchange_core.change.context.space import context_space
from semchange_core.change.contrast import Stack, at_splits
from semchange_core.change.intervals import student
from semchange_core.change.planted import plant_change, shuffle_dates
from semchange_core.change.score import FLOOR, score_at
from semchange_core.change.significance import MARGIN, p_values, q_values, shuffled_steps
from semchange_core.corpus.selection import ALL, Selection
from semchange_core.errors import SettingError, TooLittleTextError
from semchange_core.study.ranking import METHODS
from tests.sample import CHANGED, TOPICS, sample_table, sentence, spelled


def random_stack(size=12):
    rng = np.random.default_rng(0)
    means, uses = rng.normal(0.3, 1, (size, 5)), rng.integers(1, 9, size).astype(np.float32)
    steps = np.arange(size) * 2 // size
    means[steps == 1] += 1
    weighted = (means * np.sqrt(uses)[:, None]).astype(np.float32)
    stack = Stack(*(part[None] for part in (np.arange(size), steps, uses, uses, weighted)))
    return stack, means, np.sqrt(uses), steps


def by_the_formula(means, weights, steps, owners):
    """d, noise and the score, pair by pair."""

    def pairs(first, second, same_owner_too):
        found = [
            (weights[i] * weights[j], means[i] @ means[j])
            for i in np.flatnonzero(steps == first)
            for j in np.flatnonzero(steps == second)
            if same_owner_too or owners[i] != owners[j]
        ]
        return np.average([x for _, x in found], weights=[w for w, _ in found])

    d, plain = (pairs(0, 0, all_) + pairs(1, 1, all_) - 2 * pairs(0, 1, all_) for all_ in (0, 1))
    strength = max(pairs(0, 0, False) + pairs(1, 1, False), 0)
    return d, plain - d, d / (strength + max(plain - d, 0) + FLOOR)


def test_the_contrast_follows_the_formula():
    stack, means, weights, steps = random_stack()
    found = at_splits(stack, np.array([[True], [False]]), stack.step)
    d, noise, _ = by_the_formula(means, weights, steps, np.arange(12))
    assert (found.difference.item(), found.noise.item()) == pytest.approx((d, noise), rel=1e-4)


@pytest.mark.parametrize("owners", [np.arange(12), np.arange(12) % 6])
def test_the_score_and_its_interval_follow_the_formula(owners):
    stack, means, weights, steps = random_stack()
    found = score_at(stack, np.array([1]), owners)
    score = by_the_formula(means, weights, steps, owners)[2]
    left_out = [
        by_the_formula(*(part[owners != one] for part in (means, weights, steps, owners)))[2]
        for one in np.unique(owners)
    ]
    error = np.std(left_out) * np.sqrt(len(left_out) - 1)
    assert found["score"].item() == pytest.approx(score, rel=1e-4)
    assert found["low"].item() == pytest.approx(max(score - t.ppf(0.975, 5) * error, 0), abs=2e-3)


def test_critical_values_and_q_agree_with_scipy():
    freedom = np.array([2, 3, 5, 30, 1000])
    assert student(freedom) == pytest.approx(t.ppf(0.975, freedom), rel=0.01)
    statistics = np.random.default_rng(0).normal(size=(50, 201)).round(1)
    statistics[:10, 0] += 3
    null = statistics[:, 1:].ravel()
    p = [(1 + (null >= value - 1e-9).sum()) / (1 + len(null)) for value in statistics[:, 0]]
    assert q_values(p_values(statistics)) == pytest.approx(
        false_discovery_control(np.minimum(MARGIN * np.array(p), 1))
    )


def test_permutations_keep_the_periods_sizes_and_are_even():
    steps = np.repeat([0, 1], [50, 10])
    table = shuffled_steps(steps, np.arange(60), np.zeros(60), 0, 200)
    assert (np.sort(table, axis=0) == steps[:, None]).all()
    assert table[50:, 1:].mean() == pytest.approx(1 / 6, abs=0.03)


def test_known_changes_lead_with_their_onsets(study):
    top = study.rank().top(2).set_index("word")
    for word, (_, _, decade) in CHANGED.items():
        row = top.loc[word]
        assert row["onset"] == row["onset_first"] == row["onset_last"] == f"{decade}–{decade + 9}"
        assert (row["shape"], row["flags"]) == ("break", "")
        assert 0.5 < row["low"] < row["score"] < row["high"]


@pytest.fixture(scope="module")
def still(make_study):
    return make_study(sample_table(1, authors=9, changed={})).folder.corpus


@pytest.mark.parametrize("by", ["document", "author"])
@pytest.mark.parametrize("uneven", [False, True])
def test_shuffled_dates_raise_no_alarm(still, by, uneven):
    space = context_space(still)
    if uneven:
        still = still.with_periods((np.arange(len(still.documents)) >= 60).astype(int), "ab")
    tables = [
        context.analyse(shuffle_dates(still, seed, by), space, ALL, seed).scores
        for seed in range(20)
    ]
    assert sum((table["q"] < 0.05).any() for table in tables) <= 3  # 1 is expected
    rows = pd.concat(tables)
    assert (rows["low"] <= 0).mean() >= 0.95
    assert abs(spearmanr(rows["score"], rows["count_from"] + rows["count_to"]).statistic) < 0.15


@pytest.fixture(scope="module")
def crowded(make_study):
    """So many authors that they are tested in pools."""
    return make_study(sample_table(2, authors=70, paragraphs=2)).folder.corpus


def test_authors_in_pools_show_the_changes_and_raise_no_alarm(crowded):
    space = context_space(crowded)
    found = context.analyse(crowded, space, ALL, 0)
    assert found.units.pools_a_period
    top = found.scores[:2].set_index("word")
    assert (top["q"] < 0.05).all()
    assert top["onset"].str[:4].to_dict() == {w: str(at) for w, (*_, at) in CHANGED.items()}
    shuffled = (shuffle_dates(crowded, seed, "author") for seed in range(20))
    p = pd.concat(context.analyse(one, space, ALL, 0).scores for one in shuffled)["p"]
    assert (p < 0.05).mean() < 0.05
    assert (p < 0.005).mean() < 0.005


def test_pools_leave_the_scores_as_they_are(crowded, monkeypatch):
    two, space = Selection(("1900–1909", "1930–1939")), context_space(crowded)
    monkeypatch.setattr(units, "_POOLS", 32)
    pooled = context.analyse(crowded, space, two, 0)
    assert pooled.units.pools_a_period
    monkeypatch.setattr(units, "_POOLS", 1_000)
    single = context.analyse(crowded, space, two, 0)
    pd.testing.assert_series_equal(pooled.scores["score"], single.scores["score"])


@pytest.mark.parametrize("min_count", [5, 60, 150])
def test_another_minimum_count_reuses_rows_and_gives_the_same_scores(
    corpus, min_count, monkeypatch
):
    monkeypatch.setattr(context, "_FEWEST_TESTED", 0)
    space = context_space(corpus)
    known = context.analyse(corpus, space, ALL, 0)
    monkeypatch.setattr(context, "mean_uses", lambda *_: known.centres)
    afresh, reused = (
        context.analyse(corpus, space, ALL, 0, min_count, one).scores for one in (None, known)
    )
    columns = ["score", "onset", "count_from", "count_to"]
    pd.testing.assert_frame_equal(
        *(table.set_index("word").sort_index()[columns] for table in (afresh, reused)), atol=1e-4
    )
    assert reused["q"].to_numpy() == pytest.approx(false_discovery_control(reused["p"]))


def test_words_that_never_stand_side_by_side_are_still_ranked(make_study):
    table = sample_table()
    listed = make_study(table.assign(text=table["text"].str.replace(" ", ", ")))
    assert set(listed.rank().top(2)["word"]) == set(CHANGED)


def test_authors_who_span_periods_are_not_counted_twice(make_study):
    """Each author gives words a topic of their own, and writes in four years on end."""
    rng, rows = np.random.default_rng(0), []
    for author in range(12):
        habits = {f"habit{spelled(n)}": (*[rng.choice(TOPICS)] * 2, 0) for n in range(20)}
        for year in range(1900 + 4 * author, 1904 + 4 * author):
            text = " ".join(sentence(rng, 1900, habits) for _ in range(60))
            rows.append({"text": text, "year": year, "author": f"Author {author}"})
    assert make_study(pd.DataFrame(rows), periods=PeriodRule(every=1)).rank().top().empty


def test_planted_words_are_found_with_their_onsets(still):
    made = plant_change(still, 40, 0)
    found = context.rank_by_context(made.corpus, 0).top(None)
    found = found.merge(made.table, on="word", suffixes=("", "_planted"))
    truth = np.array(still.periods)[found["onset_planted"]]
    assert len(found) >= 0.65 * 40
    assert (found["onset"] == truth).mean() >= 0.9
    assert ((found["onset_first"] <= truth) & (truth <= found["onset_last"])).mean() >= 0.95


def test_when_nothing_passes_it_says_so(still):
    ranking = context.rank_by_context(still, 0)
    assert ranking.top().empty
    assert ranking.verdict.startswith("None of the")


def test_one_text_a_period_gets_no_q(make_study):
    table = sample_table().assign(year=lambda rows: rows["year"] // 10 * 10)
    ranking = make_study(table.groupby("year")["text"].agg(" ".join).reset_index()).rank()
    assert ranking.table[["q", "low"]].isna().all(axis=None)
    assert "untested" in ranking.verdict


def test_the_sentences_of_one_text_are_one_unit(make_study):
    table = sample_table(authors=1, paragraphs=100).drop(columns="author")
    table = table.assign(text=table["text"].str.split("\n\n")).explode("text")
    assert make_study(table).rank().table["q"].isna().all()


def test_a_tiny_corpus_is_refused(make_study):
    with pytest.raises(TooLittleTextError, match="at least 10,000"):
        make_study(sample_table(authors=2, paragraphs=8)).rank()


def test_copies_are_no_further_evidence(study, make_study):
    table = sample_table()
    copies = table.assign(author=table["author"] + " again", title=None)
    ranking = make_study(pd.concat([table, copies])).rank()
    columns = ["word", "count_from", "count_to"]
    assert ranking.top(2)[columns].equals(study.rank().top(2)[columns])
    assert "in repeated passages were set aside" in ranking.summary


def test_two_periods_and_a_filter(study):
    both = study.rank(first="1900", last="1910–1919").table.set_index("word")
    assert both.loc["cloud", "q"] < 0.05 < both.loc["plane", "q"]
    letters = study.rank(where={"Genre": "letter"})
    table = sample_table()
    expected = table["text"][table["genre"] == "letter"].str.lower().str.count(r"\bplane\b").sum()
    row = letters.table.set_index("word").loc["plane"]
    assert row["count_from"] + row["count_to"] == expected
    assert "genre is letter" in letters.summary


def test_a_word_list_only_chooses_rows(study):
    chosen = study.rank(words=["PLANE", "absent"])
    assert chosen.table.drop(columns="q_listed").equals(study.rank().table.query("word == 'plane'"))
    assert "absent" in chosen.description


def test_an_option_that_the_method_ignores_is_refused(study):
    with pytest.raises(SettingError, match="no use for “k”"):
        study.rank("context", k=5)


def test_a_period_that_is_one_long_text_counts_by_blocks(study, monkeypatch):
    monkeypatch.setattr(units, "LONG_FILE", 5_000)
    corpus = study.folder.corpus
    nameless = corpus.documents.assign(author=None, title="All", first_year=0, last_year=0)
    found = context.analyse(replace(corpus, documents=nameless), context_space(corpus), ALL, 0)
    assert set(found.scores[:2]["word"]) == set(CHANGED)
    assert "blocks of text" in found.units.description
    assert np.bincount(found.units.steps) == pytest.approx(40, abs=2)


@pytest.mark.parametrize("method", [name for name in METHODS if name != "encoder"])
def test_every_method_keeps_the_contract(study, method):
    ranking = study.rank(method)
    assert {"word", "score", "q", "count_from", "count_to"} <= set(ranking.table)
    assert ranking.table["score"].is_monotonic_decreasing
    assert ranking.table["word"].is_unique
    assert "plane" in list(ranking.table["word"][:20])
    assert ranking.question.method == method
    assert "<table" in ranking._repr_html_()
