"""What training asks of a use's vector: lie at its sense's gloss, and apart from other senses."""

from __future__ import annotations

from collections import defaultdict

import numpy as np
import torch
import transformers
from torch import Tensor
from torch.nn import functional

from training.data import Sense

GLOSS_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_TEMPERATURE = 0.07


@torch.no_grad()
def gloss_vectors(senses: list[Sense], device: str) -> Tensor:
    tokenizer = transformers.AutoTokenizer.from_pretrained(GLOSS_MODEL)
    model = transformers.AutoModel.from_pretrained(GLOSS_MODEL).to(device).eval()
    texts = [f"{sense.lemma}: {sense.gloss}" for sense in senses]
    vectors = torch.zeros(len(texts), model.config.hidden_size, device=device)
    by_length = torch.tensor([len(ids) for ids in tokenizer(texts)["input_ids"]]).argsort()
    for rows in by_length.split(64):
        inputs = tokenizer([texts[row] for row in rows], padding=True, return_tensors="pt")
        real = inputs.to(device)["attention_mask"][..., None]
        vectors[rows] = (model(**inputs).last_hidden_state * real).sum(1) / real.sum(1)
    return functional.normalize(vectors - vectors.mean(0), dim=1)


class SenseLoss:
    def __init__(self, senses: list[Sense], glosses: Tensor) -> None:
        self.glosses = glosses
        self.row = {sense: row for row, sense in enumerate(senses)}
        self.rivals = defaultdict(list)
        for row, sense in enumerate(senses):
            self.rivals[sense.word].append(row)

    def __call__(self, vectors: Tensor, senses: list[Sense]) -> dict[str, Tensor]:
        """The parts of the loss, each with its weight."""
        glosses = self.glosses[[self.row[sense] for sense in senses]]
        return {
            "gloss": (1 - (vectors * glosses).sum(1)).mean(),
            "choice": 0.25 * self._choice(vectors, senses),
            "pairs": 2 * self._pairs(vectors, senses, glosses),
        }

    def _choice(self, vectors: Tensor, senses: list[Sense]) -> Tensor:
        """The cross-entropy of picking the right one among the lemma's senses."""
        losses = []
        for vector, sense in zip(vectors, senses, strict=True):
            rivals = self.rivals[sense.word]
            chances = (self.glosses[rivals] @ vector / _TEMPERATURE).log_softmax(0)
            losses.append(-chances[rivals.index(self.row[sense])])
        return torch.stack(losses).mean()

    def _pairs(self, vectors: Tensor, senses: list[Sense], glosses: Tensor) -> Tensor:
        """Draws uses of one sense together, and parts two senses by as much as they differ."""

        def pairs_with_one(labels: list[str]) -> Tensor:
            alike = np.array(labels)[:, None] == np.array(labels)
            return torch.from_numpy(np.triu(alike, 1)).to(vectors.device)

        one_sense = pairs_with_one([str(self.row[sense]) for sense in senses])
        two_senses = pairs_with_one([str(sense.word) for sense in senses]) & ~one_sense
        one_file = pairs_with_one([sense.lexicographer_file for sense in senses])
        margin = 0.5 * (1.4 - glosses @ glosses.T).clip(0.3, 1.2) * torch.where(one_file, 0.6, 1.3)
        distance = 1 - vectors @ vectors.T
        together = distance[one_sense].square()
        apart = (margin - distance)[two_senses].relu().square()
        return together.sum() / max(len(together), 1) + apart.sum() / max(len(apart), 1)
