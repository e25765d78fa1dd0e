import pytest

from semchange_core import SemchangeError, installed
from semchange_core.change.encoder.loading import load_encoder


@pytest.mark.parametrize(
    "use",
    [lambda study: study.evaluate_dating("cnn"), lambda study: study.rank("encoder")],
    ids=["network", "encoder"],
)
def test_what_needs_torch_says_so(study, monkeypatch, use):
    load_encoder.cache_clear()
    monkeypatch.setattr(installed, "find_spec", lambda name: None)
    with pytest.raises(SemchangeError, match="needs PyTorch"):
        use(study)
