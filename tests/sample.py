"""A small generated corpus whose changes are known."""

import numpy as np
import pandas as pd

TOPICS = ("sea", "farm", "law", "war", "church", "trade")
FUNCTION_WORDS = ("the", "of", "and", "to", "in", "a")
DECADES = (1900, 1910, 1920, 1930)
# word: (its old topic, its new topic, the first decade of the new use)
CHANGED = {"plane": ("farm", "war", 1920), "cloud": ("sea", "trade", 1910)}


def spelled(number):
    return "".join("abcdefghij"[int(digit)] for digit in f"{number:02}")


def sentence(rng, decade, changed):
    topic = TOPICS[rng.integers(len(TOPICS))]
    words = [f"{topic}{spelled(number)}" for number in rng.integers(25, size=9)]
    words += [FUNCTION_WORDS[number] for number in rng.integers(6, size=3)]
    for word, (old, new, onset) in changed.items():
        if topic == (new if decade >= onset else old) and rng.random() < 0.5:
            words.append(word)
    if changed and rng.random() < 0.5:
        words.append(f"era{'wxyz'[DECADES.index(decade)]}{spelled(rng.integers(5))}")
    rng.shuffle(words)
    return " ".join(words).capitalize() + "."


def sample_table(seed=0, authors=6, paragraphs=20, changed=CHANGED):
    """Two texts by each of `authors` authors a decade. Words that start with era date a text."""
    rng = np.random.default_rng(seed)
    rows = [
        {
            "text": "\n\n".join(
                " ".join(sentence(rng, decade, changed) for _ in range(3))
                for _ in range(paragraphs)
            ),
            "year": decade + (author + 5 * part) % 10,
            "author": f"Author {decade}-{author}",
            "title": f"Text {decade}-{author}-{part}",
            "genre": ("letter", "speech")[part],
        }
        for decade in DECADES
        for author in range(authors)
        for part in range(2)
    ]
    return pd.DataFrame(rows)


def passage(decade, sentences=12, changed=CHANGED):
    """New text of a decade, which no sample table holds."""
    rng = np.random.default_rng(decade)
    return " ".join(sentence(rng, decade, changed) for _ in range(sentences))
