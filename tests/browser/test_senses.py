from playwright.sync_api import expect

from tests.browser.server import settled
from tests.change.test_senses import blurred_table


def test_a_researcher_reads_renames_corrects_and_checks(page, serve, make_study):
    study = make_study(blurred_table(), only=["corpus", "change"])
    page.goto(f"{serve(study.path)}/word?word=bank&view=Senses")
    tab = page.get_by_role("tabpanel", name="Senses")
    expect(tab).to_contain_text("The shares are unchecked")
    settled(page)

    tab.get_by_role("button", name="Rename, merge or split").nth(1).click()
    page.get_by_role("textbox", name="Name").fill("<i>*money*")
    page.keyboard.press("Enter")
    expect(tab).to_contain_text("“<i>*money*” rose from 0%")
    settled(page)

    tab.locator(".bars").nth(1).locator(".point").nth(2).click(force=True)
    lines = study.senses("bank").find("<i>*money*", "1920–1929")
    expect(tab).to_contain_text(f"Lines: {len(lines)} of")
    settled(page)
    tab.get_by_role("combobox", name="The model's guess").first.fill("river")
    page.keyboard.press("Enter")
    expect(tab).to_contain_text("Passages labelled by hand: 1.")

    tab.get_by_role("button", name="Check this chart").click()
    for done in range(2):
        expect(tab).to_contain_text(f"Random passages labelled: {done}")
        expect(tab.locator(".sc-source").first).to_have_text("")
        tab.get_by_role("button", name="river").click()
    expect(tab).to_contain_text("Random passages labelled: 2")
    tab.get_by_role("button", name="Back to the chart").click()
    expect(tab).to_contain_text("of the 2 drawn at random")
    assert study.senses("bank").labels["chosen"].tolist() == ["picked", "dealt", "dealt"]
