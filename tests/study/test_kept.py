import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from semchange_core import Study
from semchange_core.errors import StudyError
from semchange_core.storage.stored import Mode
from semchange_core.study.kept import Kept


@pytest.fixture
def small(tmp_path):
    return Study.open(shutil.copytree(Path(__file__).parent / "format-1", tmp_path / "study"))


def test_edits_at_the_same_time_are_all_kept(small):
    def add(number):
        with Kept(small.folder, "sets").editing() as sets:
            sets[str(number)] = [number]

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, range(8)))
    assert Kept(small.folder, "sets").read() == {str(number): [number] for number in range(8)}


def test_an_edit_that_fails_changes_nothing(small):
    with pytest.raises(KeyError), Kept(small.folder, "sets").editing() as sets:
        sets["half"] = 1
        del sets["absent"]
    assert Kept(small.folder, "sets").read() == {}


def test_visitors_and_deleted_studies_keep_nothing(small):
    visited = replace(small.folder, mode=Mode.READ_ONLY)
    with pytest.raises(StudyError, match="read-only"), Kept(visited, "sets").editing():
        pass
    shutil.rmtree(small.folder.path)
    with pytest.raises(StudyError, match="deleted"), Kept(small.folder, "sets").editing():
        pass
    assert not small.folder.path.exists()
