"""Small models for tests, and a mark for the tests that need the real one."""

import pytest
import torch
import transformers

from semchange_core.change.encoder.loading import is_downloaded
from tests.sample import TOPICS

needs_download = pytest.mark.skipif(
    not is_downloaded(),
    reason="the sense model's base is not downloaded; any use of --method encoder fetches it",
)
PIECES = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *TOPICS, "pla", "##ne", "cloud"]
PIECES += [f"##{letter}" for letter in "abcdefghij"]


def small_tokenizer():
    return transformers.BertTokenizer({piece: n for n, piece in enumerate(PIECES)})


def small_model(folder):
    """A BERT whose attention is even, so that a word's vector holds its passage's topic."""
    small_tokenizer().save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 8, "num_attention_heads": 1}
    network = transformers.BertModel(
        transformers.BertConfig(vocab_size=len(PIECES) + 2, num_hidden_layers=1, **sizes)
    )
    attention = network.encoder.layer[0].attention
    for layer in (attention.self.value, attention.output.dense):
        layer.weight.data = 2 * torch.eye(32)
    network.save_pretrained(folder)
    return str(folder)
