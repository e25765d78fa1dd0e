"""The vectors of a word's uses from a pretrained transformer."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from semchange_core.arrays import Floats, Ints
from semchange_core.change.encoder.options import DEFAULT_MODEL
from semchange_core.corpus.passages import passages_at
from semchange_core.corpus.store import Corpus
from semchange_core.errors import SettingError
from semchange_core.progress import report

DEPTH = 5 / 6  # of the layers; the last ones specialise in the pretraining task
WIDTH = 11  # tokens on each side
_SIDE_CHARACTERS = 150  # so that no passage outgrows a model's input
_BATCH = 16
_MARK = re.compile(r"(?<=\w)(?:_[a-z]{2}|#\d+)\b")  # plane_nn and quis#2: no model knows these


@dataclass(frozen=True)
class Encoder:
    tokenizer: Any
    network: Any

    def encode(self, corpus: Corpus, positions: Ints) -> Floats:
        """For each use, the mean vector of the pieces that spell the word."""
        passages = passages_at(corpus, positions, WIDTH)
        texts, spans = [], []
        for parts in passages[["before", "match", "after"]].to_numpy():
            before, match, after = (re.sub(r"\s+", " ", _MARK.sub("", part)) for part in parts)
            before, match = before[-_SIDE_CHARACTERS:], match[:_SIDE_CHARACTERS]
            texts.append(before + match + after[:_SIDE_CHARACTERS])
            spans.append((len(before), len(before) + len(match)))
        vectors = np.zeros((len(texts), self.network.config.hidden_size), np.float32)
        # Batches of like length need little padding.
        order = np.argsort([len(ids) for ids in self.tokenizer(texts)["input_ids"]], kind="stable")
        for start in range(0, len(order), _BATCH):
            rows = order[start : start + _BATCH]
            vectors[rows] = self._pool([texts[row] for row in rows], np.array(spans)[rows])
        return vectors

    def _pool(self, texts: list[str], spans: Ints) -> Floats:
        import torch

        inputs = self.tokenizer(
            texts, padding=True, truncation=True, return_offsets_mapping=True, return_tensors="pt"
        )
        starts, ends = inputs.pop("offset_mapping").numpy().transpose(2, 0, 1)
        inside = (ends > spans[:, :1]) & (starts < spans[:, 1:])
        with torch.inference_mode():
            states = self.network(**inputs.to(self.network.device)).last_hidden_state.cpu().numpy()
        weights = inside / np.maximum(inside.sum(axis=1, keepdims=True), 1)
        return np.asarray(np.einsum("tp,tpd->td", weights, states))


@lru_cache(maxsize=1)
def load_encoder(model: str) -> Encoder:
    """By name, which downloads it once, or from a folder. Only weights are loaded, never code."""
    try:
        import torch
        import transformers
    except ImportError:
        raise SettingError(
            "The encoder needs an optional part. In the project's folder, run: "
            "pip install '.[encoder]'"
        ) from None
    report("Loading the encoder")
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        config = transformers.AutoConfig.from_pretrained(model, trust_remote_code=False)
        if config.is_encoder_decoder:
            raise ValueError("it has a decoder")
        config.num_hidden_layers = max(1, round(DEPTH * config.num_hidden_layers))
        tokenizer = transformers.AutoTokenizer.from_pretrained(model, trust_remote_code=False)
        if tokenizer.pad_token is None:
            raise ValueError("it is made to write text, not to encode it")
        network = transformers.AutoModel.from_pretrained(
            model, config=config, trust_remote_code=False, use_safetensors=True, dtype=torch.float32
        )
    except (OSError, ValueError) as error:
        raise SettingError(
            f"The model “{model}” could not be loaded: {str(error).splitlines()[0]} Give the name "
            f"of a text encoder on Hugging Face, such as {DEFAULT_MODEL}, or a folder that holds "
            "one. It must have safetensors weights and need no code of its own."
        ) from None
    return Encoder(tokenizer, network.to("cuda" if torch.cuda.is_available() else "cpu").eval())
