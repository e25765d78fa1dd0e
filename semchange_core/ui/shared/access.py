"""Who may reach the dashboard, and whether they may change anything."""

import os
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose
from streamlit import runtime

from semchange_core.corpus.limits import MB
from semchange_core.study.serving import READ_ONLY, VISITORS_FILE_MEGABYTES, is_loopback

# Uploads stay in the server's memory until their tab is closed.
_ONE_FILE = (VISITORS_FILE_MEGABYTES + 2) * MB  # with room for the form around it
_ONE_VISITOR, _ALL_VISITORS = 50 * MB, 250 * MB
_LOCAL_ONLY = (
    "This dashboard answers only at localhost or 127.0.0.1. To share a study behind a proxy, "
    "start it with: semchange app STUDY --read-only"
)


def read_only() -> bool:
    return bool(os.environ.get(READ_ONLY)) or not is_loopback(st.get_option("server.address"))


class Guard:
    """Stands before every request to the server."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._arriving = 0  # bytes of visitors' uploads that are under way

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
        elif read_only():
            is_upload = scope.get("method") == "PUT"
            await (self._upload if is_upload else self._app)(scope, receive, send)
        elif _names_this_computer(Headers(scope=scope).get("host", "")):
            await self._app(scope, receive, send)
        elif scope["type"] == "websocket":
            await WebSocketClose(1008)(scope, receive, send)
        else:  # a proxy, or a web page that points its own name at this computer
            await PlainTextResponse(_LOCAL_ONLY, 403)(scope, receive, send)

    async def _upload(self, scope: Scope, receive: Receive, send: Send) -> None:
        length = Headers(scope=scope).get("content-length", "")
        size = int(length) if length.isdecimal() else _ONE_FILE  # where Streamlit cuts it off
        held = _held_bytes()
        own = sum(held.get(part, 0) for part in scope["path"].split("/"))
        everyone = sum(held.values()) + self._arriving
        if size > _ONE_FILE or own + size > _ONE_VISITOR or everyone + size > _ALL_VISITORS:
            refusal = PlainTextResponse("A shared dashboard takes no more uploads just now.", 413)
            await refusal(scope, receive, send)
            return
        self._arriving += size
        try:
            await self._app(scope, receive, send)
        finally:
            self._arriving -= size


def _names_this_computer(host: str) -> bool:
    try:
        return is_loopback(urlsplit(f"//{host}").hostname)
    except ValueError:
        return False


def _held_bytes() -> dict[str, int]:
    """By session, which an upload's address names."""
    manager = runtime.get_instance().uploaded_file_mgr
    sessions = list(getattr(manager, "file_storage", {}).items())
    return {key: sum(len(file.data) for file in list(files.values())) for key, files in sessions}
