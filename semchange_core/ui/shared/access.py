"""Whether this visitor may change anything."""

import os
from urllib.parse import urlsplit

import streamlit as st

from semchange_core.study.serving import READ_ONLY, is_loopback


def read_only() -> bool:
    # The Host header catches a proxy, and a web page that points its own name at this machine.
    named = urlsplit("//" + st.context.headers.get("Host", "localhost")).hostname
    local = is_loopback(st.get_option("server.address")) and is_loopback(named)
    return bool(os.environ.get(READ_ONLY)) or not local
