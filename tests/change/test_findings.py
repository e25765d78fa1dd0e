"""What the ranking may say of a word: p, q_listed, findings and their sentences."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import false_discovery_control

from semchange_core.change import wording
from semchange_core.change.question import Question
from semchange_core.change.ranking import spelled_out
from semchange_core.corpus.terms import find_term
from semchange_core.study import change
from tests.sample import sample_table


def alone(study, word):
    found = change.term_analysis(study.folder, Question(), find_term(study.folder.corpus, word))
    return found.row


def test_a_listed_word_pays_only_for_the_list(study):
    whole = study.rank().table
    assert list(whole["q"]) == pytest.approx(false_discovery_control(whole["p"]))
    listed = study.rank(words=list(whole["word"][:6])).table
    assert list(listed["q_listed"]) == pytest.approx(false_discovery_control(whole["p"][:6]))
    assert listed["q"].equals(whole["q"][:6])


def test_a_term_alone_has_the_rankings_score_and_a_like_p(study):
    whole = study.rank().table
    for row in whole[whole["word"].str.len() > 3][::30].itertuples():
        found = alone(study, row.word)
        assert found.score == pytest.approx(row.score, abs=0.005)
        assert found.p == pytest.approx(row.p, abs=0.2)
    assert (alone(study, "plane").finding, alone(study, "plane").onset) == ("changed", "1920–1929")
    assert alone(study, "erazaa") is None
    assert "q" not in wording.verdict(alone(study, "plane"), None, list(study.periods))


@pytest.mark.parametrize(
    ("p", "q", "high", "said"),
    [
        (0.001, 0.01, 0.9, "changed between"),
        (0.01, 0.4, 0.9, "is a lead"),
        (0.3, 0.9, 0.9, "too little evidence"),
        (0.3, 0.9, 0.04, "no change"),
        (np.nan, np.nan, np.nan, "untested"),
    ],
)
def test_each_finding_has_its_own_verdict_and_no_score_below_zero(p, q, high, said):
    row = {"word": "mark", "score": -0.02, "low": -0.02, "high": high, "p": p, "q": q, "shape": ""}
    row |= dict.fromkeys(["onset", "onset_first", "onset_last"], "b")
    verdict = wording.verdict(next(spelled_out(pd.DataFrame([row])).itertuples()), None, ["a", "b"])
    assert said in verdict
    assert ("no change" in verdict) == (said == "no change")
    assert "-0" not in verdict


def test_the_headline_leads_with_words_and_shown_scores_start_at_zero(study):
    ranking = study.rank(include_failing=True)
    assert wording.headline(ranking).startswith(f"The most changed: “{ranking.rows['word'][0]}”")
    assert ranking.rows["score"].min() < 0 == ranking.shown[["score", "low"]].min(axis=None)


def test_an_onset_is_a_period_with_uses(make_study):
    table = sample_table()
    gap = table["year"].between(1910, 1919)
    table.loc[gap, "text"] = table["text"][gap].str.replace("plane", "thing", case=False)
    row = make_study(table).rank().row("plane")
    assert (row.onset_first, row.onset) == ("1910–1919", "1920–1929")
