import html
import json
import re
import shlex

import pytest

from semchange_core import Lexicon, PeriodRule, Study, VectorSettings, write_report
from semchange_core.errors import SettingError
from semchange_core.study.notes import Note
from tests.sample import sample_table


@pytest.fixture(scope="module")
def noted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    table = sample_table()
    table["author"] += " <script>alert(1)</script>"
    table.to_csv(folder / "my texts.csv", index=False)
    study = Study.build(
        folder / "my texts.csv",
        folder / "study",
        periods=PeriodRule(edges=(1910, 1920)),
        lexicon=Lexicon(merge=(("seaaa", "seaab"),), exclude=("of",)),
        vectors=VectorSettings(dimensions=8, epochs=1),
        seed=7,
        only=["corpus"],
    )
    study.notes.change("cloud", starred=True)
    study.notes.change("cloud", text="<b>Check</b> & compare")
    study.notes.change("gone", text="No longer in the corpus")
    ranking = study.rank(where={"genre": "letter"}, min_count=10)
    return study, ranking, write_report(study, folder / "report.html", ranking).read_text("utf-8")


def test_it_holds_notes_words_scores_and_methods_as_text(noted):
    study, _, page = noted
    for expected in (
        "★ cloud",
        "&lt;b&gt;Check&lt;/b&gt; &amp; compare",
        "No longer in the corpus",
        "<mark>cloud</mark>",
        "Corpus health",
        "Macro-F1",
        "The seed was 7",
        "merged (seaaa/seaab)",
    ):
        assert expected in page
    assert "<script>alert" not in page
    assert str(study.folder.path.parent) not in page


def test_its_commands_give_the_same_numbers(noted, command, tmp_path):
    study, ranking, page = noted
    lines = html.unescape(re.search(r"<pre[^>]*>(.*?)</pre>", page, re.S)[1]).splitlines()
    places = {
        "my texts.csv": study.folder.path.with_name("my texts.csv"),
        "rebuilt-study": tmp_path,
    }
    build, rank, _ = ([places.get(part, part) for part in shlex.split(line)[1:]] for line in lines)
    assert command(*build, "--only", "corpus").returncode == 0
    rows = json.loads(command(*rank, "--all", "--json").stdout)
    assert [row["score"] for row in rows] == list(ranking.table["score"])


def test_it_replaces_only_reports(noted, tmp_path):
    (out := tmp_path / "thesis.html").write_text("years of work")
    with pytest.raises(SettingError, match="not a report"):
        write_report(noted[0], out)
    assert out.read_text() == "years of work"


def test_a_rebuild_keeps_the_notes(make_study):
    path = make_study(sample_table()).folder.path
    Study.open(path).notes.change("plane", starred=True, text="Mine")
    again = Study.build(path, path, periods=PeriodRule(every=20), only=["corpus"], overwrite=True)
    assert again.notes.read() == {"plane": Note(True, "Mine")}


def test_it_goes_into_the_words_that_it_leads_with_and_not_the_flagged(make_study, tmp_path):
    table = sample_table()
    study = make_study(table.assign(text=table["text"].str.replace("cloud", "Cloud")))
    page = write_report(study, tmp_path / "report.html").read_text("utf-8")
    assert study.rank().row("cloud").flags
    assert re.findall(r"--word=(\w+)", page) == list(study.highlights(study.rank(), 5).words.word)
    assert "--word=cloud" not in page
    assert page.index("The most changed") < page.index("Corpus health")
