"""Which words are names, also where every noun has a capital."""

from functools import lru_cache

import numpy as np

from semchange_core.arrays import Bools, Floats, Ints, concatenated_ranges
from semchange_core.corpus.store import Corpus

MOSTLY = 0.8
_STRETCH = 1_000  # tokens
_FOR_ARTICLES, _FOR_CUES = 300, 2_000  # stretches
_FEWEST = 10  # uses of a word that is learned from
_ARTICLES_SHARE = 0.05  # of all words
_SURE_NAME, _SURE_NOUN = 0.9, 0.7  # the share of a word's uses without an article: above, below
_NAME_CUE = 0.55  # the mean cue from which a word counts as mostly a name


def name_shares(corpus: Corpus, positions: Ints, groups: Ints, size: int) -> Floats:
    """For each group, the share of its uses inside sentences that look like a name.

    That is a capital. Where nouns have one too, the tokens before the uses must be those that
    lead to names: "sagte Ilse", not "die alte Frau".
    """
    before = corpus.tokens.take(positions - 1)
    inside = corpus.is_term.take(before) & (positions > 1)
    shares = _means(corpus.originals.capitalised(positions[inside]), groups[inside], size)
    if (cues := name_cues(corpus)) is None:
        return shares
    likeness = _means(cues.take(before), groups, size) * MOSTLY / _NAME_CUE
    return np.asarray(np.minimum(shares, likeness))


def can_be_name(words: list[str]) -> Bools:
    """The pronoun "I", as in "I'm", and the like have a capital by rule."""
    return np.array([len(word.partition("'")[0]) > 1 or word[:2] == "o'" for word in words], bool)


@lru_cache(4)
def name_cues(corpus: Corpus) -> Floats | None:
    """For each id, the chance that a name follows it and not a noun, were both as common.

    It is learned from the words that nearly always lack an article, and those that often have one.
    None unless nouns have capitals.
    """
    if not (is_article := _articles(corpus)).any():
        return None
    places, size = _spread(corpus, _FOR_CUES), len(corpus.counts)
    places = places[corpus.originals.capitalised(places)]
    ids, before = corpus.tokens[places], corpus.tokens[places - 1]
    after_adjective = is_article[corpus.tokens[places - 2]]
    after_adjective &= ~corpus.originals.capitalised(places - 1)
    inside = corpus.is_term[before]
    bare = _means(~(is_article[before] | after_adjective)[inside], ids[inside], size)[ids]
    known = np.bincount(ids[inside], minlength=size)[ids] >= _FEWEST
    names, nouns = (
        np.bincount(before[known & sure], minlength=size)
        for sure in (bare > _SURE_NAME, bare < _SURE_NOUN)
    )
    names = names * nouns.sum() / max(names.sum(), 1)
    return np.asarray((names + 1) / (names + nouns + 2))


def _articles(corpus: Corpus) -> Bools:
    """For each id, whether a capital mostly follows it. None does, unless nouns have capitals."""
    places = _spread(corpus, _FOR_ARTICLES)
    places = places[corpus.is_term[corpus.tokens[places]] & ~corpus.originals.capitalised(places)]
    places = places[corpus.is_term[corpus.tokens[places + 1]]]
    ids = corpus.tokens[places]
    uses = np.bincount(ids, minlength=len(corpus.counts))
    found = _means(corpus.originals.capitalised(places + 1), ids, len(uses)) > 0.5
    found &= uses >= _FEWEST
    return np.asarray(found & (uses[found].sum() > _ARTICLES_SHARE * uses.sum()))


def _spread(corpus: Corpus, stretches: int) -> Ints:
    """The positions in evenly spaced stretches, or all but the last if there are too few."""
    size = len(corpus.tokens) - 1
    if size <= stretches * _STRETCH:
        return np.arange(size)
    starts = np.linspace(0, size - _STRETCH, stretches).astype(np.int64)
    return concatenated_ranges(starts, np.full(stretches, _STRETCH))


def _means(values: Floats, groups: Ints, size: int) -> Floats:
    sizes = np.bincount(groups, minlength=size)
    return np.asarray(np.bincount(groups, values, size) / np.maximum(sizes, 1))
