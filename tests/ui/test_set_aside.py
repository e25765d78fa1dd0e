import pandas as pd

from semchange_core import Study
from semchange_core.study.life import LifeCycle
from tests.sample import sample_table
from tests.ui.drawing import drawn, said


def test_the_page_shows_the_copies_and_one_click_counts_them(make_study, monkeypatch):
    table = sample_table(authors=3)
    study = make_study(pd.concat([table, table[:2].assign(year=1935, title="<b>Again")]))
    study.health()
    page = drawn(monkeypatch, study, "corpus")
    assert "in 2 texts. The share is highest in 1930–1937" in said(page)
    assert "<b>Again, 1935" in said(page)
    assert "Earlier, in Author 1900-0, Text 1900-0-0, 1900" in said(page)

    asked = []
    monkeypatch.setattr(LifeCycle, "start_rebuild", lambda _, settings: asked.append(settings.keep))
    next(button for button in page.button if button.label == "Count every copy").click().run()
    assert asked == [("repeats",)]

    kept = Study.build(study.path, study.path, keep="repeats", only=["corpus"], overwrite=True)
    assert kept.folder.data == study.folder.data  # the texts were not read again
    assert kept.folder.corpus.sources.words.sum() == kept.folder.corpus.documents["words"].sum()
    assert "You chose to count them" in " ".join(finding.effect for finding in kept.health())
    assert "were counted like the rest" in kept.contents.aside.methods()
    assert "Count each passage once" in [
        one.label for one in drawn(monkeypatch, kept, "corpus").button
    ]
