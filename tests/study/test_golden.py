"""Each stored result has golden numbers, so that changing one without raising its version fails.

After raising a version, run this file with SEMCHANGE_GOLDEN=write to record the new numbers.
"""

import json
import os
from dataclasses import fields, is_dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import scipy

from semchange_core.storage import codec
from semchange_core.storage.stored import KINDS
from semchange_core.study import dating
from semchange_core.study.build import import_all_kinds
from tests.change.encoder.models import small_model
from tests.sample import sample_table

GOLDEN = Path(__file__).with_name("golden.json")
HOLD_NOTHING = {"encoder_read"}
import_all_kinds()


def numbers(value, path=""):
    """The size and the mean magnitude of each part, which another processor's rounding keeps."""
    if is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in fields(value) if field.init}
    if scipy.sparse.issparse(value):
        value = value.data
    if isinstance(value, list | tuple) and not all(np.isscalar(item) for item in value):
        value = dict(enumerate(value[:3]))
    if isinstance(value, dict | pd.DataFrame):
        parts = (numbers(part, f"{path}/{name}") for name, part in value.items())
        return {name: one for part in parts for name, one in part.items() if "seconds" not in name}
    array = np.asarray(value)
    if array.dtype.kind not in "fiub":
        return {path: [array.size, 0]}
    finite = np.abs(array[np.isfinite(array)].astype(float))
    return {path: [array.size, float(f"{finite.sum() / max(finite.size, 1):.5g}")]}


@pytest.fixture(scope="module")
def computed(make_study, tmp_path_factory):
    study = make_study(sample_table(authors=3, paragraphs=12), only=["change", "vectors", "dating"])
    study.evaluate_change(plant=4, protocol="independent")
    study.evaluate_change(["plane", "cloud"], experiment=1, runs=1)
    study.drift(noise=True)
    study.word_vectors("plane").self_similarity()
    dating._word_vectors(study.folder, "author")
    model = small_model(tmp_path_factory.mktemp("model"))
    study.rank("encoder", model=model, words=["plane"])
    study.rank("encoder", model=model)
    found = {}
    for path in study.folder.data.glob("results/*"):
        totals = found.setdefault(path.name.partition("-")[0], {})
        for name, pair in numbers(codec.load(path)).items():
            totals[name] = np.add(totals.get(name, 0), pair).round(6).tolist()
    return found


@pytest.mark.parametrize("kind", sorted(set(KINDS) - HOLD_NOTHING))
def test_numbers_change_only_with_the_version(computed, kind):
    assert kind in computed, "Have the fixture above compute this result."
    golden = json.loads(GOLDEN.read_text())
    versions, found = str(KINDS[kind].versions), computed[kind]
    if golden.get(kind, {}).get("versions") != versions:
        assert os.environ.get("SEMCHANGE_GOLDEN") == "write", __doc__
        golden[kind] = {"versions": versions, "numbers": found}
        lines = (f"{json.dumps(name)}: {json.dumps(golden[name])}" for name in sorted(golden))
        GOLDEN.write_text("{\n" + ",\n".join(lines) + "\n}\n")
    expected = golden[kind]["numbers"]
    advice = f"The numbers of {kind} changed. Raise its version."
    assert found.keys() == expected.keys(), advice
    # Training magnifies rounding.
    tolerance = 1e-3 if kind.startswith(("aside_", "change_")) else 0.03
    for name, (size, magnitude) in expected.items():
        assert found[name] == [size, pytest.approx(magnitude, tolerance, tolerance / 10)], (
            name,
            advice,
        )
