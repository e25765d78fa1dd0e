import io
import time

import pytest

from semchange_core.corpus import limits
from semchange_core.corpus.inspection import text_over_time
from semchange_core.corpus.readers import ReadOptions
from semchange_core.errors import InputError
from semchange_core.study.build import build_job
from semchange_core.study.drafts import Draft, restarter
from semchange_core.study.home import delete_study
from semchange_core.study.settings import Settings
from semchange_core.study.study import Study


def upload(name, text):
    file = io.BytesIO(text.encode())
    file.name, file.size = name, len(text)
    return file


def test_uploads_stay_in_their_folder_and_none_replaces_another():
    names = ["../../1850.txt", "/1851.txt", "1850.txt", "C:\\up\\1852.txt"]
    draft = Draft.of_uploads([upload(name, "words") for name in names])
    assert len(list((draft.folder / "files").rglob("*.txt"))) == 4
    assert Draft.find(draft.key) == draft
    assert Draft.find(f"../.drafts/{draft.key}") is None
    draft.discard()
    assert not list(draft.folder.rglob("*.txt"))


def test_an_upload_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UPLOAD_BYTES", 5)
    with pytest.raises(InputError, match="limit for an upload"):
        Draft.of_uploads([upload("a.txt", "one"), upload("b.txt", "two")])


def test_a_failed_preview_offers_the_columns_that_mend_it():
    draft = Draft.of_uploads([upload("a.csv", "text,reign\none two,Tudor\nthree,Stuart\n")])
    failed = draft.preview(ReadOptions())
    assert "--period" in failed.problem
    assert failed.available_columns == ("text", "reign")
    documents = draft.preview(ReadOptions(period="reign")).inspection.documents
    assert documents["words"].tolist() == [2, 1]
    assert text_over_time(documents, [0, 1], ["Tudor", "Stuart"]) is None


def test_a_build_that_was_cancelled_at_once_can_go_on_from_the_upload():
    draft = Draft.of_uploads([upload("a.csv", "text,year\none two,1850\nthree,1900\n")])
    path = draft.start_build("Cancelled", Settings())
    job = build_job(path)
    for step in (job.cancel, lambda: restarter(path)()):
        step()
        while job.running:
            time.sleep(0.05)
    assert Study.open(path).name == "Cancelled"
    assert not draft.folder.exists()
    delete_study(path)


def test_the_timeline_holds_every_word(corpus):
    bars = text_over_time(corpus.documents, corpus.document_periods, corpus.periods).bars
    by_year = corpus.documents.groupby("first_year")["words"].sum()
    assert dict(zip(bars["year"], bars["words"], strict=True)) == by_year.to_dict()
