import numpy as np
import pandas as pd
import pytest
from scipy.stats import truncnorm

from semchange_core import PeriodRule, Study
from semchange_core.change.encoder import measure, reading
from semchange_core.change.encoder.loading import Encoder
from semchange_core.figures.meaning import NEW_SENSE, meaning_and_company, meaning_figure
from semchange_core.progress import listening
from tests.sample import sample_table
from tests.ui.drawing import drawn, said

ONSETS = {"plane": "1920–1929", "cloud": "1910–1919"}


class StopError(Exception):
    pass


@pytest.fixture
def fresh(make_study):
    return make_study(sample_table(paragraphs=12))


@pytest.fixture(scope="module")
def read(make_study, model):
    study = make_study(sample_table(paragraphs=12))
    study.rank("encoder", model=model)
    return study


@pytest.fixture
def passages_read(monkeypatch):
    texts, real = [], Encoder.read

    def counting(self, batches):
        return real(self, (texts.extend(batch[0]) or batch for batch in batches))

    monkeypatch.setattr(Encoder, "read", counting)
    return texts


def test_every_word_is_ranked_and_the_changed_ones_lead(read, model):
    ranking = read.rank("Meaning", model=model)
    assert set(ranking.table["word"]) == set(read.rank().table["word"])
    assert ranking.top().set_index("word")["onset"].to_dict() == ONSETS
    assert ranking.table.eval("low <= score <= high").all()
    assert (ranking.top()["low"] > ranking.typical).all()
    points = meaning_and_company(ranking)
    assert set(points["word"][points["kind"] == NEW_SENSE]) == set(ONSETS)
    assert set(ONSETS) & set(meaning_figure(points).data[-1].text)


def test_the_score_is_that_of_all_pairs_of_uses(make_study, model):
    """With one use in each text, no weights come into it."""
    table = sample_table(paragraphs=12)
    lines = table.assign(text=table["text"].str.split(r"(?<=\.)\s+")).explode("text")
    study = make_study(lines[["text", "year"]])
    found = study.word("plane", "encoder", model=model, first="1900", last="1930")
    uses, vectors = found.sample.uses, found.sample.vectors
    old, new = vectors[uses.step == 0], vectors[uses.step == 1]
    apart = (1 - old @ new.T).mean()
    within = sum((1 - side @ side.T).sum() / (len(side) * (len(side) - 1)) for side in (old, new))
    assert found.row.score == pytest.approx(2 * apart * np.sqrt(2 * apart - within), rel=1e-3)


def test_an_estimate_near_or_below_zero_becomes_the_mean_of_a_truncated_normal():
    estimates = np.array([-0.3, -0.01, 0, 0.02, 0.9])
    expected = truncnorm.mean(-estimates / 0.01, np.inf, estimates, 0.01)
    assert measure.expected_difference(estimates, 0.02) == pytest.approx(expected, rel=1e-6)


def test_a_word_alone_reads_little_and_scores_as_among_all(read, fresh, model, passages_read):
    alone = fresh.findings("plane", fresh.question("encoder", model=model)).uses
    assert len(passages_read) < 350
    among_all = read.rank("encoder", model=model).row("plane")
    assert alone.row.score == pytest.approx(among_all.score, rel=1e-3)
    assert "The meaning of “plane” changed" in alone.verdict
    assert np.isnan(alone.row.q)
    listed = fresh.rank("encoder", model=model, words=["plane", "seaab"])
    assert listed.row("plane").score == pytest.approx(among_all.score, rel=1e-3)
    assert "among them alone" in listed.description
    assert alone.passages.query("use == 'new'")["after"].str.contains("war").any()


def test_a_set_of_words_and_a_phrase_are_scored_from_the_kept_vectors(read, model, passages_read):
    assert read.word("plane|cloud", "encoder", model=model).row.p < 0.05
    assert read.word("of the", "encoder", model=model, min_count=5).row.p > 0.05
    assert len(passages_read) < 20


def test_a_word_with_too_few_uses_is_said_to_have_no_score(fresh, model):
    question = fresh.question("encoder", model=model, min_count=200)
    assert "has no score" in fresh.findings("plane", question).uses.verdict


def test_it_shows_words_early_and_goes_on_after_a_stop(
    read, fresh, model, passages_read, monkeypatch
):
    monkeypatch.setattr(measure, "_SECONDS_A_SHOWING", 0)
    monkeypatch.setattr(reading, "_BATCH_TOKENS", 500)
    early = []

    def stop_at_the_first_words(progress):
        if progress.words:
            early.append(progress)
            raise StopError

    with listening(stop_at_the_first_words), pytest.raises(StopError):
        fresh.rank("encoder", model=model)
    whole = fresh.rank("encoder", model=model)
    first = early[0].words[0]
    assert early[0].share < 0.4
    assert first["word"] in ONSETS
    assert first["score"] == pytest.approx(whole.row(first["word"]).score)
    assert len(passages_read) < 1.15 * len(set(passages_read))  # a few batches were in flight
    expected = read.rank("encoder", model=model).table
    pd.testing.assert_frame_equal(whole.top(), expected[:2], atol=1e-3)


def test_another_selection_or_other_periods_read_nothing_again(fresh, model, passages_read):
    fresh.rank("encoder", model=model)
    passages_read.clear()
    letters = fresh.rank("encoder", model=model, where={"genre": "letter"}, min_count=8)
    rebuilt = Study.build(
        fresh.path, fresh.path, periods=PeriodRule(every=20), only=["corpus"], overwrite=True
    )
    assert letters.table["word"][0] in ONSETS
    assert rebuilt.rank("encoder", model=model).table["word"][0] == "plane"
    assert passages_read == []


def test_a_link_alone_starts_no_reading(fresh, read, model, monkeypatch):
    app = drawn(monkeypatch, fresh, method="Meaning", model=model)
    assert "Read the texts" in [button.label for button in app.button]
    assert not (fresh.path / "meaning").exists()
    assert "2 of " in said(drawn(monkeypatch, read, method="Meaning", model=model))


def test_groups_go_through_the_same_test(make_study, model):
    table = sample_table(paragraphs=12, changed={})
    letters = table["genre"] == "letter"
    table.loc[letters, "text"] = table["text"][letters].str.replace(
        r"\bwara[a-d]\b", "lawaa", regex=True
    )
    study, between = make_study(table), {"genre": ["letter", "speech"]}
    ranking = study.rank("encoder", model=model, between=between, words=["lawaa", "seaab"])
    assert list(ranking.top()["word"]) == ["lawaa"]
    found = study.word("lawaa", "encoder", model=model, between=between)
    assert found.verdict.startswith("letter and speech use “lawaa” differently")
