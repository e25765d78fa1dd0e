"""The rules of Windows and macOS, imposed on Linux."""

import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import psutil
import pytest

from semchange_core import PeriodRule, Study
from semchange_core.corpus import writer
from semchange_core.errors import StudyError
from semchange_core.storage import mapping
from tests.sample import sample_table
from tests.study.watching import as_on_windows, files_in_use, watching

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The rules are read from /proc.")
TABLE = sample_table(paragraphs=2)


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(mapping, "MAPPED_FROM", 0)
    with watching(as_on_windows):
        yield


def build(source, out, every):
    return Study.build(
        source, out, periods=PeriodRule(every=every), only=["corpus"], overwrite=True
    )


def test_an_open_study_is_deleted_whole(windows, tmp_path):
    study = build(TABLE, tmp_path / "study", 10)
    study.health()
    with pytest.raises(PermissionError):
        (study.folder.input / "tokens.npy").unlink()
    study.life.delete()
    assert not study.path.exists()


def test_a_study_that_another_program_holds_stays_whole(windows, tmp_path):
    study = build(TABLE, tmp_path / "study", 10)
    study.notes.change("plane", starred=True)
    with (study.folder.input / "tokens.npy").open("rb"), pytest.raises(StudyError, match="in use"):
        study.life.delete()
    assert Study.open(study.path).notes.read()


def test_going_back_to_earlier_periods_while_they_are_mapped(windows, tmp_path):
    path = tmp_path / "study"
    shown = build(TABLE, path, 10).folder.corpus
    assert [len(build(path, path, every).periods) for every in (20, 10)] == [2, 4]
    del shown
    Study.open(path).life.tidy()
    assert len(list(path.glob("data-*"))) == 1


def test_a_failed_first_build_leaves_nothing(windows, tmp_path, monkeypatch):
    def full(*arguments):
        raise OSError("No space left on device")

    monkeypatch.setattr(writer, "index_tokens", full)
    with pytest.raises(StudyError, match="No space"):
        build(TABLE, tmp_path / "study", 10)
    assert not list(tmp_path.iterdir())


def test_mapped_arrays_hold_no_file_handles(tmp_path, monkeypatch):
    monkeypatch.setattr(mapping, "MAPPED_FROM", 0)
    array = np.arange(12.0).reshape(3, 4)
    for number, saved in enumerate([array, array.T, array[:0], array[0, 0]]):
        np.save(file := tmp_path / f"{number}.npy", saved)
        np.testing.assert_array_equal(mapping.load_array(file), saved, strict=True)
    before = psutil.Process().num_fds()
    arrays = [mapping.load_array(file) for _ in range(300)]
    assert str(file) in files_in_use()
    assert psutil.Process().num_fds() <= before  # an earlier test's handles may close meanwhile
    assert not arrays[0].flags.writeable


def test_open_studies_hold_no_file_handles(study, make_study, monkeypatch):
    monkeypatch.setattr(mapping, "MAPPED_FROM", 0)
    mapping.release_maps()
    held = [study.word("plane"), make_study(TABLE).folder.corpus]
    assert held and not [file for file in psutil.Process().open_files() if ".npy" in file.path]


def test_workers_end_with_a_killed_build():
    script = """
import time
from semchange_core.parallel import in_processes, workers
with workers(2):
    for _ in in_processes(time.sleep, [0, 60, 60]):
        print(flush=True)
"""
    with subprocess.Popen(
        [sys.executable, "-c", script],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        cwd=Path(__file__).parents[2],
    ) as process:
        process.stdout.readline()
        workers = psutil.Process(process.pid).children()
        process.kill()
    alive, end = workers, time.monotonic() + 30
    while alive and time.monotonic() < end:
        alive = [one for one in psutil.wait_procs(alive, 0.2)[1] if one.status() != "zombie"]
    assert len(workers) >= 2 and not alive
