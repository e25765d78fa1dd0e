from playwright.sync_api import expect

from benchmarks.alignment import write_generated_vectors
from semchange_core.study.study import Study
from tests.browser.server import settled


def test_the_bench_and_drift_on_imported_vectors(page, serve, tmp_path):
    files = write_generated_vectors(tmp_path / "files", words=1000, dimensions=10, periods=3)
    address = serve(Study.import_vectors(files, tmp_path / "study").folder.path)
    page.goto(f"{address}/anchors")
    expect(page.get_by_text("With k = 1% (10 anchors)")).to_be_visible()
    page.get_by_role("slider").press("ArrowRight")
    expect(page.get_by_text("With k = 2% (20 anchors)")).to_be_visible()
    expect(
        page.get_by_text("Among these 1,000 words, the 50 known changes have").first
    ).to_be_visible()

    page.get_by_text("My own labels").click()
    labels = {"name": "mine.txt", "mimeType": "text/plain", "buffer": b"w0\nw1\nunheard\n"}
    page.locator(".st-key-labels_file input").set_input_files(labels)
    expect(page.get_by_text("for want of vectors (1): unheard")).to_be_visible()
    page.reload()
    expect(page.get_by_text("the 2 known changes have")).to_be_visible()
    page.get_by_text("Experiment 1", exact=True).click()
    expect(page.get_by_role("figure", name="50% of the words set aside")).to_be_visible()

    page.get_by_role("link", name="Drift").click()
    expect(page.get_by_text("The periods furthest apart are 2000 and 2002")).to_be_visible()
    settled(page)
    expect(page.get_by_test_id("stException")).to_have_count(0)
