"""One term's score and test, without a ranking or any pass over the corpus."""

from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np
import pandas as pd

from semchange_core.arrays import Floats
from semchange_core.change.analysis import Analysis, score_table
from semchange_core.change.context.measure import context_sampler
from semchange_core.change.context.space import Space
from semchange_core.change.scoring import Sampler, mean_uses, score_uses
from semchange_core.change.units import find_units
from semchange_core.change.uses import USES_A_WORD
from semchange_core.corpus.selection import Selection
from semchange_core.corpus.spelling import Kind
from semchange_core.corpus.store import Corpus
from semchange_core.corpus.terms import Term

_WORDS, _USES_EACH = 500, 100
_FEWEST, _MOST = 40, 5_000  # uses of those words; looking through more would take long


@dataclass(frozen=True)
class Ground:
    """What terms are measured against. Equal ones share their work."""

    corpus: Corpus
    selection: Selection
    seed: int
    space: Space = field(compare=False)


@lru_cache(8)
def _prepared(ground: Ground) -> tuple[Sampler, Floats]:
    units = find_units(ground.corpus, ground.selection)
    sampler = context_sampler(ground.corpus, ground.space, units, ground.seed)
    return sampler, _quick_centres(sampler)


def _quick_centres(sampler: Sampler) -> Floats:
    """Each period's mean use from a few hundred words. A ranking's rests on many more."""
    corpus, units = sampler.corpus, sampler.units
    selected = corpus.counts * corpus.sources.words[units.kept].sum() / corpus.sources.words.sum()
    ids = np.flatnonzero((corpus.kinds == Kind.WORD) & (selected >= _FEWEST) & (selected <= _MOST))
    if not len(ids):
        return np.zeros((units.cell_count, np.size(sampler.gains)), np.float32)
    # Words are drawn by their weight in a ranking.
    weights = np.cumsum(np.minimum(selected[ids], USES_A_WORD))
    ids = np.unique(ids[np.searchsorted(weights, np.linspace(0, weights[-1], _WORDS))])
    counts = np.array([units.count(corpus.positions(word)) for word in ids.tolist()])
    few = replace(sampler, limit=_USES_EACH * _WORDS // len(ids))
    return mean_uses(few, ids, counts, 2 * _USES_EACH * _WORDS)


def analyse(ground: Ground, term: Term, min_count: int) -> Analysis:
    sampler, centres = _prepared(ground)
    corpus, units = sampler.corpus, sampler.units
    counts = units.count(term.positions)[None]
    (uses, free), table = sampler.draw(term, counts), pd.DataFrame({"word": []})
    if len(uses):
        scores = score_uses(sampler, term.name, uses, free, centres, min_count)
        table = score_table(corpus, units, scores, counts[: len(scores)])
    return Analysis(table, {}, units, centres, min_count)
