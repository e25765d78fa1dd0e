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
