import numpy as np
import pandas as pd
import pytest

from semchange_core.figures.drift import heatmap_figure
from semchange_core.figures.labels import spread_out
from semchange_core.figures.vectors import similarity_figure
from semchange_core.vectors import series
from tests.spaces import as_spaces, drifting


def test_the_series_shows_few_neighbours_and_all_added_words_named_at_their_ends():
    spaces = as_spaces(drifting(size=20))
    shifts = series.shifts(spaces, 0)
    figure = similarity_figure("w0", series.similarity_series(spaces, 0, shifts, [298, 299]))
    by_shift = shifts.sort_values("shift")["neighbour"].tolist()
    names = [line.name for line in figure.data]
    assert set(names) == {*by_shift[:2], *by_shift[-2:], "w298", "w299"}
    assert [label.text for label in figure.layout.annotations] == names
    assert len({(line.line.color, line.line.dash) for line in figure.data}) == 6


def test_labels_move_apart_no_more_than_they_must():
    assert spread_out(np.array([5.0, 1.0, 1.0]), 1) == pytest.approx([5, 0.5, 1.5])


def test_heatmap_numbers_are_light_on_dark_cells_and_dark_on_light_ones():
    pairs = {"earlier": ["a", "a", "b"], "later": ["b", "c", "c"], "sse": [0.1, 0.9, 0.1]}
    errors = pd.DataFrame(pairs).assign(min_count=5, words=100, noise=0.05)
    numbers = heatmap_figure(errors, "words", 0.1, 0.9).data[1]
    colours = dict(zip(numbers.text, numbers.textfont.color, strict=True))
    assert colours == {".10<br>(.05)": "white", ".90<br>(.05)": "black"}
