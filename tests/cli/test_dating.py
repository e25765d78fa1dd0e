import io
import json

import pandas as pd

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
