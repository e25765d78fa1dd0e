"""Whether the sense model knows a corpus's language, told from a few random passages.

In a language that it does not know, different words lie close together and the uses of one word
hardly vary. That also happens in texts of one narrow genre, such as the demo, so languages that are
plentiful in the base model's training texts count as known whatever these signs say.
"""

import numpy as np
import pandas as pd

from semchange_core.change.encoder.reading import UseVectors

CROWDED = 0.09  # the mean cosine of two different words
FLAT = 0.2  # the mean cosine distance between two uses of one word
_PLENTIFUL = "en de fr es it pt nl sv da no nb nn fi ru uk bg pl cs ro hu tr id vi ja ko"
_FEWEST_WORDS = 200  # fewer may lie close together because they share a topic


def crowding_and_spread(vectors: UseVectors) -> tuple[float, float]:
    """The two figures above. Each word counts once, however common it is."""
    positions, uses = vectors.probe, vectors.at(vectors.probe)
    ids, passages = vectors.passages.corpus.tokens[positions], vectors.passages.at(positions)
    words = uses[np.unique(ids, return_index=True)[1]]
    crowding = (np.square(words.sum(axis=0)).sum() - len(words)) / max(
        len(words) ** 2 - len(words), 1
    )
    first, second = np.nonzero((ids[:, None] == ids) & (passages[:, None] < passages))
    distances = pd.Series(1 - (uses @ uses.T)[first, second])
    return float(crowding), float(distances.groupby(ids[first]).mean().mean())


def knows_language(vectors: UseVectors) -> bool:
    """A plain encoder is taken to be chosen for its language."""
    too_few = len(np.unique(vectors.passages.corpus.tokens[vectors.probe])) < _FEWEST_WORDS
    if vectors.model or too_few:
        return True
    crowding, spread = crowding_and_spread(vectors)
    return crowding < CROWDED or spread > FLAT or _language(vectors) in _PLENTIFUL.split()


def _language(vectors: UseVectors) -> str:
    import py3langid

    corpus = vectors.passages.corpus
    words = (corpus.words[word] for word in corpus.tokens[vectors.probe])
    return str(py3langid.classify(" ".join(words))[0])
