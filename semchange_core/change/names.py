"""Which uses are names, also where every noun has a capital."""

from functools import lru_cache

import numpy as np

from semchange_core.arrays import Bools, Floats, Ints, concatenated_ranges
from semchange_core.corpus.store import Corpus

MOSTLY = 0.8
_STRETCHES, _STRETCH = 300, 1_000  # the tokens from which a corpus's articles are learned
_ARTICLE_USES = 10
_ARTICLES_SHARE = 0.05  # of all words


def name_shares(corpus: Corpus, positions: Ints, groups: Ints, size: int) -> Floats:
    """For each group, the share of its uses inside sentences that look like a name.

    That is a capital, and where nouns have one too, no article: "sagte Ilse", not "die alte Frau".
    """
    inside = corpus.is_term[corpus.tokens[positions - 1]] & (positions > 1)
    positions, groups = positions[inside], groups[inside]
    named = corpus.originals.capitalised(positions)
    if (is_article := articles(corpus)).any():
        rows = np.flatnonzero(named)
        before = positions[rows] - 1
        after_adjective = is_article[corpus.tokens[before - 1]]
        after_adjective &= ~corpus.originals.capitalised(before)
        named[rows] = ~(is_article[corpus.tokens[before]] | after_adjective)
    uses = np.bincount(groups, minlength=size)
    return np.asarray(np.bincount(groups, named, size) / np.maximum(uses, 1))


def can_be_name(words: list[str]) -> Bools:
    """The pronoun "I", as in "I'm", and the like have a capital by rule."""
    return np.array([len(word.partition("'")[0]) > 1 or word[:2] == "o'" for word in words], bool)


@lru_cache(4)
def articles(corpus: Corpus) -> Bools:
    """For each id, whether a capital mostly follows it. None does, unless nouns have capitals."""
    size = min(_STRETCH, len(corpus.tokens) - 1)
    starts = np.linspace(0, len(corpus.tokens) - 1 - size, _STRETCHES).astype(np.int64)
    places = np.unique(concatenated_ranges(starts, np.full(_STRETCHES, size)))
    ids, following = corpus.tokens[places], corpus.tokens[places + 1]
    pairs = corpus.is_term[ids] & corpus.is_term[following]
    pairs[pairs] = ~corpus.originals.capitalised(places[pairs])
    capitals = corpus.originals.capitalised(places[pairs] + 1)
    uses = np.bincount(ids[pairs], minlength=len(corpus.counts))
    found = (np.bincount(ids[pairs], capitals, len(uses)) > uses / 2) & (uses >= _ARTICLE_USES)
    return np.asarray(found & (uses[found].sum() > _ARTICLES_SHARE * uses.sum()))
