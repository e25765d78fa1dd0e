"""A corpus with a realistic vocabulary: Zipf's law, topics, capitals and punctuation."""

import json

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

TYPES = 3_000_000
TOPICS = 50
_BATCH = 5_000_000  # tokens


def write_corpus(path, tokens, text_tokens):
    if path.exists():
        return path
    rng, forms = np.random.default_rng(0), _forms()
    cumulative = np.cumsum((np.arange(TYPES) + 2.7) ** -1.0 / (1 + np.arange(TYPES) / 20_000))
    cumulative /= cumulative[-1]
    partial = path.with_suffix(".partial")
    with partial.open("w", encoding="utf-8") as out:
        for done in range(0, tokens, _BATCH):
            shape = (min(_BATCH, tokens - done) // text_tokens, text_tokens)
            ids = np.searchsorted(cumulative, rng.random(shape))
            # A third of the content words become the word of like frequency in the text's topic.
            topical = (ids >= 2 * TOPICS) & (rng.random(shape) < 1 / 3)
            ids = np.where(
                topical, ids - ids % TOPICS + rng.integers(TOPICS, size=(len(ids), 1)), ids
            )
            style = rng.choice(4, shape, p=[0.85, 0.05, 0.06, 0.04])
            words = forms.take((style * TYPES + ids).ravel())
            texts = pa.ListArray.from_arrays(np.arange(len(ids) + 1) * text_tokens, words)
            for text in pc.binary_join(texts, " ").to_pylist():
                year = int(rng.integers(1940, 2020))
                author = f"Author {year // 10}-{rng.integers(250)}"
                out.write(json.dumps({"year": year, "author": author, "text": text}) + "\n")
    return partial.rename(path)


def _forms():
    syllables = np.array([first + second for first in "bcdfghklmnprstvw" for second in "aeiou"])
    numbers, words = np.arange(TYPES), np.full(TYPES, "")
    while (numbers >= 0).any():
        words = np.char.add(words, np.where(numbers >= 0, syllables[numbers % len(syllables)], ""))
        numbers = numbers // len(syllables) - 1
    plain = pa.array(words.tolist())
    marked = [pc.binary_join_element_wise(plain, mark, "") for mark in ",."]
    return pa.concat_arrays([plain, pc.utf8_capitalize(plain), *marked])
