"""Loading the sense model or a plain encoder. Only weights are loaded, never code."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from semchange_core.arrays import Floats, Ints
from semchange_core.errors import SettingError
from semchange_core.installed import require_torch
from semchange_core.parallel import in_threads, job_count, workers
from semchange_core.progress import report

BASE_MODEL = "FacebookAI/xlm-roberta-base"
BASE_REVISION = "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089"  # the adapters fit these weights alone
DOWNLOAD_SIZE = "1.1 GB"
WEIGHTS = Path(__file__).with_name("weights") / "senses.safetensors"
PLAIN_DEPTH = 5 / 6  # of a plain encoder's layers; the last ones specialise in pretraining
_MOST_THREADS = 16  # each holds a batch in memory
_LONGEST_INPUT = 510

Batch = tuple[Sequence[str], Sequence[Ints]]  # texts, and for each the spans of its uses


@dataclass(frozen=True)
class Encoder:
    tokenizer: Any
    network: Any

    def read(self, batches: Iterable[Batch]) -> Iterator[Floats]:
        """For each batch, a vector for each span."""
        import torch

        from semchange_core.change.encoder.network import Pieces

        device, threads = self.network.base.device, torch.get_num_threads()

        def through(pieces: Pieces) -> Floats:
            torch.set_num_threads(1)
            with torch.inference_mode():
                return np.asarray(self.network(pieces.to(device)).cpu())

        # A batch for each core: torch's own threads crawl when other programs are busy too.
        try:
            with workers(min(job_count(), _MOST_THREADS) if device.type == "cpu" else 1):
                yield from in_threads(through, (Pieces.of(self.tokenizer, *one) for one in batches))
        finally:
            torch.set_num_threads(threads)


def is_downloaded(model: str | None = None) -> bool:
    """Whether it loads without a connection. None is the sense model."""
    from huggingface_hub import try_to_load_from_cache

    def has(*files: str) -> bool:
        name, revision = (model, None) if model else (BASE_MODEL, BASE_REVISION)
        found = (try_to_load_from_cache(name, file, revision=revision) for file in files)
        return any(isinstance(path, str) for path in found)

    try:
        return bool(model and Path(model).is_dir()) or (
            has("model.safetensors") and has("tokenizer.json", "vocab.txt")
        )
    except ValueError:  # not a model's name
        return False


@lru_cache(maxsize=1)
def load_encoder(model: str | None = None) -> Encoder:
    """The sense model, or a plain encoder by its name on Hugging Face or from a folder."""
    require_torch("The method Meaning")
    here = is_downloaded(model)
    report("Loading the model" if here else f"Downloading {model or BASE_MODEL}, once")
    import transformers
    from safetensors import SafetensorError

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    # Otherwise transformers asks an online service to convert pickled weights.
    os.environ["DISABLE_SAFETENSORS_CONVERSION"] = "1"
    options = {"trust_remote_code": False, "local_files_only": here}
    try:
        encoder = _plain_encoder(model, options) if model else _sense_model(options)
        _to_fastest_hardware(encoder.network.eval())
    except (OSError, ValueError, RuntimeError, ImportError, SafetensorError) as error:
        raise _refusal(model, str(error).strip().partition("\n")[0].rstrip(".")) from None
    return encoder


def _refusal(model: str | None, reason: str) -> SettingError:
    if not model:
        return SettingError(
            f"The sense model could not be loaded: {reason}. Its first use downloads {BASE_MODEL} "
            f"({DOWNLOAD_SIZE}) from huggingface.co, so check the connection and the free disk "
            "space, and try again. The other methods need no download."
        )
    return SettingError(
        f"The model “{model}” cannot be used: {reason}. Name no model, to get the built-in one, or "
        f"give a plain text encoder, such as {BASE_MODEL}, by its name on Hugging Face or its "
        "folder. It must have a tokenizer and safetensors weights, and need no code of its own."
    )


def _sense_model(options: dict[str, Any]) -> Encoder:
    import transformers
    from safetensors.torch import load_file

    from semchange_core.change.encoder.network import LAYERS, SenseNetwork

    options = options | {"revision": BASE_REVISION}
    tokenizer = transformers.AutoTokenizer.from_pretrained(BASE_MODEL, **options)
    network = SenseNetwork(_weights(BASE_MODEL, num_hidden_layers=LAYERS, **options))
    network.merge(load_file(WEIGHTS))
    return Encoder(tokenizer, network)


def _plain_encoder(model: str, options: dict[str, Any]) -> Encoder:
    import transformers

    from semchange_core.change.encoder.network import PlainNetwork

    if not Path(model).is_dir() and not re.fullmatch(r"(\w[\w.-]*/)?[\w.-]+", model):
        raise ValueError("there is no such folder")
    config = transformers.AutoConfig.from_pretrained(model, **options)
    fills_gaps = type(config) in transformers.MODEL_FOR_MASKED_LM_MAPPING
    writes = type(config) in transformers.MODEL_FOR_CAUSAL_LM_MAPPING and not fills_gaps
    if writes or config.is_encoder_decoder or getattr(config, "is_decoder", False):
        raise ValueError("it has a decoder, so it is made to write text")
    tokenizer = _tokenizer(model, options)
    if not fills_gaps:
        raise ValueError(f"its kind, {config.model_type}, is not a text encoder")
    config.num_hidden_layers = max(1, round(PLAIN_DEPTH * config.num_hidden_layers))
    base = _weights(model, config=config, **options)
    if len(tokenizer) > config.vocab_size:
        raise ValueError("its tokenizer has more pieces than its weights")
    longest = getattr(config, "max_position_embeddings", _LONGEST_INPUT) - 2
    tokenizer.model_max_length = min(longest, _LONGEST_INPUT)
    return Encoder(tokenizer, PlainNetwork(base))


def _tokenizer(model: str, options: dict[str, Any]) -> Any:
    import transformers

    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(model, **options)
    except (OSError, ValueError, TypeError, KeyError):
        raise ValueError("it has no tokenizer that can be read") from None
    if not tokenizer.is_fast:
        raise ValueError("its tokenizer gives no offsets, which say where a word's pieces are")
    added = set(tokenizer.get_added_vocab())
    # From no files at all, transformers makes a tokenizer to which every word is unknown.
    if len(tokenizer) <= len(added) + 1 or tokenizer.pad_token is None:
        raise ValueError("it has no tokenizer")
    marks = added - {tokenizer.bos_token, tokenizer.cls_token}
    paired = any(f"{mark[0]}/{mark[1:]}" in marks for mark in marks)  # as <t> and </t>
    if paired or "[TGT]" in marks or re.search("xl.?lexeme", Path(model).name, re.IGNORECASE):
        raise ValueError("it needs markers around the word, and passages are read without them")
    return tokenizer


def _weights(model: str, **options: Any) -> Any:
    import torch
    import transformers

    base, loaded = transformers.AutoModel.from_pretrained(
        model, use_safetensors=True, dtype=torch.float32, output_loading_info=True, **options
    )
    # transformers fills the gaps with random numbers. The pooler is never used.
    if missing := sorted(name for name in loaded["missing_keys"] if "pooler" not in name):
        raise ValueError(f"{len(missing)} of its weights are missing, such as {missing[0]}")
    return base


def _to_fastest_hardware(network: Any) -> None:
    import torch

    if torch.cuda.is_available():
        network.to("cuda")
        halved = torch.cuda.is_bf16_supported(including_emulation=False)
    elif torch.backends.mps.is_available():
        network.to("mps")
        halved = False
    else:
        halved = torch.cpu._is_avx512_bf16_supported()
    if halved:
        network.base.to(torch.bfloat16)
