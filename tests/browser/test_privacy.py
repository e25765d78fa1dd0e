from http.client import HTTPConnection
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.server import ROOT

WEBSOCKET = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


def status(address, method="GET", path="/", **headers):
    connection = HTTPConnection(urlsplit(address).netloc)
    try:
        connection.request(method, path, headers=headers)
        return connection.getresponse().status
    finally:
        connection.close()


def test_no_page_asks_for_anything_beyond_the_server(page, serve, study):
    study.rank(), study.health(), study.drift(), study.evaluate_dating()
    address, beyond = serve(study.path), []

    def refuse(route):
        beyond.append(route.request.url)
        route.abort()

    page.route(lambda url: not url.startswith(address), refuse)
    page.goto(f"{address}/word?word=plane")
    links = page.get_by_test_id("stSidebarNavLink")
    expect(links).to_have_count(len(list(ROOT.glob("pages/*.py"))))
    for link in links.all():
        link.click()
        expect(page.locator("h1")).to_have_text(link.inner_text())
        page.wait_for_selector("[data-test-script-state=notRunning]")
        # A headless browser does not fetch the tab's icon.
        icon = page.locator("link[rel*=icon]").first.evaluate("link => link.href")
        assert icon.startswith(("data:", address))
    assert beyond == []

    stream = {"path": "/_stcore/stream", **WEBSOCKET}
    assert [status(address, Host=host) for host in ("localhost:1", "[::1]:1")] == [200, 200]
    assert status(address, Host="localhost", **stream) == 101
    assert status(address, Host="proxy.example") == 403
    assert status(address, Host="proxy.example", **stream) == 403


def test_a_shared_study_takes_any_host_and_only_small_uploads(serve, study):
    address = serve(study.path, "--read-only")
    assert status(address, Host="proxy.example") == 200
    upload = {"method": "PUT", "path": "/_stcore/upload_file/session/file"}
    assert status(address, **upload, **{"Content-Length": str(30_000_000)}) == 413
