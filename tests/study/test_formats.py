"""The fixtures were written by released versions and are never rebuilt."""

import shutil
from pathlib import Path

import numpy as np

from semchange_core import Study
from semchange_core.study.notes import Note


def test_imported_vectors_of_format_1_always_open(tmp_path):
    fixture = Path(__file__).parent / "format-1-imported"
    study = Study.open(shutil.copytree(fixture, tmp_path / "study"))
    assert study.periods == ("2000", "2001", "2002")
    np.testing.assert_allclose(study.vectors(2002)["w0"], [-0.19, 0.23, -0.59, -0.12], 1e-6)
    assert study.rank().table["word"][0] == "w0"
    assert study.evaluate_change().changed == 1
    assert study.notes.read() == {"w0": Note(True, "Turned round")}
