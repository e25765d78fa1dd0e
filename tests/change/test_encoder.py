import json

import numpy as np
import pytest

from semchange_core.change.encoder import embedder as encoder
from semchange_core.errors import SettingError
from tests.sample import TOPICS

transformers = pytest.importorskip("transformers")
torch = pytest.importorskip("torch")


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """A small BERT whose attention is even, so that a word's vector holds its passage's topic."""
    folder = tmp_path_factory.mktemp("model")
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *TOPICS, "pla", "##ne", "cloud"]
    pieces += [f"##{letter}" for letter in "abcdefghij"]
    transformers.BertTokenizer({piece: n for n, piece in enumerate(pieces)}).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 8, "num_attention_heads": 1}
    network = transformers.BertModel(
        transformers.BertConfig(vocab_size=len(pieces), num_hidden_layers=1, **sizes)
    )
    attention = network.encoder.layer[0].attention
    for layer in (attention.self.value, attention.output.dense):
        layer.weight.data = 2 * torch.eye(32)
    network.save_pretrained(folder)
    return str(folder)


def test_a_use_is_the_mean_of_its_words_pieces(study, corpus, model):
    positions = corpus.positions(corpus.word_id("plane"))[:20]
    loaded = encoder.load_encoder(model)
    found = loaded.encode(corpus, positions)
    for position, vector in zip(positions[3:6].tolist(), found[3:6], strict=True):
        row = corpus.document_at(position)
        start = max(position - encoder.WIDTH, corpus.bounds[row])
        stop = min(position + encoder.WIDTH + 1, corpus.bounds[row + 1])
        first = 1 + len(loaded.tokenizer.tokenize(corpus.text(start, position)))
        inputs = loaded.tokenizer(corpus.text(start, stop), return_tensors="pt")
        states = loaded.network(**inputs).last_hidden_state[0].detach().numpy()
        assert np.allclose(vector, states[first : first + 2].mean(axis=0), atol=1e-4)


def test_it_finds_the_change_and_reads_each_word_once(study, model, monkeypatch):
    words = ["plane", "cloud", "seaab", "lawbc", "warac"]
    top = study.rank("encoder", words=words, model=model).top().set_index("word")
    assert top["onset"].to_dict() == {"plane": "1920–1929", "cloud": "1910–1919"}

    monkeypatch.delattr(encoder.Encoder, "encode")
    found = study.word("plane", "encoder", model=model)
    assert found.row.score == pytest.approx(top.loc["plane", "score"], rel=1e-4)
    assert sorted(label[:3] for label in found.senses["label"]) == ["far", "war"]
    assert found.passages.query("use == 'new'")["after"].str.contains("war").any()


def test_a_model_with_code_of_its_own_is_refused(study, tmp_path):
    (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    config = {"model_type": "own", "auto_map": {"AutoConfig": "own.A", "AutoModel": "own.B"}}
    (tmp_path / "config.json").write_text(json.dumps(config))
    with pytest.raises(SettingError, match="no code of its own"):
        study.rank("encoder", words=["plane"], model=str(tmp_path))
    assert not (tmp_path / "ran").exists()
