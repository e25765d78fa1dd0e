"""Running the dashboard without a browser."""

import html
import re
from pathlib import Path

from streamlit.testing.v1 import AppTest

from semchange_core.study import serving

PAGES = Path(__file__).parents[2] / "pages"


def drawn(monkeypatch, study, page="shifted_words", **address):
    """A page of the dashboard on this study, opened by a link with these parameters."""
    monkeypatch.setenv(serving.STUDY, str(study.path))
    app = AppTest.from_string("import app; app.main()", default_timeout=60)
    if page != "shifted_words":
        app.run().switch_page(str(PAGES / f"{page}.py"))
    app.query_params.clear()
    app.query_params.update({"study": study.path.name, **address})
    app.run()
    assert not app.exception
    return app


def said(app):
    """All that a page says in sentences."""
    return html.unescape(re.sub("<[^>]*>", "", " ".join(one.proto.body for one in app.get("html"))))
