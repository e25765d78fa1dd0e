import pytest

from semchange_core.corpus.tokeniser import Tokeniser
from semchange_core.dating import written_dates


@pytest.mark.parametrize(
    ("text", "left", "years"),
    [
        ("London, March 3rd, 1850. We may march", "london , , . we may march", [1850]),
        ("Köln, 3. März 1850, die 1840er", "köln , . , die", [1850, 1840]),
        ("el 3 de marzo de 1901", "el de de", [1901]),
        ("on 3.4.1850 and 3/4/50", "on and / /", [1850]),
        ("in 44 BC, anno MDCCXLIV, a mix", "in , anno , a mix", [1744]),
        ("בשנת תרס״ג אמר רש״י", "בשנת אמר רש״י", []),
        ("b52 w1850 quis#2 12,000", "b52 w1850 quis#2", []),
    ],
)
def test_what_is_hidden_and_which_years_are_shown(text, left, years):
    words = [token.word for token in Tokeniser().split(text)]
    hidden = written_dates.in_dates(written_dates.roles_of(words))
    assert " ".join(word for word, gone in zip(words, hidden, strict=True) if not gone) == left
    assert list(filter(None, map(written_dates.year_of, words))) == years


def test_a_year_after_the_range_is_pointed_out():
    assert "later than the range" in written_dates.evidence([1850, 1990], 1900)
    assert "later than the range" not in written_dates.evidence([1850], 1900)
