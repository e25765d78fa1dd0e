import json

import pytest


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "letters.csv"
    path.write_text(
        "When;Text\n44 BC;Veni, vidi.\n1840–1860;Three more words\nsoon;Undated\n", "utf-8"
    )
    return path


def test_json_has_the_keys_that_scripts_rely_on(command, table):
    found = json.loads(command("inspect", table, "--json").stdout)
    expected = {"documents": 2, "skipped": 1, "first_year": -44, "last_year": 1860, "tokens": 5}
    assert {key: found[key] for key in expected} == expected


def test_it_names_the_columns_and_the_skipped_rows(command, table):
    shown = command("inspect", table).stdout
    assert "text from “Text”" in shown
    assert "letters.csv, line 4: The date “soon” cannot be read." in shown


def test_a_wrong_column_is_one_message(command, table):
    result = command("inspect", table, "--date", "year")
    assert result.returncode == 2
    assert result.stderr.endswith("There is no column “year”. Choose from: When, Text.\n")


def test_a_question_names_the_option_that_answers_it(command, tmp_path):
    (tmp_path / "1850.txt").write_text("A letter.")
    (tmp_path / "b.csv").write_text("year,year printed,text\n1800,1950,A book.\n")
    assert '(--part "b.csv:date=year printed")' in command("inspect", tmp_path).stderr
    answered = command("inspect", tmp_path, "--part", "b.csv:date=year printed", "--json")
    found = json.loads(answered.stdout)
    assert (found["first_year"], found["last_year"], found["questions"]) == (1850, 1950, [])
