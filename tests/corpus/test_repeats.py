import numpy as np
import pandas as pd
import pytest

from semchange_core.arrays import offsets_of
from semchange_core.corpus.repeats import find_repeats
from semchange_core.corpus.stretches import Stretches
from tests.sample import sample_table

VOCABULARY = 20_000
IS_TERM = np.arange(2 * VOCABULARY) > 0  # id 0 is punctuation, and high ids are misreadings
ZIPF = 1 / np.arange(1, VOCABULARY + 1) / (1 / np.arange(1, VOCABULARY + 1)).sum()


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def words(rng, size):
    return rng.choice(VOCABULARY, size, p=ZIPF)


def misread(rng, text, share, lost=0.0):
    wrong = rng.integers(VOCABULARY, 2 * VOCABULARY, len(text))
    return np.where(rng.random(len(text)) < share, wrong, text)[rng.random(len(text)) >= lost]


def shares_aside(texts):
    """Each text is a list of (tokens, is_copy). The shares found of copies, and of the rest."""
    parts = [part for text in texts for part in text]
    tokens = np.concatenate([tokens for tokens, _ in parts])
    truth = np.concatenate([np.full(len(tokens), is_copy) for tokens, is_copy in parts])
    bounds = offsets_of([sum(len(tokens) for tokens, _ in text) for text in texts])
    found = Stretches.of_rows(find_repeats(tokens, bounds, IS_TERM)).mask(0, len(tokens))
    return found[truth].mean() if truth.any() else 0, found[~truth].mean()


@pytest.mark.parametrize(("share", "lost"), [(0, 0), (0.1, 0), (0.1, 0.03), (0.2, 0)])
@pytest.mark.parametrize("around", [0, 1000])
def test_misread_reprints_are_found_alone_or_inside_other_text(rng, share, lost, around):
    article = words(rng, 300)
    texts = [[(words(rng, 50_000), False)]] + [
        [
            (words(rng, around), False),
            (misread(rng, article, share, lost), number > 0),
            (words(rng, around), False),
        ]
        for number in range(50)
    ]
    copies, others = shares_aside(texts)
    assert copies > (0.97 if share <= 0.1 and not lost else 0.85)
    assert others < 0.002


@pytest.mark.parametrize(("size", "added"), [(8, 0), (12, 3), (25, 10)])
def test_a_short_post_counts_once_whatever_is_added_to_it(rng, size, added):
    post = 1 + words(rng, size) % (VOCABULARY - 1)
    texts = []
    for number in range(200):
        texts += [[(words(rng, rng.integers(5, 40)), False)] for _ in range(10)]
        texts.append([(post, number > 0), (words(rng, added), number > 0)])
    copies, others = shares_aside(texts)
    assert copies > 0.97
    assert others < 0.002


def test_a_stock_phrase_and_a_short_reply_are_not_copies(rng):
    phrase, reply = words(rng, 12), words(rng, 3)
    texts = [
        [(part, False) for part in (words(rng, 99), phrase, words(rng, 99))] for _ in range(300)
    ]
    texts = [one for text in texts for one in (text, [(reply, False)])]
    assert shares_aside(texts)[1] < 0.001


@pytest.mark.parametrize("tokens", [[], [0, 0], [1], [1, 2, 3, 4], [0, 1, 2, 3, 4, 5, 0]])
def test_almost_no_text(tokens):
    bounds = np.array([0, 0, len(tokens), len(tokens)])
    assert find_repeats(np.array(tokens, np.int32), bounds, IS_TERM).empty


def test_the_earliest_copy_counts_in_every_count_and_the_others_lead_to_it(make_study, corpus):
    table = sample_table()
    first, quoting = table["text"][0], table["text"][1][:600]
    copies = [first.upper(), first.replace(".", " ;")[:3000], quoting]
    added = pd.DataFrame({"title": "Copy", "text": copies, "year": 1939})
    study = make_study(pd.concat([added, table]))
    messy = study.folder.corpus

    def counts(corpus):
        table = pd.DataFrame(corpus.period_counts(), corpus.words)[corpus.is_term]
        return table[table.sum(axis=1) > 0].sort_index()

    assert counts(messy).equals(counts(corpus))
    assert messy.sources.words.sum() == corpus.documents["words"].sum()
    assert len(messy.counted_positions(messy.word_id("the"))) == counts(corpus).loc["the"].sum()
    assert (~messy.sources.counted).sum() == 3
    found = study.contents.aside.passages("Repeated passages")
    assert set(found["source"]) == {"Copy, 1939"}
    assert found["earlier_source"][0] == "Author 1900-0, Text 1900-0-0, 1900"
    assert "in repeated passages were set aside" in study.contents.describe()
