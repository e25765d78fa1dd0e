import pytest

from semchange_core.corpus.limits import MB
from semchange_core.study.serving import READ_ONLY
from semchange_core.ui.shared import access


@pytest.mark.parametrize(
    ("held", "taken"), [({"me": 30, "you": 50}, True), ({"me": 45}, False), ({"all": 245}, False)]
)
def test_visitors_uploads_are_bounded_singly_and_together(monkeypatch, held, taken):
    monkeypatch.setenv(READ_ONLY, "1")
    monkeypatch.setattr(access, "_held_bytes", lambda: {who: n * MB for who, n in held.items()})
    passed, sent = [], []

    async def server(*request):
        passed.append(request)

    async def send(message):
        sent.append(message.get("status"))

    headers = [(b"content-length", b"10000000")]
    scope = {"type": "http", "method": "PUT", "path": "/upload_file/me/1", "headers": headers}
    with pytest.raises(StopIteration):  # it never waits, so it needs no event loop
        access.Guard(server)(scope, None, send).send(None)
    assert (bool(passed), 413 in sent) == (taken, not taken)
