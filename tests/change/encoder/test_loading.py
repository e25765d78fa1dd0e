import json
from pathlib import Path

import numpy as np
import pytest
import torch
import transformers
from safetensors.torch import load_file, save_file

from semchange_core.change.encoder.loading import load_encoder
from semchange_core.errors import SettingError
from tests.change.encoder.models import needs_download, small_model, small_tokenizer


def lose_a_weight(folder):
    weights = load_file(folder / "model.safetensors")
    del weights["encoder.layer.0.output.dense.weight"]
    save_file(weights, folder / "fewer")
    (folder / "fewer").replace(folder / "model.safetensors")


def pickle_the_weights(folder):
    torch.save(load_file(folder / "model.safetensors"), folder / "pytorch_model.bin")
    (folder / "model.safetensors").unlink()


def cut_the_weights_short(folder):
    (folder / "model.safetensors").write_bytes((folder / "model.safetensors").read_bytes()[:900])


def lose_the_tokenizer(folder):
    for file in [*folder.glob("tokenizer*"), *folder.glob("vocab*")]:
        file.unlink()


def use_a_tokenizer_without_offsets(folder):
    lose_the_tokenizer(folder)
    transformers.ByT5Tokenizer().save_pretrained(folder)


def add_markers(folder):
    tokenizer = small_tokenizer()
    tokenizer.add_tokens(["<t>", "</t>"])
    tokenizer.save_pretrained(folder)


def bring_code(folder):
    (folder / "own.py").write_text(f"open({str(folder / 'ran')!r}, 'w')")
    config = {"model_type": "own", "auto_map": {"AutoConfig": "own.A", "AutoModel": "own.B"}}
    (folder / "config.json").write_text(json.dumps(config))


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lose_a_weight, "1 of its weights are missing"),
        (pickle_the_weights, "model.safetensors"),
        (cut_the_weights_short, "cannot be used"),
        (lose_the_tokenizer, "it has no tokenizer"),
        (use_a_tokenizer_without_offsets, "no offsets"),
        (add_markers, "needs markers"),
        (transformers.GPT2Config().save_pretrained, "it has a decoder"),
        (transformers.BartConfig().save_pretrained, "it has a decoder"),
        (transformers.BertConfig(is_decoder=True).save_pretrained, "it has a decoder"),
        (bring_code, "custom code"),
    ],
)
def test_an_unfit_model_is_refused_with_the_reason(tmp_path, spoil, reason):
    spoil(Path(small_model(tmp_path)))
    with pytest.raises(SettingError, match=reason):
        load_encoder(str(tmp_path))
    assert not (tmp_path / "ran").exists()


def test_a_mistyped_folder_is_refused(tmp_path):
    with pytest.raises(SettingError, match="there is no such folder"):
        load_encoder(str(tmp_path / "absent"))


@needs_download
def test_the_sense_model_follows_the_sense_and_not_the_topic():
    texts = [
        "The anglers sat on the bank and watched the river.",
        "Reeds grew along the muddy bank of the canal.",
        "The anglers borrowed from the bank to buy a boat.",
        "The central bank raised its rate of interest.",
    ]
    spans = [np.array([[0, 4]]) + text.index("bank") for text in texts]
    (vectors,) = load_encoder().read([(texts, spans)])
    alike = vectors @ vectors.T
    assert min(alike[0, 1], alike[2, 3]) > alike[:2, 2:].max() + 0.1
