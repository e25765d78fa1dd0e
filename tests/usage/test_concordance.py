import io
import json
import re

import pandas as pd
import pytest
from typer.testing import CliRunner

from semchange_core import SemchangeError
from semchange_core.cli.main import cli
from semchange_core.figures.concordance import aligned_lines
from semchange_core.usage import concordance
from tests.sample import sample_table
from tests.ui.drawing import drawn, said


def run(*arguments):
    return CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False).stdout


def test_lines_sort_by_their_neighbours_and_by_any_column(study):
    found = study.word("of the")
    for sort, side, step in (("left", "before", -1), ("right", "after", 1)):
        words = found.concordance(sort=sort)[side].str.lower().str.findall(r"\w+")
        nearest = [line[::step][:3] for line in words]
        assert nearest == sorted(nearest)
        assert len(nearest) == found.uses
    assert found.concordance(sort="Genre")["genre"].is_monotonic_increasing
    with pytest.raises(SemchangeError, match="Choose from: date, left, right"):
        found.concordance(sort="colour")


def test_every_number_opens_its_lines(study):
    compared, found = study.compare("plane", by="genre"), study.word("plane")
    for row in compared.frequency.itertuples():
        assert len(found.lines(period=row.period, by="genre", group=row.group)) == row.uses
    row = compared.collocates.iloc[0]
    lines = found.lines(row.word, row.period, by="genre", group=row.group, close=True)
    assert row.uses / 3 <= len(lines) <= row.uses  # a line can hold the word more than once


def test_a_line_opens_its_whole_text(study):
    found = study.word("of the")
    line, position = found.concordance().iloc[30], found.find()[30]
    excerpt = found.text_at(position)
    assert "".join(excerpt.parts) == sample_table().set_index("title")["text"][line.title]
    assert "".join(excerpt.parts[: excerpt.here]).endswith(line.before)
    assert found.text_at(position + 1) is None


def test_repeats_are_listed_and_marked_but_not_counted(make_study):
    table = sample_table(authors=2, paragraphs=8)
    found = make_study(pd.concat([table, table[:1].assign(year=1931)])).word("the")
    repeated = len(re.findall(r"(?i)\bthe\b", table["text"][0]))
    lines = found.concordance()
    assert (lines["set_aside"].sum(), len(lines)) == (repeated, found.uses)
    assert found.frequency["uses"].sum() == found.uses - repeated
    assert f"leave out {repeated} " in found.matched


def test_the_export_has_every_line_whatever_the_batches(study, monkeypatch):
    monkeypatch.setattr(concordance, "_BATCH", 100)
    whole = study.word("plane").concordance(sort="right")
    arguments = ("word", study.path, "plane", "--sort", "right")
    table = pd.read_csv(io.StringIO(run(*arguments, "--csv")))
    assert list(table["id"]) == list(whole["id"])
    assert json.loads(run(*arguments, "--json")) == whole.to_dict("records")
    assert len(whole) > 200


def test_right_to_left_lines_are_mirrored_and_a_tiny_study_has_counts(make_study, monkeypatch):
    table = pd.DataFrame({"text": ["זכויות האדם <b>בעולם", "על זכויות האדם"], "year": [1900, 1910]})
    study = make_study(table)
    found = study.word("זכויות האדם")
    shown = aligned_lines(found.lines().quoted(), [0, 1], ["", ""])
    assert 'dir="rtl"' in shown
    assert "<b>" not in shown
    assert json.loads(run("word", study.path, "האדם", "--json"))["uses"] == found.uses == 2
    assert "has no score" in found.verdict
    assert len(found.passages) == 2
    assert "2 uses" in said(drawn(monkeypatch, study, "word", word=found.word, view="All uses"))


def test_a_phrase_has_a_test_an_onset_and_passages_without_a_ranking(make_study):
    table = sample_table()
    table["text"] = table["text"].str.replace("plane", "flying machine")
    study = make_study(table)
    told = json.loads(run("word", study.path, "Flying Machine", "--json"))
    assert (told["onset"], told["q"]) == ("1920–1929", None)
    assert told["p"] < 0.01
    assert {row["match"] for row in told["passages"]} == {"flying machine"}
    assert not {"flying", "machine"} & {row["word"] for row in told["company"]}
    assert not list(study.path.glob("*/results/change_analysed*"))


def test_compare_is_the_same_in_the_library_the_command_and_a_read_only_page(study, monkeypatch):
    found = study.compare(["plane", "era*"], by="genre", axis="farm*..war*")
    told = json.loads(
        run(
            "compare",
            study.path,
            "plane",
            "era*",
            "--by",
            "genre",
            "--axis",
            "farm*..war*",
            "--json",
        )
    )
    for name in ("frequency", "collocates", "axis"):
        assert [row["low"] for row in told[name]] == list(getattr(found, name)["low"]) != []
    monkeypatch.setenv("SEMCHANGE_READ_ONLY", "1")
    link = {
        "term": ["plane", "era*", "nowhere"],
        "by": "genre",
        "axis_from": "farm*",
        "axis_to": "war*",
    }
    for tab, table in (("Frequency", found.frequency), ("Axis", found.axis)):
        page = drawn(monkeypatch, study, "compare", tab=tab, **link)
        assert found.summary in said(page)
        assert list(page.dataframe[0].value["low"]) == list(table["low"])
        assert "nowhere" in page.error[0].value
    page = drawn(monkeypatch, study, "compare", tab="Keywords", of="1900–1909")
    assert page.dataframe[0].value["word"].iloc[0].startswith("era")
