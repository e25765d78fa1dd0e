"""What says that rows belong together, as the sentences of one speech do."""

import re

import numpy as np
import pandas as pd

from semchange_core.arrays import Ints, sorted_set

_WORK = re.compile(
    "speech|address|document|doc|text|article|work|book|novel|letter|sermon|paper|story|interview|"
    "transcript|thread|conversation|submission|episode|opinion|report|rede|discours|dokument"
)
_NAMING = {"id", "identifier", "no", "nr", "num", "number", "name", "title", "key", "index", "url"}
_HINTS = {"id", "identifier", "url", "link", "file", "filename", "path", "source"}
_WORD = re.compile(r"[A-Z]?[a-z]+?(?=id\b)|[A-Z]?[a-z]+|[A-Z]+")  # speechid, SpeechID, speech_id
_FEWEST = 10  # values, in a column that is not named as a work
_NEARLY_ALL = 0.95
_SHORT_ROW, _FEWEST_DATES, _PAIRS, _COMMON = 150, 20, 1_000, 500


def find_works(metadata: pd.DataFrame, dates: Ints, titled: Ints) -> tuple[str | None, Ints]:
    """The column that joins rows into fewer works than their titles do, and each row's work.

    A column is believed for its name, such as speech_id, or because each of its values keeps to one
    date. Of several, the coarsest wins: too few sources only make a test cautious.
    """
    best: tuple[bool, int, str | None, Ints] = (True, len(titled), None, titled)
    most = 0.8 * len(sorted_set(titled))
    for name in map(str, metadata):
        codes, values = pd.factorize(metadata[name].replace("", None))
        known = codes >= 0
        if known.mean() < 0.5 or not 2 <= len(values) <= most:
            continue
        pairs = dates.astype(np.int64) * len(values) + codes
        works = pd.factorize(np.where(known, pairs, -1 - titled))[0]
        count, dated = int(works.max()) + 1, len(pd.unique(pairs[known]))
        words = {word.lower() for word in _WORD.findall(name.rpartition(".")[2])}
        named = bool(words - _NAMING) and all(map(_WORK.fullmatch, words - _NAMING))
        one_date = len(values) >= max(_NEARLY_ALL * dated, _FEWEST)
        # A bare “speech” or “report” may name a kind of text, which many dates share.
        named &= bool(words & _NAMING) or one_date
        finer = len(values) > len(pd.unique(dates[known]))
        if count <= most and (named or (one_date and (finer or words & _HINTS))):
            best = min(best, (not named, count, name, works), key=lambda found: found[:2])
    return best[2], best[3]


def is_running_text(documents: pd.DataFrame, dates: Ints, tokens: Ints) -> bool:
    """Whether short rows are cut from longer texts, which only their dates tell apart.

    They are if a row shares its less common words with the next row far more than with another of
    its date. Rows are in order of date, and ids in order of frequency.
    """
    sizes = np.bincount(dates)
    followed = np.flatnonzero((dates[1:] == dates[:-1]) & (sizes[dates[1:]] >= 10))
    few = len(sizes) < _FEWEST_DATES or 2 * len(followed) < len(dates)
    if few or documents["words"].median() > _SHORT_ROW:
        return False
    random, ranges = np.random.default_rng(0), documents[["start", "stop"]].to_numpy()
    rows = random.choice(followed, _PAIRS)
    own = dates[rows]
    firsts = np.unique(dates, return_index=True)[1][own]
    others = firsts + (rows - firsts + random.integers(1, sizes[own])) % sizes[own]

    def shared(partners: Ints) -> int:
        pairs = zip(ranges[rows], ranges[partners.clip(max=len(dates) - 1)], strict=True)
        both = (np.intersect1d(tokens[slice(*one)], tokens[slice(*other)]) for one, other in pairs)
        return sum(min(int((ids >= _COMMON).sum()), 3) for ids in both)

    return shared(rows + 1) > 1.5 * shared(others) + 30
