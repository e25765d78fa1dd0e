import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.browser.server import settled
from tests.dating.test_other_kinds import written
from tests.sample import passage, sample_table

# On the fifth cell, from the moment that it is first drawn until the chart has been drawn again.
SLOW_CLICK_AT_ONCE = """() => new MutationObserver((_, observer) => {
  const cell = document.querySelectorAll(".barlayer .point")[4];
  if (!cell) return;
  observer.disconnect();
  setTimeout(() => {
    const box = cell.getBoundingClientRect();
    const at = {clientX: box.x + 6, clientY: box.y + 6, bubbles: true};
    const layer = cell.closest(".js-plotly-plot").querySelector(".nsewdrag");
    layer.dispatchEvent(new MouseEvent("mousemove", at));
    layer.dispatchEvent(new MouseEvent("mousedown", {...at, buttons: 1}));
    setTimeout(() => document.dispatchEvent(new MouseEvent("mouseup", at)), 1500);
  });
}).observe(document.body, {childList: true, subtree: true})"""


@pytest.fixture
def built(make_study):
    return make_study(sample_table(), only=["corpus", "dating"]).folder.path


def paste(page, text):
    page.get_by_label("Paste a passage").fill(text)
    page.get_by_role("button", name="Date it").click()


def test_a_read_only_visitor_dates_a_passage_that_nobody_else_sees(page, browser, serve, built):
    address, files = serve(built, "--read-only"), sorted(built.rglob("*"))
    page.goto(f"{address}/date_a_text")
    paste(page, "")
    expect(page.get_by_role("alert")).to_contain_text("There is no text to date")
    paste(page, f"<b>secret</b> {passage(1920)}")
    expect(page.locator(".sc-answer")).to_contain_text("1920–1929")
    expect(page.locator(".sc-passage").first).to_contain_text("<b>secret</b>")
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").first.click()
    assert len(pd.read_csv(download.value.path())) == 4

    with browser.new_context() as other:
        stranger = other.new_page()
        stranger.goto(page.url)
        expect(stranger.get_by_label("Paste a passage")).to_have_value("")
        stranger.goto(f"{address}/classifiers?classifier=CNN")
        expect(stranger.get_by_text("a read-only dashboard trains nothing")).to_be_visible()

    page.get_by_role("link", name="Classifiers").click()
    expect(page.locator(".sc-answer")).to_contain_text("authors whom it had not seen")
    page.get_by_role("link", name="Date a text").click()
    expect(page.locator(".sc-answer")).to_contain_text("1920–1929")
    assert sorted(built.rglob("*")) == files


def test_a_model_is_trained_inspected_and_used_on_many_texts(page, serve, built):
    address = serve(built)
    page.goto(f"{address}/classifiers?classifier=LSTM")
    page.get_by_role("button", name="Train this model").click()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("alert")).to_contain_text("was cancelled")

    page.goto(f"{address}/classifiers?classifier=Linear+SVM")
    page.evaluate(SLOW_CLICK_AT_ONCE)
    page.get_by_role("button", name="Train this model").click()
    expect(page.locator(".sc-answer")).to_contain_text("found the right period")
    settled(page)
    expect(page.get_by_text("on 960 paragraphs of 24 authors")).to_have_count(2)
    expect(page.get_by_text("Written in 1910–1919 and dated to 1900–1909")).to_be_visible()
    page.set_viewport_size({"width": 400, "height": 1000})
    matrix = page.get_by_role("figure", name="Confusion matrix").first
    expect(matrix).to_have_css("width", "440px")  # it scrolls, and its numbers stay legible
    page.set_viewport_size({"width": 1280, "height": 1000})
    page.reload()

    page.get_by_role("link", name="Date a text").click()
    paste(page, passage(1930))
    expect(page.locator(".sc-answer")).to_contain_text("1930–1939 or later")
    page.get_by_role("combobox", name="Model").click()
    page.get_by_role("option", name="Linear SVM").click()
    page.get_by_text("Many texts").click()
    rows = pd.DataFrame({"text": [passage(1900), "Too short."]}).to_csv(index=False).encode()
    upload = {"name": "texts.csv", "mimeType": "text/csv", "buffer": rows}
    expect(page.get_by_text("a text in each row")).to_be_visible()
    page.locator("input[type=file]").last.set_input_files(upload)
    expect(page.get_by_text("Read 2 texts. The texts are in the column “text”.")).to_be_visible()
    page.get_by_role("button", name="Date them").click()
    expect(page.locator(".sc-answer")).to_contain_text("Dated 1 of 2 texts.")

    page.get_by_text("Test the model on some of known date").click()
    known = written(30, 1, 20).to_csv(index=False).encode()
    page.locator("input[type=file]").first.set_input_files(upload | {"buffer": known})
    expect(page.locator(".sc-answer")).to_contain_text("your texts of known date (192")
    expect(page.get_by_text("The dates are in the column “year”.")).to_be_visible()
