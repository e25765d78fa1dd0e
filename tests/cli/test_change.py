import io
import json

import pandas as pd
import pytest


def test_rank_gives_the_librarys_numbers(study, command):
    rows = json.loads(command("rank", study.folder.path, "--top", 2, "--json").stdout)
    columns = ["word", "score", "q", "count_from", "count_to"]
    assert pd.DataFrame(rows)[columns].equals(study.rank().top(2)[columns])
    every = pd.read_csv(io.StringIO(command("rank", study.folder.path, "--all", "--csv").stdout))
    assert list(every["word"]) == list(study.rank().table["word"])


def test_word(study, command):
    told = json.loads(command("word", study.folder.path, "PLANE", "--json").stdout)
    assert (told["word"], told["onset"]) == ("plane", "1920–1929")
    assert told["neighbours"][0]["neighbour"].startswith("farm")
    assert {passage["use"] for passage in told["passages"]} == {"old", "new"}
    assert "[plane]" in command("word", study.folder.path, "plane").stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["word", "plain"], "Did you mean: plane"),
        (["rank", "--where", "genre=poem"], "letter"),
        (["rank", "--from", "1930", "--to", "1900"], "time order"),
        (["rank", "--min-count", "100000"], "Lower the minimum count"),
    ],
)
def test_a_mistake_is_one_message(study, command, arguments, message):
    result = command(arguments[0], study.folder.path, *arguments[1:])
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr
    assert "Traceback" not in result.stderr
