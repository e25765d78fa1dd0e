import io
import os
import time
from dataclasses import replace

import pytest

from semchange_core.corpus import limits
from semchange_core.corpus.inspection import text_over_time
from semchange_core.corpus.periods import PeriodRule
from semchange_core.corpus.readers import ReadOptions
from semchange_core.corpus.tokeniser import Tokeniser
from semchange_core.errors import InputError
from semchange_core.study import build
from semchange_core.study.drafts import Draft
from semchange_core.study.life import LifeCycle, State
from semchange_core.study.plan import Plan, files_of
from semchange_core.study.settings import Settings
from semchange_core.study.study import Study
from tests.sample import sample_table


@pytest.fixture(autouse=True)
def own_home(monkeypatch, tmp_path):
    monkeypatch.setenv("SEMCHANGE_HOME", str(tmp_path))


def draft_of(*uploads):
    (draft := Draft.begin()).upload(uploads)
    return draft


def upload(name, text):
    file = io.BytesIO(text.encode())
    file.name, file.size = name, len(text)
    return file


def test_uploads_stay_in_their_folder_and_none_replaces_another():
    names = ["../../1850.txt", "/1851.txt", "1850.txt", "C:\\up\\1852.txt"]
    draft = draft_of(*(upload(name, f"words of {name}") for name in names))
    draft.upload([upload("1850.txt", "later words"), upload("1851.txt", "words of /1851.txt")])
    assert len(list((draft.folder / "files").rglob("*.txt"))) == 5
    assert Draft.waiting() == [draft]
    draft.discard()
    draft.keep(name="From a page that still shows it")
    assert not draft.folder.exists()


def test_an_upload_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UPLOAD_BYTES", 5)
    with pytest.raises(InputError, match="limit for an upload"):
        draft_of(upload("a.txt", "one")).upload([upload("b.txt", "two")])


def test_a_failed_preview_offers_the_columns_that_mend_it():
    draft = draft_of(upload("a.csv", "text,reign\none two,Tudor\nthree,Stuart\n"))
    failed = draft.preview(ReadOptions())
    assert "named periods" in failed.problem
    assert failed.available_columns == ("text", "reign")
    documents = draft.preview(ReadOptions(period="reign")).inspection.documents
    assert documents["words"].tolist() == [2, 1]
    assert text_over_time(documents, [0, 1], ["Tudor", "Stuart"]) is None


def test_a_cancelled_build_keeps_its_upload_and_choices_for_good():
    draft = draft_of(upload("a.csv", "text,year\none two,1850\nthree,1900\n"))
    draft.keep(settings := Settings(periods=PeriodRule(edges=(1875,))))

    def cancelled():
        life = LifeCycle(draft.start_build("Cancelled"))
        life.job.cancel()
        while life.job.running:
            time.sleep(0.05)
        assert (life.state, life.name, Draft.waiting()) == (State.STOPPED, "Cancelled", [])
        return life

    (life := cancelled()).give_up()
    assert (life.path.exists(), Draft.waiting(), draft.settings) == (False, [draft], settings)

    life = cancelled()
    os.utime(draft.folder, (0, 0))
    draft_of(upload("b.csv", "another"))
    life.start_again()
    while life.job.running:
        time.sleep(0.05)
    assert Study.open("cancelled").periods == ("1850–1874", "1875–1900")
    assert (life.state, draft.folder.exists()) == (State.READY, False)


def test_the_timeline_holds_every_word(corpus):
    bars = text_over_time(corpus.documents, corpus.document_periods, corpus.periods).bars
    by_year = corpus.documents.groupby("first_year")["words"].sum()
    assert dict(zip(bars["year"], bars["words"], strict=True)) == by_year.to_dict()


def test_a_build_takes_the_texts_that_the_preview_read(tmp_path, monkeypatch):
    path = tmp_path / "texts.csv"
    sample_table(paragraphs=3).assign(year=lambda rows: rows["year"].mask(rows.index == 3)).to_csv(
        path
    )
    (draft := Draft.begin()).name_path(str(path))
    draft.preview(ReadOptions(author="none"))
    draft.preview(ReadOptions())
    assert len(list(draft.folder.glob("*/tokenised-*"))) == 1
    plan = Plan(Settings(), files_of(path), stages=("corpus",))
    build.run(plan, tmp_path / "direct")
    monkeypatch.setattr(Tokeniser, "encode", None)
    build.run(replace(plan, draft=str(draft.folder)), tmp_path / "previewed")
    direct, previewed = (Study.open(tmp_path / name).folder for name in ("direct", "previewed"))
    assert direct.manifest["checksums"] == previewed.manifest["checksums"]


def test_a_file_that_changed_since_its_preview_is_read_again(tmp_path):
    path, table = tmp_path / "texts.csv", sample_table(paragraphs=3)
    table[:-1].to_csv(path)
    (draft := Draft.begin()).name_path(str(path))
    draft.preview(ReadOptions())
    table.to_csv(path)
    plan = Plan(Settings(), files_of(path), stages=("corpus",), draft=str(draft.folder))
    build.run(plan, tmp_path / "study")
    assert len(Study.open(tmp_path / "study").folder.corpus.documents) == len(table)
