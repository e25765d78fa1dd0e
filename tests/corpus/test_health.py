import numpy as np
import pandas as pd
import pytest

from semchange_core.corpus import health
from tests.sample import sample_table

CLEAN = sample_table(paragraphs=8)
LAST = CLEAN["year"] >= 1930


def misread(text, share=0.1):
    """As by OCR: a letter is added to this share of the words."""
    rng = np.random.default_rng(list(text[:50].encode()))
    return " ".join(
        word + chr(rng.integers(97, 123)) if rng.random() < share else word for word in text.split()
    )


@pytest.fixture
def findings(make_study, monkeypatch):
    monkeypatch.setattr(health, "THIN", 500)
    monkeypatch.setattr(health, "SMALL", 2_000)
    return lambda table: {
        finding.title: finding for finding in health.check_health(make_study(table).folder.corpus)
    }


@pytest.mark.parametrize("seed", range(3))
def test_a_clean_corpus_raises_no_alarm(findings, seed):
    assert findings(sample_table(seed, paragraphs=8)) == {}


def test_one_author_or_genre_throughout_raises_no_alarm(findings):
    assert findings(CLEAN.assign(author="The Diarist", genre="diary")) == {}


@pytest.mark.parametrize(
    ("table", "title", "named"),
    [
        (
            pd.concat([CLEAN[~LAST], sample_table(1, paragraphs=48)[LAST]]),
            "Uneven periods",
            "1930–1939 has",
        ),
        (CLEAN.assign(text=CLEAN["text"].str[:200]), "Little text", "1900–1909"),
        (CLEAN.drop(columns="author"), "No authors", "No text"),
        (
            CLEAN.assign(author=CLEAN["author"].mask(LAST, "Prolix")),
            "A period dominated by one author",
            "“Prolix” is 100% of 1930–1939.",
        ),
        (
            CLEAN.assign(genre=CLEAN["genre"].mask(LAST, "sermon")),
            "The mix of “genre” differs between periods",
            "“sermon” is 100% of 1930–1939",
        ),
        (
            pd.concat([CLEAN, CLEAN[:1].assign(year=1935)]),
            "Repeated passages",
            "most of all in 1930–1939 (8%)",
        ),
        (
            CLEAN.assign(text=CLEAN["text"].mask(LAST, CLEAN["text"].map(misread))),
            "A jump in rare word forms",
            "1930–1939",
        ),
        (
            CLEAN.assign(text=CLEAN["text"].str.replace("plane", "aÃ©roplane")),
            "Markup or garbled letters",
            "“Ã©”",
        ),
    ],
    ids=["uneven", "thin", "no authors", "author", "genre", "repeats", "noise", "debris"],
)
def test_each_fault_is_found_alone_with_its_effect(findings, table, title, named):
    found = findings(table)
    assert list(found) == [title]
    assert named in found[title].detail
    assert found[title].effect
