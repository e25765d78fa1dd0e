import io
import re

import pandas as pd
from playwright.sync_api import expect

from semchange_core import Study
from semchange_core.study.notes import Note
from tests.browser.server import settled
from tests.sample import passage, sample_table


def ranking_on(page):
    settled(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").first.click()
    return pd.read_csv(io.BytesIO(download.value.path().read_bytes()))


def test_from_the_ranking_to_a_word_k_a_date_and_a_report(page, serve, make_study, tmp_path):
    study = make_study(sample_table(), only=["corpus", "change", "vectors", "dating"])
    address, answer = serve(study.folder.path), page.locator(".sc-answer").first
    page.goto(f"{address}/word?word=Cloud&from=1900–1909&to=1930–1939")
    expect(answer).to_have_text(study.word("cloud", first="1900", last="1930").verdict)

    page.goto(address)
    first = study.rank().table["word"][0]
    assert ranking_on(page)["word"][0] == first
    for typed in ("farm", ""):  # a search narrows the table, and leaves the findings above it
        page.get_by_label("Search the ranking").fill(typed)
        page.keyboard.press("Enter")
        expect(page.get_by_text("Only words with “farm”")).to_have_count(int(bool(typed)))
        expect(page.locator(".sc-finding a").first).to_have_text(first)
    settled(page)
    first_row = {"position": {"x": 110, "y": 52}}
    page.get_by_test_id("stDataFrame").hover(**first_row)
    page.wait_for_timeout(500)  # the grid is a canvas, which shows no sign of being ready
    page.get_by_test_id("stDataFrame").click(**first_row, delay=80)
    expect(answer).to_have_text(study.word(first).verdict)
    expect(page).to_have_url(re.compile(f"word={first}"))
    for view in ("Company", "Senses", "Frequency", "Neighbours", "All uses"):
        page.get_by_role("tab", name=view).click()
        shown = ".sc-passage" if view == "All uses" else ".js-plotly-plot"
        expect(page.get_by_role("tabpanel", name=view).locator(shown).first).to_be_visible()
    page.get_by_text("Star for the report").click()
    page.get_by_role("button", name="Add a note").click()
    page.get_by_label("Your note").fill("<i>Mine</i>")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("button", name="Edit your note")).to_be_visible()
    assert study.notes.read() == {first: Note(True, "<i>Mine</i>")}

    page.get_by_role("link", name="Shifted words").click()
    page.get_by_role("slider").press("End")
    expect(page.get_by_text("The method is now Diachronic anchors")).to_be_visible()
    many = ranking_on(page)
    assert list(many["word"]) == list(study.rank(k="50%").table["word"])
    page.get_by_role("slider").press("Home")
    expect(page.get_by_text("The method is now")).to_be_hidden()
    assert not ranking_on(page).equals(many)
    page.get_by_role("radiogroup").get_by_text("continuous").click()
    expect(page.get_by_text("with continuous vectors")).to_be_visible()

    with page.expect_download() as download:
        page.get_by_role("button", name="Download a report").click()
    download.value.save_as(tmp_path / "report.html")

    page.get_by_role("link", name="Date a text").click()
    page.get_by_label("Paste a passage").fill(passage(1910))
    page.get_by_role("button", name="Date it").click()
    expect(answer).to_contain_text("1910–1919")

    page.context.set_offline(True)
    page.goto((tmp_path / "report.html").as_uri())
    expect(page.get_by_text("<i>Mine</i>")).to_be_visible()
    expect(page.locator(".js-plotly-plot")).to_have_count(page.locator("figure").count())
    with page.expect_download() as download:
        page.get_by_role("button", name="Save as SVG").first.click()
    assert "The highest scores" in download.value.path().read_text("utf-8")


def test_the_demo_builds_itself_on_the_first_start(page, serve, tmp_path):
    page.goto(serve())
    expect(page.get_by_test_id("stProgress").first).to_be_visible()
    expect(page.locator(".sc-answer")).to_contain_text("The most changed")
    ranking = Study.open(tmp_path / "home" / "demo").rank()
    top = set(ranking.top(40)["word"])
    assert {"uniform", "wants", "white", "prime"} <= top
    assert ranking.row("white").phrase == "white house"
    assert ranking.row("social").phrase == "social security"
    assert ranking.row("security").phrase == ""  # most of its change remains without that phrase
