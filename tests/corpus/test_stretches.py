import numpy as np
import pytest

from semchange_core.corpus.stretches import Stretches


@pytest.mark.parametrize("count", [0, 1, 5, 40])
def test_stretches_agree_with_a_plain_mask(count):
    rng = np.random.default_rng(count)
    starts = rng.integers(0, 90, count)
    stops = starts + rng.integers(0, 6, count)
    plain = np.zeros(100, bool)
    for start, stop in zip(starts, stops, strict=True):
        plain[start:stop] = True
    stretches = Stretches.of(starts, stops)
    assert np.array_equal(stretches.holds(np.arange(100)), plain)
    ranges = np.sort(rng.integers(0, 101, (200, 2)))
    assert stretches.overlap(*ranges.T).tolist() == [plain[a:b].sum() for a, b in ranges]
    assert all(np.array_equal(stretches.mask(a, b), plain[a:b]) for a, b in ranges)
