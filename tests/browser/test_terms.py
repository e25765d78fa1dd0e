import re

import pandas as pd
from playwright.sync_api import expect

from tests.browser.server import settled


def test_from_a_point_of_a_chart_to_a_whole_text_when_read_only(page, serve, study):
    address = serve(study.path, "--read-only")
    page.goto(f"{address}/compare?term=of+the&term=era*&by=genre")
    row = study.compare("of the", by="genre").frequency.iloc[0]
    settled(page)
    page.locator(".scatterlayer .point").first.hover(force=True)
    expect(page.locator(".hovertext")).to_be_visible()
    page.mouse.down()
    page.mouse.up()
    expect(page.get_by_text(f"{row.uses} uses.", exact=True)).to_be_visible()
    expect(page).to_have_url(re.compile(f"group={row.group}"))
    settled(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV of all").click()
    assert list(pd.read_csv(download.value.path())["genre"]) == [row.group] * row.uses

    page.locator(".sc-line").last.click()
    expect(page.locator(".sc-whole mark[data-here]")).to_be_in_viewport()
