import numpy as np
import pandas as pd
import pytest

from semchange_core.corpus.periods import PeriodRule
from semchange_core.dating.models import neural, training
from semchange_core.dating.refusal import MAX_CHARACTERS
from semchange_core.errors import InputError, SettingError, TooLittleTextError
from semchange_core.figures import dating as figures
from semchange_core.storage.queue import NotReadyError
from semchange_core.storage.stored import Mode
from semchange_core.study import dating
from semchange_core.study.folder import StudyFolder
from tests.sample import passage, sample_table


def test_a_new_passage_gets_its_period_a_range_and_its_reasons(study):
    text = passage(1920)
    answer = study.date(text)
    assert answer.period == "1920–1929"
    assert sum(answer.probabilities.values()) == pytest.approx(1)
    assert answer.first_year <= 1925 <= answer.last_year
    assert not answer.in_corpus
    assert "authors whom it had not seen" in answer.reliability
    assert all(
        text[word.start : word.end].lower() == word.word for word in answer.words.itertuples()
    )
    assert len(answer.similar) == 5
    assert "1920–1929" in answer._repr_html_()


@pytest.mark.parametrize(
    ("decade", "era", "direction"), [(1900, "eraw", "earlier"), (1930, "eraz", "later")]
)
def test_the_ends_are_open_and_the_planted_words_pull(study, decade, era, direction):
    answer = study.date(passage(decade))
    assert answer.period_text == f"{decade}–{decade + 9} or {direction}"
    assert answer.range.endswith((direction, "beyond it)"))
    assert answer.pulling().query("direction == @direction")["word"].iloc[0].startswith(era)


def test_the_estimate_moves_along_a_long_text(study):
    answer = study.date(f"{passage(1900, 60)} {passage(1930, 60)}")
    means = answer.along.groupby([answer.along["first_word"] > 780, "period"])["probability"].mean()
    assert (means[False].idxmax(), means[True].idxmax()) == ("1900–1909", "1930–1939")
    assert figures.along(answer).data[0].z.shape[0] == 4


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("the of and", "too short"),
        ("1 2 3 4 5 6 7 8 9 10 11 !!! ???", "too short"),
        ("the of " * 30, "repeats"),
        ("Il était une fois un roi qui a eu trois filles et un grand château.", "too unlike"),
    ],
)
def test_it_declines_with_the_reason(study, text, reason):
    answer = study.date(text)
    assert (answer.period, answer.probabilities) == (None, {})
    assert reason in answer.reason
    assert answer.record()["words"].empty


def test_bad_input_is_named(study):
    for text, message in ((" \n", "no text"), ("a" * (MAX_CHARACTERS + 1), "limit is 10,000,000")):
        with pytest.raises(InputError, match=message):
            study.date(text)
    with pytest.raises(SettingError, match="Choose from: stack"):
        study.date(passage(1900), "bert")
    with pytest.raises(SettingError, match="Choose from: author, document, paragraph"):
        study.evaluate_dating(split="chapter")
    with pytest.raises(SettingError, match="need the value “train”"):
        study.evaluate_dating(split="genre")


def test_a_text_from_the_corpus_is_recognised_and_still_dated(study):
    paragraph = sample_table()["text"][14].split("\n\n")[3]
    answer = study.date(paragraph.upper())
    assert answer.in_corpus
    assert answer.period
    assert "Text 1910-1-0" in answer.notes[0]
    assert answer.similar["text"][0] == paragraph
    assert answer.similar["similarity"][0] == pytest.approx(1)


def test_written_dates_reach_no_model_and_are_shown_apart(make_study):
    table = sample_table(changed={}, paragraphs=8)
    spellings = ("London, March 3, {}. ", "3.4.{} ", "No. {}, ", "In the {}s ")
    table["text"] = [
        "\n\n".join(
            spellings[place % 4].format(row.year) + paragraph
            for place, paragraph in enumerate(row.text.split("\n\n"))
        )
        for row in table.itertuples()
    ]
    headed, text = make_study(table), passage(1900, 3, changed={})
    assert not any(score.beats_guessing for score in headed.dating.scores())
    early, late = (headed.date(f"London, March 3, {year}. {text}") for year in (1901, 1935))
    assert early.probabilities == late.probabilities
    assert (late.written_years, "1935" in late.written) == ([1935], True)
    assert late.sentence.startswith("Uncertain. Do not rely on this answer")


def test_repeats_add_no_evidence(study):
    text = passage(1910, 2)
    assert study.date(f"{text}\n\n" * 30).probabilities == study.date(text).probabilities
    numbered = study.date_many([f"1. {text}", " ".join(f"{n}. {text}" for n in range(1, 30))])
    assert numbered["probability"].nunique() == 1


def test_a_whole_book_is_dated(study):
    book = passage(1920, 8000)
    answer = study.date(book)
    assert (len(book) > 600_000, answer.period, answer.marked_whole) == (True, "1920–1929", False)
    assert answer.along["last_word"].max() == pytest.approx(len(book.split()), abs=20)


def test_the_rows_of_one_work_stay_in_one_fold(make_study):
    table = sample_table(changed={}, paragraphs=8).drop(columns="author")
    table["text"] = [
        row.text.replace(".", f" x{row.Index}.").split("\n\n") for row in table.itertuples()
    ]
    (result,) = make_study(table.explode("text")).evaluate_dating()
    assert (result.split, result.scores["groups"], result.beats_guessing) == ("document", 48, False)


def test_the_networks_learn_their_word_vectors_once(make_study, monkeypatch):
    calls = []
    learn = neural.skip_gram
    monkeypatch.setattr(neural, "skip_gram", lambda *given: calls.append(1) or learn(*given))
    monkeypatch.setattr(training, "MOST_EPOCHS", 1)
    small = make_study(sample_table(paragraphs=2))
    for model in ("cnn", "rnn"):
        small.evaluate_dating(model)
    assert len(calls) == 1
    small.evaluate_dating("rnn", "paragraph")
    assert len(calls) == 2


def test_the_corpus_prior_is_bayes_rule_and_a_tiny_period_is_never_named(make_study):
    table = sample_table(paragraphs=4).drop([*range(6), *range(37, 48)])
    uneven, text = make_study(table), passage(1910)
    equal, weighted = (
        uneven.date(text, prior=prior).table["probability"] for prior in ("equal", "corpus")
    )
    expected = equal * [1, 2, 2, 0]
    np.testing.assert_allclose(weighted, expected / expected.sum())
    assert equal[3] == 0
    assert "No text can be dated to 1930," in " ".join(uneven.evaluate_dating()[0].notes)


def test_many_texts_keep_their_rows(study, tmp_path):
    texts = [passage(1900), "", passage(1930), "too short"]
    frame = pd.DataFrame({"id": list("abcd"), "text": texts})
    frame.to_csv(tmp_path / "texts.csv", sep=";", index=False, encoding="utf-16")
    for source in (texts, frame, tmp_path / "texts.csv"):
        table = study.date_many(source)
        assert table["period"].fillna("").tolist() == ["1900–1909", "", "1930–1939", ""]
        assert table["reason"].notna().tolist() == [False, True, False, True]
    assert table["name"].tolist() == list("abcd")
    assert table["probability"][0] == study.date(texts[0]).probabilities["1900–1909"]


def test_many_texts_come_back_with_the_users_columns(study):
    texts = [passage(1900), passage(1930)]
    frame = pd.DataFrame({"shelf": [7, 8], "body": texts, "period": ["?", "late"]}, index=[5, 3])
    table = study.date_many(frame)
    pd.testing.assert_frame_equal(table[["shelf", "body"]], frame[["shelf", "body"]])
    assert table["period (given)"].tolist() == ["?", "late"]
    assert table["period"].tolist() == ["1900–1909", "1930–1939"]


@pytest.mark.parametrize("line", ['"{text}"', 'ms{number},"{text}"'])
def test_a_table_without_a_header_keeps_its_first_row(study, tmp_path, line):
    lines = [line.format(text=passage(1900, size), number=size) for size in range(3, 8)]
    (tmp_path / "bare.csv").write_text("\n".join(lines))
    assert study.date_many(tmp_path / "bare.csv")["period"].count() == 5


def test_markup_is_not_dated(study, tmp_path):
    text = passage(1930)
    (tmp_path / "a.txt").write_text(text)
    (tmp_path / "b.html").write_text(f"<html><style>p {{ margin: 0 }}</style><p>{text}</p></html>")
    (tmp_path / "c.rtf").write_text(r"{\rtf1\ansi{\fonttbl\f0 Times;}\f0\pard " + text + "}")
    table = study.date_many(tmp_path).set_index("name")
    assert table["probability"]["b.html"] == table["probability"]["a.txt"]
    rich = table.loc["c.rtf"]
    assert rich["probability"] == table["probability"]["a.txt"] or "rtf" in rich["reason"].lower()


def test_a_read_only_visitor_dates_texts_but_trains_and_writes_nothing(study):
    dating.build(study.folder)
    before = sorted(study.folder.path.rglob("*"))
    visited = dating.Dating(StudyFolder.open(study.folder.path, Mode.READ_ONLY))
    assert visited.date(passage(1910)).period == "1910–1919"
    assert len(visited.stored_scores("paragraph")) == 1
    with pytest.raises(NotReadyError):
        visited.date(passage(1910), "lstm")
    assert sorted(study.folder.path.rglob("*")) == before


def test_authors_who_can_be_recognised_flatter_only_the_paragraph_split(make_study):
    table = sample_table(changed={}, paragraphs=8)
    table["text"] = [row.text.replace(".", f" x{row.Index // 2}.") for row in table.itertuples()]
    signed = make_study(table)
    strict, easy = (signed.evaluate_dating(split=split)[0] for split in (None, "paragraph"))
    assert (strict.split, strict.beats_guessing) == ("author", False)
    assert easy.scores["f1"] > 0.9
    assert easy.confusion.sum() == pytest.approx(38, abs=4)


def test_without_enough_authors_documents_are_held_out(make_study):
    lonely = make_study(sample_table(paragraphs=4).assign(author="One"))
    assert lonely.evaluate_dating()[0].split == "document"
    with pytest.raises(TooLittleTextError, match="only one author in 1900–1909"):
        lonely.evaluate_dating(split="author")


def test_a_column_splits_whole_rows_and_test_labels_are_not_learned(make_study):
    table = sample_table(paragraphs=10)
    table["part"] = np.resize(["train", "train", "Train", "train", "early", "wrong"], len(table))
    wrong = table["part"] == "wrong"
    table.loc[wrong, "year"] = table.loc[wrong, "year"].to_numpy()[::-1]
    early, reversed_ = make_study(table).evaluate_dating(split="part")
    assert (early.split, early.confusion.tolist()) == ("early", (2 * np.eye(4)).tolist())
    assert reversed_.confusion.tolist() == (2 * np.eye(4)[::-1]).tolist()


def test_a_cell_of_the_confusion_matrix_gives_its_passages(study, corpus):
    (result,) = study.evaluate_dating()
    found = result.passages(corpus, (1, 0), count=1000)
    assert len(found) == result.confusion[1, 0] > 0
    assert {*zip(found["period"], found["predicted"], strict=True)} == {study.periods[1::-1]}
    points = figures.confusion(result).data[1]
    assert (points.base[4], points.y[4], points.x[4], points.width) == (0.5, 1, 0, 1)
    assert points.hovertext[4] == f"Written in 1910–1919, dated to 1900–1909: {len(found)}"


def test_many_periods_are_dated_near_the_truth(make_study):
    yearly = make_study(sample_table(authors=5, paragraphs=10), periods=PeriodRule(every=1))
    assert len(yearly.periods) == 40
    answer = yearly.date(passage(1920))
    assert 1920 <= int(answer.period) <= 1929


def test_too_little_text_is_refused(make_study):
    with pytest.raises(TooLittleTextError, match="Dating needs two periods"):
        dating.build(make_study(sample_table(authors=1, paragraphs=2)).folder)
