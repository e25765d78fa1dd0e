import numpy as np
import pandas as pd
import pytest
import torch

from semchange_core.arrays import unit_rows
from semchange_core.change.encoder import passages as cutting
from semchange_core.change.encoder.kept import KeptVectors
from semchange_core.change.encoder.loading import load_encoder
from semchange_core.change.encoder.passages import Passages
from semchange_core.change.encoder.reading import UseVectors
from semchange_core.errors import StudyError


@pytest.fixture
def vectors(corpus, model, tmp_path):
    return UseVectors(Passages.of(corpus), KeptVectors(tmp_path / "kept", False), model, 0)


def corpus_of(make_study, *texts):
    years = 1900 + 10 * np.arange(len(texts))
    return make_study(pd.DataFrame({"text": texts, "year": years})).folder.corpus


def test_every_token_has_its_margins_within_its_paragraph(make_study):
    text = "\n\n".join(" ".join(["word"] * length) for length in range(1, 120))
    corpus = corpus_of(make_study, text, "more words")
    cut, positions = Passages.of(corpus), np.arange(len(corpus.tokens))
    paragraph = np.searchsorted(corpus.paragraphs, positions, "right") - 1
    first, end = corpus.paragraphs[paragraph], corpus.paragraphs[paragraph + 1]
    starts, stops = cut.starts[cut.at(positions)], cut.stops[cut.at(positions)]
    assert np.all((first <= starts) & (starts <= np.maximum(positions - cutting.MARGIN, first)))
    assert np.all((end >= stops) & (stops >= np.minimum(positions + 1 + cutting.MARGIN, end)))
    assert (stops - starts).max() == cutting.CORE + 2 * cutting.MARGIN


def test_the_model_reads_plain_words(make_study):
    corpus = corpus_of(make_study, "The plane_nn ,  of  govern-\nment quis#2 ſea !", "more words")
    text, spans = Passages.of(corpus).spelled(0, np.array([1, 4]))
    assert text == "The plane, of government quis sea!"
    assert [text[first:end] for first, end in spans] == ["plane", "government"]


def test_keys_and_lots_outlast_other_texts_but_not_other_wording(make_study):
    before = Passages.of(corpus_of(make_study, "a b c", "b a c"))
    after = Passages.of(corpus_of(make_study, "d c e f", "a b c"))
    old, new = np.arange(3), np.arange(4, 7)
    assert before.keys(old).tolist() == after.keys(new).tolist()
    assert before.lots(old, 0).tolist() == after.lots(new, 0).tolist()
    assert len(set(before.keys(np.arange(6)))) == 6


def test_a_position_gets_the_vector_of_its_word_in_its_passage(corpus, vectors, model):
    positions = corpus.positions(corpus.word_id("plane"))[[9, 2, 5, 2]]
    encoder, cut = load_encoder(model), vectors.passages
    expected = []
    for position, passage in zip(positions, cut.at(positions), strict=True):
        first = 1 + len(encoder.tokenizer.tokenize(corpus.text(cut.starts[passage], position)))
        text = corpus.text(cut.starts[passage], cut.stops[passage])
        with torch.no_grad():
            states = encoder.network.base(**encoder.tokenizer(text, return_tensors="pt"))[0]
        expected.append(states[0, first : first + 2].mean(0).numpy())
    found = vectors.at(positions)
    origin = vectors.kept.get(cut.keys(vectors.probe)).mean(axis=0)
    assert np.allclose(found, unit_rows(np.array(expected) - origin), atol=0.01)


def test_reading_goes_on_after_a_stop_and_serves_the_words_nearby(corpus, vectors):
    positions = corpus.positions(corpus.word_id("plane"))
    ready, share = next(vectors.read(positions))
    assert vectors.has(positions).argmin() == ready > 0
    rest = list(vectors.read(positions))
    assert len(rest) == pytest.approx(1 / share - 1, abs=1.5)
    assert rest[-1] == (len(positions), 1)
    other = corpus.positions(corpus.word_id("warab"))
    nearby = np.isin(vectors.passages.at(other), vectors.passages.at(positions))
    assert nearby.any()
    assert vectors.has(other).tolist() == nearby.tolist()


def test_a_byte_for_each_number_keeps_the_direction(tmp_path):
    kept, keys = KeptVectors(tmp_path / "kept", True), np.array([2**63 - 1, -(2**63) + 1, 5])
    given = unit_rows(np.random.default_rng(0).normal(size=(3, 384)))
    kept.add(keys, given)
    assert (unit_rows(kept.get(keys[::-1])) * given[::-1]).sum(axis=1).min() > 0.9999
    assert kept.has(np.array([4, 5, 2**63 - 2])).tolist() == [False, True, False]


def test_a_damaged_file_of_vectors_is_named(tmp_path):
    (tmp_path / "kept").write_text("not a database" * 20)
    with pytest.raises(StudyError, match="delete it"):
        KeptVectors(tmp_path / "kept", True).has(np.arange(3))
