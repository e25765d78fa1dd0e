import numpy as np
import pandas as pd

from semchange_core import Lexicon, PeriodRule
from semchange_core.corpus.ids import use_ids
from tests.sample import sample_table


def ids_of(study, word):
    corpus = study.folder.corpus
    return use_ids(corpus, np.asarray(corpus.positions(corpus.word_id(word)), np.int64))


def test_ids_survive_other_periods_phrases_and_more_texts(study, make_study):
    ids = ids_of(study, "plane")
    more = pd.concat([sample_table(seed=1, authors=1), sample_table()[::-1]])
    rebuilt = make_study(more, periods=PeriodRule(every=20), lexicon=Lexicon(phrases=("of the",)))
    assert len(set(ids)) == len(ids)
    assert set(ids) < set(ids_of(rebuilt, "plane"))
