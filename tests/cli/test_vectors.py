import json

from benchmarks.alignment import write_generated_vectors


def test_import_evaluate_and_export(command, tmp_path):
    files = write_generated_vectors(tmp_path / "files", words=400, dimensions=10, periods=3)
    study = tmp_path / "study"
    imported = json.loads(command("import", files, "--out", study, "--json").stdout)
    assert [row["period"] for row in imported["periods"]] == ["2000", "2001", "2002"]

    (labels := tmp_path / "labels.txt").write_text("w0\nw1\nw2\nunheard\n")
    result = json.loads(command("evaluate", "change", study, "--labels", labels, "--json").stdout)
    assert result["missing"] == ["unheard"]
    assert [0 < row["mu_rank"] < 50 for row in result["results"]] == [True] * 3

    assert "2002.txt" in command("export", study, "--out", tmp_path / "out").stdout
    refused = command("evaluate", "change", study, "--labels", tmp_path / "absent.txt")
    assert (refused.returncode, refused.stderr.count("\n")) == (2, 1)
