import json
from pathlib import Path

from semchange_core.corpus.tokeniser import Lexicon
from semchange_core.study.study import Study

LETTERS = Path(__file__).parents[2] / "data" / "examples" / "letters.csv"


def test_results_go_to_the_output_and_findings_beside_it(command, tmp_path):
    (stop := tmp_path / "stop.txt").write_text("the\nand\n")
    options = ["--edges", "1900", "--merge", "post,wire", "--exclude", f"@{stop}", "--json"]
    result = command("build", LETTERS, "--out", tmp_path / "a", "--only", "corpus", *options)
    periods = json.loads(result.stdout)["periods"]
    assert [(row["period"], row["texts"]) for row in periods] == [
        ("1821–1899", 5),
        ("1900–1969", 3),
    ]
    assert "Corpus health. Little text" in result.stderr

    command("build", tmp_path / "a", "--out", tmp_path / "b", "--only", "corpus", "--every", 50)
    rebuilt = Study.open(tmp_path / "b")
    assert len(rebuilt.periods) == 4
    assert rebuilt.folder.settings.lexicon == Lexicon(None, (("post", "wire"),), (), ("the", "and"))


def test_too_little_text_is_one_message(command, tmp_path):
    result = command("build", LETTERS, "--out", tmp_path / "a", "--only", "vectors")
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.splitlines()[-1].startswith("Error: ")
    assert "Traceback" not in result.stderr


def test_texts_are_added_once_however_often_the_command_runs(command, tmp_path):
    study = Study.build(LETTERS, tmp_path / "a", only=["corpus"])
    (more := tmp_path / "more.csv").write_text("Datum;Text\n1875;One more letter came today.\n")
    for _ in range(2):
        result = command("add", study.path, more, "--only", "corpus", "--json")
        assert sum(row["texts"] for row in json.loads(result.stdout)["periods"]) == 9
    assert "Added 1 text from “more.csv”." in result.stderr
