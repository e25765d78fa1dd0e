"""One question gets one answer from the library, the command, the page and the report."""

import html
import io
import json
import re
import shlex
from urllib.parse import parse_qs

import pandas as pd
import pytest
from typer.testing import CliRunner

from semchange_core import Study
from semchange_core.cli.main import cli
from semchange_core.report.commands import question_options
from semchange_core.report.writing import report_html
from semchange_core.storage.stored import Mode
from tests.sample import sample_table
from tests.ui.drawing import PAGES, drawn, said

LETTERS = {"where": {"Genre": "LETTER"}}
TWO = {"first": 1905, "last": "1920-1929"}
# The library's arguments, the command's options and the address.
QUESTIONS = [
    ({}, "", ""),
    (
        LETTERS | TWO | {"min_count": 10, "include_failing": True},
        "--where genre=letter --from 1900 --to 1925 --min-count 10 --all",
        "column=genre&value=Letter&from=1900-1909&to=1920&min_count=10&all=true",
    ),
    (
        {"hide_flagged": True, "include_failing": True},
        "--hide-flagged --all",
        "unflagged=true&all=true",
    ),
    ({"containing": "Farm"}, "--containing farm", "search=FARM"),
    ({"kind": "new"}, "--list new", "list=New+words"),
    (
        LETTERS | {"method": "procrustes"},
        "--method procrustes --where genre=letter",
        "method=Procrustes&column=genre&value=letter",
    ),
    (
        TWO | {"method": "procrustes", "min_count": 25},
        "--method procrustes --from 1900 --to 1920 --min-count 25",
        "method=procrustes&from=1900&to=1920&min_count=25",
    ),
    (
        {"method": "anchors", "k": "50%", "protocol": "continuous"},
        "--method anchors --k 50% --protocol continuous",
        "method=Anchors&k=50%25&protocol=continuous",
    ),
    (
        TWO | {"k": 40, "as_published": True},
        "--k 40 --as-published --from 1900 --to 1920",
        "k=40&as_published=true&from=1900&to=1920",
    ),
    ({"method": "continuous"}, "--method continuous", "method=continuous"),
    (
        {"between": {"Genre": ["speech", "LETTER"]}, "include_failing": True},
        "--between genre=speech --between genre=letter --all",
        "between=genre&groups=Speech&groups=letter&all=true",
    ),
]


@pytest.fixture(scope="module")
def built(make_study):
    table = sample_table()
    table["text"] = table["text"].str.replace(" cloud", " Cloud")  # a name, so one word is flagged
    return make_study(table, only=["corpus", "change", "vectors"])


def run(*arguments):
    done = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout), done.stderr


def report_from_the_dashboard(study, ranking):
    return report_html(Study.open(study.path, Mode.DEFER), ranking)


def rows_in(report):
    table = re.search(
        r"(?s)(?:Which words changed|Words used differently).*?(<table.*?</table>)", report
    )[1]
    return pd.read_html(io.StringIO(table))[0]


@pytest.mark.parametrize(("arguments", "options", "link"), QUESTIONS)
def test_the_same_rows_and_description(built, monkeypatch, arguments, options, link):
    ranking = built.rank(**arguments)
    words, description = list(ranking.rows["word"][:25]), ranking.description
    assert words
    assert built.question(**ranking.question.arguments()) == ranking.question

    for spelled in (shlex.split(options), question_options(ranking.question)):
        rows, notes = run("rank", built.path, *spelled, "--json")
        assert [row["word"] for row in rows[:25]] == words
        assert description in notes

    page = drawn(monkeypatch, built, **parse_qs(link))
    assert not page.warning
    assert list(page.dataframe[0].value["word"][:25]) == words
    assert description in said(page)

    report = report_from_the_dashboard(built, ranking)
    assert list(rows_in(report)["Word"][:25]) == words
    assert description in html.unescape(report)
    assert html.unescape(report).count(ranking.summary) > 1  # the methods paragraph has it too
    assert "had not been measured" not in report


@pytest.mark.parametrize(("arguments", "options", "link"), [QUESTIONS[1], *QUESTIONS[5:8]])
def test_a_word_has_its_rank_and_neighbours_under_the_question(
    built, monkeypatch, arguments, options, link
):
    ranking = built.rank(**arguments)
    word, question = ranking.rows["word"].iloc[0], ranking.question
    standing = f"“{word}” is number 1 of {len(ranking.scores)}. {ranking.summary}"
    vectors = built.word_vectors(word, question=question)
    assert vectors.periods == list(question.selection.pair or built.periods)
    vectors.change_point()

    told, _ = run("word", built.path, word, *shlex.split(options.replace("--all", "")), "--json")
    assert told["standing"] == standing
    assert [row["neighbour"] for row in told["neighbours"]] == list(
        vectors.neighbours()["neighbour"]
    )
    assert [row["period"] for row in told["frequency"]] == vectors.periods

    page = said(drawn(monkeypatch, built, "word", word=word, view="Neighbours", **parse_qs(link)))
    report = html.unescape(report_from_the_dashboard(built, ranking))
    for shown in (page, report):
        assert standing.removesuffix(f" {ranking.summary}") in shown
        assert ranking.summary in shown
        assert vectors.summary in shown


def test_a_filter_is_named_with_its_texts_and_narrows_the_vectors(built):
    ranking = built.rank("procrustes", **LETTERS)
    assert "24 texts whose genre is letter" in ranking.summary
    assert "We analysed 24 texts whose genre is letter" in built.methods_paragraph(ranking)
    narrow = built.word_vectors("plane", question=ranking.question).neighbours()
    assert not narrow.equals(built.word_vectors("plane").neighbours())


def test_frequency_and_the_concordance_count_the_same_uses(built):
    found = built.word("plane", **LETTERS | TWO)
    counted = found.frequency.set_index("period")["uses"].to_dict()
    assert counted == found.concordance()["period"].value_counts().to_dict()


def test_no_choice_of_rows_changes_a_rank(built, monkeypatch):
    ranks = built.rank().table.set_index("word")["rank"]
    for rows in ({"containing": "sea"}, {"hide_flagged": True}, {"words": ["plane", "lawaa"]}):
        shown = built.rank(**rows).rows
        assert list(shown["rank"]) == list(ranks[shown["word"]])
    page = drawn(monkeypatch, built, search="cloud", unflagged="true")
    assert "flagged" in page.info[0].value


@pytest.mark.parametrize(
    "link",
    ["from=1700", "column=genre&value=ode", "value=letter", "min_count=many", "method=magic"],
)
def test_a_page_says_what_it_cannot_apply_and_drops_it_from_the_address(built, monkeypatch, link):
    page = drawn(monkeypatch, built, **parse_qs(link))
    assert "could not be applied" in page.warning[0].value
    assert {name: page.query_params[name] for name in page.query_params if name != "study"} in (
        {"method": "context"},
        {"method": ["context"]},
    )


def test_highlights_name_old_and_new_company_with_flagged_words_apart(built):
    found = built.highlights(built.rank(), 3)
    assert list(found.flagged["word"]) == ["cloud"]
    plane = found.words.iloc[0]
    assert (plane["word"], plane["is_lead"]) == ("plane", False)
    assert [word[:3] for word in plane["old"] + plane["new"]] == ["far"] * 3 + ["war"] * 3
    assert max(plane["course"][:2]) < 0.5 < min(plane["course"][2:])
    assert found.words["is_lead"].iloc[-1]
    assert "plane" in found.timeline.set_index("period")["words"]["1920–1929"]


def test_pages_the_command_and_the_report_hold_a_study_and_never_its_folder():
    parts = [PAGES, *(PAGES.parent / "semchange_core" / name for name in ("ui", "cli", "report"))]
    files = [file for part in parts for file in part.rglob("*.py")]
    reaching = re.compile(r"StudyFolder|(study|opened)(\(\))?\.folder\b(?! import)")
    assert [file.name for file in files if reaching.search(file.read_text("utf-8"))] == []
