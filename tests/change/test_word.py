import numpy as np
import pandas as pd
import pytest

from semchange_core.errors import WordError
from tests.sample import sample_table, sentence


def test_the_evidence_shows_the_planted_change(study):
    found = study.word("Plane")
    assert found.onset == "1920–1929"
    for use, topic, change in (("old", "farm", "lost"), ("new", "war", "gained")):
        passages = found.passages[found.passages["use"] == use]
        assert passages["author"].nunique() == 5
        assert (passages["before"] + passages["after"]).str.contains(topic).all()
        assert set(passages["match"].str.lower()) == {"plane"}
        company = found.company[found.company["change"] == change]
        assert company["word"][:5].str.startswith(topic).all()
    course = found.course
    assert ((course["low"] < [0, 0, 1, 1]) & (course["high"] > [0, 0, 1, 1])).all()


@pytest.mark.parametrize("word", ["seaab", "lawbc", "the", "tradeca"])
def test_a_steady_word_has_one_sense_and_no_onset(study, word):
    found = study.word(word)
    assert (len(found.senses), found.onset) == (1, None)
    assert ("too little evidence" if word == "the" else "no change beyond") in found.verdict


def test_a_drift_is_told_from_a_break(make_study):
    rng, rows = np.random.default_rng(0), []
    for text in range(80):
        decade = text // 10
        sentences = [
            sentence(rng, 1900, {"drift": ("sea", "law", 0 if rng.random() < decade / 7 else 9999)})
            for _ in range(100)
        ]
        rows.append({"text": " ".join(sentences), "year": 1900 + 10 * decade})
    found = make_study(pd.DataFrame(rows)).word("drift")
    assert found.row.shape == "gradual"
    assert np.corrcoef(found.course["position"], range(8))[0, 1] > 0.95


def test_the_concordance_has_every_use_and_can_be_searched(study):
    found, table = study.word("cloud"), sample_table()
    uses = table["text"].str.lower().str.count(r"\bcloud\b")
    assert len(found.concordance()) == found.frequency["uses"].sum() == uses.sum()
    assert len(found.find(period="1900–1909")) == uses[table["year"] < 1910].sum()
    assert len(found.find("author 1910-2")) == uses[table["author"] == "Author 1910-2"].sum()
    everything = found.concordance()
    near = (everything["before"] + " " + everything["after"]).str.lower().str.contains("seaab")
    assert len(found.find("SEAAB")) == near.sum() > 0
    assert not len(found.find("nowhere"))


def test_rare_and_unknown_words(make_study):
    table = sample_table()
    table.loc[[0, 1, 40], "text"] += " Zeppelin."
    study = make_study(table)
    found = study.word("zeppelin")
    assert "number 3 (2 in 1900–1909, 1 in 1930–1939)" in found.verdict
    assert "20" in found.verdict
    assert (found.onset, len(found.passages), len(found.senses)) == (None, 3, 1)
    with pytest.raises(WordError, match="Did you mean: zeppelin"):
        study.word("zepelin")


def test_a_word_outside_the_texts_compared_has_no_passages(study):
    found = study.word("erazaa", first="1900", last="1910")
    assert found.passages.empty
    assert found.typical_company().empty
    assert found.senses["share"].sum() == 0
