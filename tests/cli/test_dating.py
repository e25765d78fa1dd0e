import io
import json

import pandas as pd

from tests.dating.test_other_kinds import written
from tests.sample import passage


def test_date_reads_standard_input_a_file_and_a_folder(study, command, tmp_path):
    found = json.loads(command("date", study.folder.path, "--json", stdin=passage(1910)).stdout)
    assert (found["period"], found["reason"]) == ("1910–1919", None)
    assert tuple(found["probabilities"]) == study.periods
    (tmp_path / "a.txt").write_text(passage(1930), encoding="utf-16")
    (tmp_path / "b.txt").write_text("Too short.")
    assert "1930–1939 or later" in command("date", study.folder.path, tmp_path / "a.txt").stdout
    table = pd.read_csv(io.StringIO(command("date", study.folder.path, tmp_path, "--csv").stdout))
    assert table["period"].fillna("").tolist() == ["1930–1939", ""]


def test_an_empty_text_is_one_message(study, command):
    done = command("date", study.folder.path, "-", stdin="")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == "Error: There is no text to date. Give at least 10 words.\n"


def test_evaluate_gives_an_entry_for_each_model(study, command):
    done = command("evaluate", "dating", study.folder.path, "--model", "stack,svm", "--json")
    entries = json.loads(done.stdout)
    assert [(one["model"], one["split"]) for one in entries] == [
        ("stack", "author"),
        ("svm", "author"),
    ]
    assert {"accuracy", "precision", "recall", "f1", "ece"} < set(entries[0])
    assert sum(map(sum, entries[0]["confusion"])) == 960


def test_known_dates_correct_a_table_that_keeps_its_columns(study, command, tmp_path):
    written(30, 1, 20).to_csv(tmp_path / "known.csv", index=False)
    pd.DataFrame({"box": ["A7"], "letter": [passage(1900)]}).to_csv(
        tmp_path / "new.csv", index=False
    )
    known = ("--known", tmp_path / "known.csv", "--json")
    done = command("date", study.path, tmp_path / "new.csv", *known)
    (row,) = json.loads(done.stdout)
    assert (row["box"], row["period"]) == ("A7", "1920–1929")
    assert "The texts are in the column “letter”" in done.stderr
    (test,) = json.loads(command("evaluate", "dating", study.path, *known).stdout)
    assert (test["texts"], test["corrected"], len(test["answers"])) == (30, True, 30)
