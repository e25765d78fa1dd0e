import csv
from pathlib import Path

from playwright.sync_api import expect

from semchange_core.corpus.periods import PeriodRule
from semchange_core.study.life import LifeCycle
from tests.browser.server import settled
from tests.sample import DECADES, sample_table

PERIODS = ["<script>alert(1)</script>", "**x** $x$", ":red[x]", "=1+1"]
AWKWARD = " ".join(PERIODS)
PASSAGE = "**x** $x$ :red[x] plane <script>alert(1)</script>"


def test_awkward_strings_are_shown_as_they_are(page, serve, make_study, tmp_path):
    table = sample_table(paragraphs=8)
    table["period"] = (table["year"] // 10 * 10).map(dict(zip(DECADES, PERIODS, strict=True)))
    table["text"] = table["text"].str.replace("plane", PASSAGE)
    path = make_study(table, periods=PeriodRule()).folder.path
    LifeCycle(path).rename(AWKWARD)
    alerts = []
    page.on("dialog", lambda dialog: (alerts.append(dialog.message), dialog.dismiss()))
    address = serve(path)

    page.goto(f"{address}/corpus")
    expect(page.get_by_text(f"“{AWKWARD}” holds 48 texts")).to_be_visible()
    expect(page.locator(".legendtext")).to_have_text(PERIODS)
    expect(page.get_by_text(f"{PERIODS[0]} has").first).to_be_visible()
    settled(page)
    with page.expect_download() as download:
        page.locator(".st-key-file-periods-csv button").first.click()
    rows = list(csv.reader(Path(download.value.path()).read_text("utf-8-sig").splitlines()))
    assert [row[:2] for row in rows[1:]] == [[p, "12"] for p in (*PERIODS[:3], "'=1+1")]

    page.get_by_text("New study").click()
    name = "<b>**x** $x$ _red[x].odp"
    upload = {"name": name, "mimeType": "application/pdf", "buffer": b"%PDF"}
    page.locator("input[type=file]").set_input_files(upload)
    error = page.get_by_test_id("stAlertContentError")
    assert f"“{name}” is a .odp file" in error.inner_text().replace("\u2060", "")

    page.goto(f"{address}/word?word=plane")
    expect(page.locator(".sc-passage", has_text=PASSAGE).first).to_be_visible()
    assert not page.locator(".katex").count()
    assert alerts == []
