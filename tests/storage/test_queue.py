import time
from pathlib import Path

import pytest

from semchange_core.storage import queue
from semchange_core.storage.files import key_of
from semchange_core.storage.jobs import CANCELLED, Job
from semchange_core.storage.queue import Lane, NotReadyError


def ask(folder, name, seconds, lane=Lane.QUICK):
    job = Job(folder, name)
    missing = NotReadyError(job, lambda: job.start(time.sleep, seconds), lane)
    queue.stop_waiting("tab")
    queue.wait_for(missing, "tab", lambda: True)
    return job


def until(condition):
    for _ in range(1200):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("it never happened")


def test_only_the_work_that_is_still_wanted_runs(tmp_path):
    first, second, last = (ask(tmp_path, name, 600) for name in ("first", "second", "last"))
    assert (first.running, second.running, last.running) == (True, False, False)
    until(lambda: last.running)
    assert not first.running
    assert first.failure is None  # asking again starts it again
    assert not second.file("log").exists()
    queue.cancel(last)
    until(lambda: not queue.is_queued(last))
    assert last.failure == CANCELLED


def test_kept_work_goes_on_beside_other_work(tmp_path):
    kept, quick = ask(tmp_path, "kept", 600, Lane.KEPT), ask(tmp_path, "quick", 600)
    assert quick.running
    queue.stop_waiting("tab")
    until(lambda: not quick.running)
    assert kept.running
    kept.drop()


def test_a_crash_names_its_cause_and_its_log(tmp_path):
    job = Job(tmp_path, key_of("crash"))
    job.start(time.sleep, "not a number")
    until(lambda: not job.running)
    assert "TypeError" in job.failure
    assert "memory" not in job.failure
    assert "Traceback" in Path(job.failure.split("Its log is ")[1][:-1]).read_text()
