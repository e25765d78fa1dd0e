import re

from playwright.sync_api import expect

from semchange_core.corpus.periods import PeriodRule
from semchange_core.study.study import Study
from tests.browser.server import settled
from tests.sample import sample_table


def choose(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option, exact=True).click()


def test_a_windows_spreadsheet_becomes_a_study(page, serve, study, tmp_path):
    table = sample_table().rename(columns={"text": "Texte", "year": "Année", "author": "Auteur"})
    table["Texte"] = table["Texte"].str.replace("plane", "aéroplane")
    table["Réédition"] = table["Année"] + 50
    table.loc[len(table), ["Texte", "Auteur"]] = "Une lettre non datée.", "Inconnu"
    table.to_csv(upload := tmp_path / "lettres.csv", sep=";", index=False, encoding="cp1252")
    address = serve(study.folder.path)

    page.goto(f"{address}/corpus")
    page.get_by_text("New study").click()
    page.locator("input[type=file]").set_input_files(upload)
    expect(page.get_by_text("48 texts by 24 authors, dated 1900–1939")).to_be_visible()
    expect(page.get_by_text("Skipped lettres.csv, line")).to_contain_text("It has no date.")

    choose(page, "Date column", "Réédition")
    expect(page.get_by_text("dated 1950–1989")).to_be_visible()
    page.get_by_text("Chosen edges").click()
    page.get_by_role("textbox", name="Years that open a new period").fill("1970")
    page.keyboard.press("Enter")
    expect(page.get_by_text("New periods open in 1970.")).to_be_visible()
    settled(page)

    page.reload()
    expect(page.get_by_text("dated 1950–1989")).to_be_visible()
    table[:1].assign(Texte="Une de plus.").to_csv(more := tmp_path / "suite.csv", index=False)
    page.locator("input[type=file]").set_input_files(more)
    expect(page.get_by_text("49 texts by 24 authors, dated 1950–1989")).to_be_visible()
    page.get_by_role("button", name="suite").first.click()
    expect(page.get_by_text("48 texts by 24 authors, dated 1950–1989")).to_be_visible()
    expect(page.get_by_text("New periods open in 1970.")).to_be_visible()
    settled(page)
    page.get_by_role("button", name="Build the study").click()

    expect(page.get_by_role("button", name="Cancel")).to_be_visible()
    page.reload()
    expect(page.get_by_role("button", name="Cancel").first).to_be_visible()
    expect(page.get_by_text("“lettres” holds 48 texts")).to_be_visible()

    page.goto(f"{address}/word?study=lettres&word=aéroplane")
    expect(page.locator(".sc-passage mark").first).to_have_text("aéroplane", ignore_case=True)


def test_a_study_is_rebuilt_with_reordered_periods_and_word_lists(page, serve, make_study):
    table = sample_table(paragraphs=2)
    table["period"] = table.pop("year").lt(1920).map({True: "Tudor", False: "Stuart"})
    path = make_study(table, periods=PeriodRule()).folder.path
    page.goto(f"{serve(path)}/corpus?part=Rebuild")
    page.get_by_role("button", name="Move later").click()
    expect(page.get_by_text("From earliest to latest: Tudor → Stuart")).to_be_visible()
    page.get_by_text("Words: lemmas").click()
    page.get_by_role("textbox", name="Phrases to join").fill("of the")
    page.keyboard.press("Control+Enter")
    settled(page)
    page.get_by_role("button", name="Replace this study").click()
    page.get_by_role("button", name="Replace it").click()
    expect(page.get_by_text("Phrases: of the.")).to_be_visible()
    assert Study.open(path).periods == ("Tudor", "Stuart")


def test_a_study_is_annotated_renamed_and_deleted_only_after_asking(page, serve, make_study):
    path = make_study(sample_table(paragraphs=2)).folder.path
    page.goto(f"{serve(path)}/word?word=plane")
    page.get_by_role("button", name="Add a note").click()
    page.get_by_label("Your note").fill("Left with Escape")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Edit your note")).to_be_visible()
    expect(page.get_by_label("Your note")).to_be_hidden()
    assert Study.open(path).notes.read()["plane"].text == "Left with Escape"

    page.get_by_role("link", name="Corpus").click()
    page.get_by_text("All studies").click()
    page.get_by_role("button", name="Rename").first.click()
    page.get_by_role("textbox", name="Name").fill("Letters")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_role("dialog")).to_be_hidden()

    page.get_by_role("button", name="Delete").first.click()
    expect(page.get_by_text("“Letters” will be deleted for good")).to_be_visible()
    assert path.exists()
    page.get_by_role("button", name="Delete for good").click()
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert not path.exists()


def test_a_read_only_page_offers_no_change_and_shows_no_path(page, serve, study, make_study):
    path = make_study(sample_table(paragraphs=2)).folder.path
    before = sorted(path.rglob("*"))
    page.goto(f"{serve(path, '--read-only')}/corpus?part=All+studies&study=../{study.name}")
    expect(page.get_by_text(f"“{path.name}” holds 48 texts")).to_be_visible()
    expect(page.get_by_text("Little text", exact=True)).to_be_visible()
    settled(page)
    assert not page.get_by_text(re.compile("New study|Rebuild|Delete|Rename")).count()
    assert not page.locator("input[type=file]").count()
    assert str(path.parent) not in page.content()

    page.get_by_role("link", name="Drift").click()
    expect(page.get_by_text("a read-only dashboard computes none").first).to_be_visible()
    assert sorted(path.rglob("*")) == before
