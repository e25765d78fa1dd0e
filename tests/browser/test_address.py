"""The address and the screen agree, and downloads arrive."""

import re

import pandas as pd
import pytest
from playwright.sync_api import expect

from semchange_core import Study
from semchange_core.storage.jobs import Job
from tests.browser.server import free_port, running_dashboard, settled
from tests.sample import sample_table

LINK = "?from=1900-1909&to=1925&column=Genre&value=LETTER&min_count=10&all=true"


@pytest.fixture(scope="module")
def built(make_study):
    return make_study(sample_table(), only=["corpus", "change", "vectors"])


def downloaded(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").first.click()
    return pd.read_csv(download.value.path())


def open_first_word(page):
    page.locator(".sc-finding a").first.click()
    expect(page.get_by_role("heading", name="Word", exact=True)).to_be_visible()


def test_back_reload_and_links_between_pages_keep_the_question(page, serve, built):
    page.goto(serve(built.path) + LINK)
    ranking = built.rank(first=1900, last=1920, where={"genre": "letter"}, min_count=10)
    built.rank("anchors", where={"genre": "letter"})  # trains the filter's vectors
    described = page.get_by_text(ranking.summary)
    expect(described).to_be_visible()
    expect(page).to_have_url(re.compile("to=1920%E2%80%931929.*value=letter"))
    settled(page)
    open_first_word(page)
    expect(described).to_be_visible()
    page.go_back()
    expect(page.get_by_role("heading", name="Shifted words")).to_be_visible()
    expect(described).to_be_visible()
    expect(page.get_by_role("switch", name="Include words that fail")).to_be_checked()

    for name in ("Corpus", "Shifted words"):
        page.get_by_role("link", name=name).click()
        expect(page.get_by_role("heading", name=name)).to_be_visible()
        settled(page)
    expect(described).to_be_visible()
    page.get_by_role("slider").press("End")
    expect(page.get_by_text("(k = 50%)")).to_contain_text("whose genre is letter")
    page.reload()
    expect(page.get_by_text("(k = 50%)")).to_contain_text("whose genre is letter")


def test_switching_study_leaves_the_question_behind(page, serve, built, tmp_path):
    Study.build(built.path, tmp_path / "home" / "other", only=["change"])
    page.goto(serve(built.path) + LINK)
    for name in ("other", built.name):
        settled(page)
        page.get_by_role("combobox", name="Study").click()
        page.get_by_role("option", name=name, exact=True).click()
        expect(page).to_have_url(re.compile(rf"\?study={name}&method=context$"))
        expect(page.get_by_text(built.rank().summary)).to_be_visible()


def test_a_download_arrives_while_a_job_runs_and_after_a_restart(page, built, tmp_path):
    port, words = free_port(), list(built.rank().rows["word"])
    build = Job(built.path, "build")
    with running_dashboard(tmp_path, built.path, port=port) as (address, _), build.held():
        page.goto(address)
        expect(page.get_by_text("The study is being built")).to_be_visible()
        # The file is fetched only after the progress bar has run several times.
        page.context.route(
            "**/media/**", lambda route: (page.wait_for_timeout(2000), route.continue_()), times=1
        )
        assert list(downloaded(page)["word"]) == words
    for _ in range(2):
        with running_dashboard(tmp_path, built.path, port=port):
            expect(page.get_by_test_id("stApp")).to_have_attribute(
                "data-test-connection-state", "CONNECTED"
            )
            page.wait_for_timeout(500)
            settled(page)
            assert list(downloaded(page)["word"]) == words
        expect(page.get_by_test_id("stApp")).not_to_have_attribute(
            "data-test-connection-state", "CONNECTED"
        )
