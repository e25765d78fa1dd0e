from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from semchange_core.errors import StudyError
from semchange_core.progress import report
from semchange_core.storage import visitors


def test_one_visitor_holds_up_no_known_result_and_others_only_briefly(tmp_path, monkeypatch):
    monkeypatch.setattr(visitors, "PATIENCE_SECONDS", 0.01)
    visitors.computed(tmp_path / "known", lambda: 1)
    begun, done = Event(), Event()
    with ThreadPoolExecutor(1) as pool:
        pool.submit(visitors.computed, tmp_path / "slow", lambda: (begun.set(), done.wait(30)))
        begun.wait()
        assert visitors.computed(tmp_path / "known", lambda: 2) == 1
        with pytest.raises(StudyError, match="busy"):
            visitors.computed(tmp_path / "new", lambda: 3)
        done.set()
    assert visitors.computed(tmp_path / "new", lambda: 3) == 3


def test_endless_work_is_ended_and_not_tried_again(tmp_path, monkeypatch):
    def endless():
        while True:
            report("Working")

    monkeypatch.setattr(visitors, "LONGEST_SECONDS", 0.01)
    for work in (lambda: visitors.computed(tmp_path / "part", endless), lambda: 1):
        with pytest.raises(StudyError, match="too long"):
            visitors.computed(tmp_path / "whole", work)
