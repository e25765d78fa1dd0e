import pytest

from semchange_core import Lexicon, PeriodRule, Study
from semchange_core.storage import queue
from semchange_core.storage.jobs import Job
from semchange_core.study.life import LifeCycle, go_on
from semchange_core.study.notes import Note
from semchange_core.study.plan import Plan, record
from tests.sample import sample_table
from tests.ui.drawing import drawn, said

TABLE = sample_table(paragraphs=2)


@pytest.fixture
def small(make_study, monkeypatch, tmp_path):
    """A study whose builds are planned by the page, and left for the test to run."""
    monkeypatch.setenv("SEMCHANGE_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(Job, "start", lambda *arguments: None)
    monkeypatch.setattr(queue, "is_queued", lambda job: True)  # or its end would redraw the page
    study = make_study(TABLE[:40])
    study.notes.change("cloud", starred=True, text="Mine")
    study.health()
    return study


def labelled(widgets, label):
    return next(widget for widget in widgets if widget.label.startswith(label))


def press(app, label):
    labelled(app.button, label).click().run()
    assert not app.exception


def bring(app, path):
    labelled(app.radio, "Where").set_value("A path on this computer").run()
    labelled(app.text_input, "The path").set_value(str(path)).run()


def finish(path):
    record(Plan(**vars(Plan.of(path)) | {"stages": ("corpus",)}), path)
    go_on(path)
    return Study.open(path)


def test_replacing_asks_first_and_its_choices_outlive_a_reload_and_a_stop(small, monkeypatch):
    app = drawn(monkeypatch, small, "corpus", part="Rebuild")
    labelled(app.text_area, "Spellings").set_value("plane, cloud").run()
    app = drawn(monkeypatch, small, "corpus", part="Rebuild")
    assert labelled(app.text_area, "Spellings").value == "plane, cloud"
    assert "will merge 1 group of spellings" in app.success[0].value
    press(app, "Replace this study")
    assert LifeCycle(small.path).plan is None
    labelled(app.button, "Replace this study").click()
    press(app, "Replace it")

    app = drawn(monkeypatch, small, "corpus")
    assert "rebuild did not finish" in app.main.warning[0].value
    assert app.sidebar.selectbox[0].options[0].endswith("(unfinished)")
    assert finish(small.path).settings.lexicon == Lexicon(merge=(("plane", "cloud"),))


def test_an_unfinished_copy_offers_a_way_on_from_any_page(small, monkeypatch, tmp_path):
    copy = LifeCycle(tmp_path / "home" / "copy")
    LifeCycle(small.path).start_rebuild(small.settings, copy.path, "Copy")
    app = drawn(monkeypatch, copy)
    assert [button.label for button in app.main.button] == ["Go on building", "Give up this build"]
    press(app, "Go on building")
    assert finish(copy.path).notes.read() == {"cloud": Note(True, "Mine")}


def test_a_stopped_build_whose_texts_are_read_says_that_the_study_can_be_used(small, monkeypatch):
    record(Plan(small.settings, (), installed=True), small.path)
    app = drawn(monkeypatch, small, "corpus")
    assert "The study can be used" in said(app)
    press(app, "Leave the rest for later")
    assert LifeCycle(small.path).plan is None


def test_texts_are_added_on_the_page(small, monkeypatch, tmp_path):
    TABLE[40:].to_csv(more := tmp_path / "more.csv")
    bring(drawn(monkeypatch, small, "corpus", part="Add texts"), more)
    app = drawn(monkeypatch, small, "corpus", part="Add texts")
    assert "“more” has 8 texts" in said(app)
    press(app, "Add these texts")
    assert finish(small.path).contents.sizes()["texts"].sum() == 48
    assert more.exists()


def test_a_damaged_study_is_mended_on_the_page(small, monkeypatch, tmp_path):
    (small.folder.input / "documents.parquet").write_bytes(b"")
    TABLE.to_csv(source := tmp_path / "texts.csv")
    bring(app := drawn(monkeypatch, small, "corpus"), source)
    press(app, "Build it again")
    mended = finish(small.path)
    assert (mended.settings.periods, list(mended.notes.read())) == (PeriodRule(every=10), ["cloud"])


def test_a_note_on_a_merged_spelling_can_be_edited(small, monkeypatch):
    lexicon = Lexicon(merge=(("plane", "cloud"),))
    merged = Study.build(small.path, small.path, lexicon=lexicon, only=["corpus"], overwrite=True)
    app = drawn(monkeypatch, merged, "corpus")
    labelled(app.text_area, "Your note").set_value("Still mine").run()
    assert merged.notes.on("plane")["cloud"] == Note(True, "Still mine")
