"""The real model, through the ranking, the Word page and the report."""

import json
import random

import pandas as pd
import pytest

from tests.change.encoder.models import needs_download
from tests.ui.drawing import drawn, said

pytestmark = needs_download

PEOPLE = ["miller", "widow", "captain", "doctor", "farmer", "teacher", "sailor", "priest"]
BANK = [
    ["sat on the grassy bank of the river", "fished from the muddy bank of the stream"],
    ["borrowed money from the bank in town", "opened an account at the savings bank"],
]
# New company, in the old sense.
LETTER = [
    ["wrote a letter about the harvest", "sent a letter about the horses"],
    ["wrote a letter about the computer", "sent a letter about the airport"],
]


def sentences(cipher=None):
    rows = [
        (f"The {person} {deed}.", 1900 + 10 * period)
        for period in (0, 1)
        for person in PEOPLE
        for deed in BANK[period] + LETTER[period]
    ]
    # A corpus needs 10,000 words. These are too rare to be ranked, so few of them are read.
    rows += [(" ".join(map(str, range(year, year + 6000))), year) for year in (1900, 1910)]
    table = pd.DataFrame(rows, columns=["text", "year"])
    return table.assign(text=table["text"].str.translate(cipher or {}))


@pytest.fixture(scope="module")
def study(make_study):
    return make_study(sentences())


def test_a_new_sense_outranks_a_new_topic(study, command, tmp_path, monkeypatch):
    asked = {"method": "encoder", "min_count": 12}
    ranking = study.rank(**asked)
    assert ranking.top()["word"][0] == "bank"
    assert ranking.row("bank").low > 3 * ranking.row("letter").high
    assert "hardly knows" not in ranking.description

    page = said(drawn(monkeypatch, study, "word", word="bank", **asked))
    assert "The meaning of “bank” changed between 1900–1909 and 1910–1919" in page
    assert "is number 1 of" in page

    options = ["--method", "encoder", "--min-count", 12]
    told = json.loads(command("word", study.path, "bank", *options, "--json").stdout)
    assert told["score"] == pytest.approx(ranking.row("bank").score)
    assert command("report", study.path, *options, "--out", tmp_path / "r.html").returncode == 0
    report = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "tuned on SemCor" in report
    assert "The meaning of “bank” changed" in report


def test_a_language_that_the_model_does_not_know_is_noticed(make_study):
    letters = "abcdefghijklmnopqrstuvwxyz"
    cipher = str.maketrans(letters, "".join(random.Random(0).sample(letters, len(letters))))
    ranking = make_study(sentences(cipher)).rank("encoder", min_count=12)
    assert "hardly knows this language" in ranking.description
