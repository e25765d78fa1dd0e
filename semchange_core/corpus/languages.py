"""Finding the texts, paragraphs and sentences that are in another language than the rest.

An identifier names the language of some sampled pieces. The words that are typical of each language
then vote on the whole corpus, at array speed. An identifier also has names for old spelling,
dialect and OCR noise, so a language stands only if it lacks the main one's commonest words and the
identifier agrees with itself on it.
"""

from __future__ import annotations

from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, partial
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from semchange_core.arrays import Bools, Floats, Ints, concatenated_ranges, sorted_set
from semchange_core.corpus.language_names import VARIETY_OF
from semchange_core.corpus.spelling import Kind
from semchange_core.corpus.stretches import Stretches, pieces
from semchange_core.parallel import in_threads

if TYPE_CHECKING:
    from semchange_core.corpus.store import Corpus

FEWEST_WORDS = 150  # in a language; fewer cannot move a score, or be named surely
SHORTEST = 10  # tokens; a motto inside a paragraph belongs to the text that quotes it
COMMONEST = 100  # words that characterise the main language
MOST_SHARED = 0.5  # of the use of those words; more makes a variety of the main language
LEAST_AGREED = 0.7  # of a language's sampled words, that the identifier must give its name
LEAST_SURE = 0.8  # its median probability for them
_PIECE, _PIECE_WORDS = 60, 6
_ORDINARY, _UNUSUAL = 400, 1200  # pieces sampled
_TYPICAL = 8  # times as frequent in one language as in the main one, or the reverse
_SENTENCE_ENDS = list(".!?…。！？؟।׃")
_CHUNK = 500_000


def find_languages(corpus: Corpus, copies: Stretches) -> tuple[str, pd.DataFrame]:
    """The main language's code, and the start, stop and language of all text in another.

    Copies are not sampled, so that a licence in every file does not become the main language.
    """
    found = pd.DataFrame({"start": [0], "stop": [0], "language": [""]})[:0]
    is_word = corpus.kinds == Kind.WORD
    bounds = pieces(np.asarray(corpus.paragraphs), _PIECE * 3 // 2, _PIECE)[0]
    every = pd.DataFrame({"start": bounds[:-1], "stop": bounds[1:]})
    every["words"] = _sums(corpus, is_word, bounds)
    long = every[(every["words"] >= _PIECE_WORDS) & ~copies.holds(bounds[:-1])]
    if long["words"].sum() < 2 * FEWEST_WORDS:
        return "", found

    sample = _identified(corpus, long, _ORDINARY)
    main = str(sample.groupby("language")["words"].sum().idxmax())
    usual = _rates(corpus, sample[sample["language"] == main])
    is_common = usual >= max(np.sort(usual)[-COMMONEST:][0], 1e-9)
    ordinary = _sums(corpus, is_common, bounds)[long.index] / long["words"]
    unusual = long[ordinary < MOST_SHARED * usual[is_common].sum()]
    unusual = unusual[~unusual.index.isin(sample.index)]

    def is_foreign(rates: Floats) -> bool:
        return bool(
            np.minimum(rates, usual)[is_common].sum() < MOST_SHARED * usual[is_common].sum()
        )

    # Unusual pieces lack the commonest words by choice, so the ordinary ones are asked first.
    varieties = [
        language
        for language, own in sample.groupby("language")
        if own["words"].sum() >= FEWEST_WORDS and not is_foreign(_rates(corpus, own))
    ]
    sample = pd.concat([sample, _identified(corpus, unusual, _UNUSUAL)])
    rates = {
        str(language): _rates(corpus, own)
        for language, own in sample.groupby("language")
        if language not in (main, "zxx", *varieties) and own["words"].sum() >= FEWEST_WORDS / 2
    }
    rates = {language: own for language, own in rates.items() if is_foreign(own)}
    if not rates:
        return main, found
    voted = _voted(corpus, _homes(usual, np.array(list(rates.values()))), len(rates))
    standing = [found]
    for number, language in enumerate(rates, 1):
        text = Stretches.of_rows(voted[voted["home"] == number])
        table = _confirmed(corpus, text, language)
        size = (table["stop"] - table["start"]).sum()
        agreed = _is_agreed(sample, text, language)
        if size >= FEWEST_WORDS and agreed and is_foreign(_rates(corpus, table)):
            standing.append(table)
    return main, pd.concat(standing).sort_values("start", ignore_index=True)


def identifier() -> Future[Any]:
    """Loading takes most of a second, so whoever will need it asks early and works meanwhile."""
    if _loading().done() and _loading().exception():  # it unpacks to disk, which may have been full
        forget_identifier()
    return _loading()


def forget_identifier() -> None:
    _loading.cache_clear()


@cache
def _loading() -> Future[Any]:
    def load() -> Any:
        from py3langid.langid import MODEL_FILE, LanguageIdentifier

        return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)

    beside = ThreadPoolExecutor(1)
    loading = beside.submit(load)
    beside.shutdown(wait=False)
    return loading


def _identified(corpus: Corpus, candidates: pd.DataFrame, size: int) -> pd.DataFrame:
    """Some of the stretches, each with the language of its opening, and how sure that is."""
    sample = candidates.sample(min(size, len(candidates)), random_state=0)
    stops = np.minimum(sample["stop"], sample["start"] + 2 * _PIECE)
    texts = map(corpus.text, sample["start"], stops)
    # Lower case keeps a heading or a list of names from passing for another language.
    found = [identifier().result().classify(text[:1000].lower()) for text in texts]
    languages = pd.array([VARIETY_OF.get(code, code) for code, _ in found], "str")
    return sample.assign(language=languages, sure=[sure for _, sure in found])


def _confirmed(corpus: Corpus, text: Stretches, language: str) -> pd.DataFrame:
    """A language with little text has few known words, and a line of dialect can win its vote."""
    table = pd.DataFrame({"start": text.starts, "stop": text.stops, "language": language})
    sizes = text.stops - text.starts
    wanted = (sizes >= SHORTEST) | (corpus.bounds[corpus.document_at(text.starts)] == text.starts)
    short = _identified(corpus, table[wanted & (sizes < _PIECE)], _UNUSUAL)
    return table[wanted].drop(short.index[short["language"] != language])


def _is_agreed(sample: pd.DataFrame, text: Stretches, language: str) -> bool:
    """Whether the identifier surely names the sampled text that the words gave to a language."""
    starts, stops = sample["start"].to_numpy(), sample["stop"].to_numpy()
    inside = sample[text.overlap(starts, stops) > 0.8 * (stops - starts)]
    named = inside[inside["language"] == language]
    agreed = named["words"].sum() > LEAST_AGREED * inside["words"].sum()
    return bool(agreed and named["sure"].median() >= LEAST_SURE)


def _sums(corpus: Corpus, marked: Bools, bounds: Ints) -> Ints:
    """How many tokens between each two bounds have a marked id."""
    sums = np.zeros(len(bounds) - 1, np.int32)
    for first in range(0, len(sums), _CHUNK // _PIECE):
        edges = bounds[first : first + _CHUNK // _PIECE + 1]
        marks = marked.take(corpus.tokens[edges[0] : edges[-1]])
        sums[first : first + len(edges) - 1] = np.add.reduceat(
            marks, edges[:-1] - edges[0], dtype=np.int32
        )
    return sums


def _rates(corpus: Corpus, text: pd.DataFrame) -> Floats:
    """Each id's share of the words in these stretches. A single use may be chance, and gives 0."""
    text = text.iloc[:: 1 + int((text["stop"] - text["start"]).sum()) // _CHUNK]
    sizes = np.minimum((text["stop"] - text["start"]).to_numpy(), _CHUNK)
    tokens = corpus.tokens[concatenated_ranges(text["start"].to_numpy(), sizes)]
    counts = np.bincount(tokens, minlength=len(corpus.kinds)) * (corpus.kinds == Kind.WORD)
    return np.asarray(counts * (counts > 1) / max(counts.sum(), 1), np.float32)


def _homes(usual: Floats, others: Floats) -> Ints:
    """For each id, the language that it speaks for: 0 for the main one, or one past the last."""
    highest = others.max(axis=0)
    homes = np.where(highest > _TYPICAL * usual, 1 + others.argmax(axis=0), len(others) + 1)
    homes[usual > _TYPICAL * highest] = 0
    return homes.astype(np.uint8)


def _voted(corpus: Corpus, homes: Ints, others: int) -> pd.DataFrame:
    """The start, stop and home of each sentence that is not in the main language."""
    ends = corpus.vocabulary["word"].isin(_SENTENCE_ENDS).to_numpy()
    vote = partial(_vote, corpus, homes, others + 2, ends)
    return pd.concat(in_threads(vote, corpus.chunks(_CHUNK)))


def _vote(corpus: Corpus, homes: Ints, columns: int, ends: Bools, rows: slice) -> pd.DataFrame:
    """A sentence that is not clear by itself goes with its paragraph, or else with its text."""
    texts = sorted_set(corpus.bounds[rows.start : rows.stop + 1])
    tokens = corpus.tokens[texts[0] : texts[-1]]
    first, last = np.searchsorted(corpus.paragraphs, texts[[0, -1]])
    paragraphs = corpus.paragraphs[first : last + 1]
    sentences = sorted_set(paragraphs, np.flatnonzero(ends.take(tokens)) + texts[0] + 1)
    sentences = pieces(sentences, 2 * _PIECE, _PIECE)[0]
    cells = np.repeat(np.arange(len(sentences) - 1) * columns, np.diff(sentences))
    votes = np.bincount(cells + homes.take(tokens), minlength=(len(sentences) - 1) * columns)
    votes = votes.reshape(-1, columns)
    home = np.zeros(len(votes), np.int64)
    for bounds in (texts, paragraphs, sentences):
        firsts = np.searchsorted(sentences, bounds)
        totals = np.add.reduceat(votes, firsts[:-1])
        main, foreign = totals[:, 0], totals[:, 1:-1].sum(axis=1)
        is_foreign = (foreign >= 3) & (foreign > 2 * main) & (5 * foreign >= np.diff(bounds))
        is_main = (main >= 2) & (main >= foreign)
        verdict = np.select([is_foreign, is_main], [1 + totals[:, 1:-1].argmax(axis=1), 0], -1)
        verdict = np.repeat(verdict, np.diff(firsts))
        # Related languages share words, and a longer stretch tells them apart better.
        home = np.where((verdict < 0) | ((verdict > 0) & (home > 0)), home, verdict)
    table = pd.DataFrame({"start": sentences[:-1], "stop": sentences[1:], "home": home})
    return table[home > 0]
