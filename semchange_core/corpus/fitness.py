"""Before a build: whether there is enough text, and what too little can still be used for."""

import numpy as np
import pandas as pd

from semchange_core.arrays import Ints, sorted_set
from semchange_core.corpus.sources import author_numbers, rough_sources

MIN_WORDS = 10_000  # for any measure of change
MIN_SOURCES = 5  # on each side of a cut, for a test
SMALL = 300_000  # words
SMALL_SIDE = 50_000  # words before or after the most even cut
_SHORT_ROW = 60  # words


def outlook(documents: pd.DataFrame, codes: Ints) -> list[str]:
    """Cautions for texts in these periods. None means that the corpus is large enough."""
    placed = np.asarray(codes) >= 0
    documents, codes = documents[placed], np.asarray(codes)[placed]
    total = int(documents["words"].sum())
    if total < MIN_WORDS:
        return [
            f"With {total:,} words, this corpus is too small to measure change: that takes "
            f"{MIN_WORDS:,}, and a few hundred thousand to be useful. You can still count a word's "
            "uses by period and read its passages."
        ]
    before = np.cumsum(np.bincount(codes, documents["words"]))
    side = int(np.minimum(before, total - before).max())
    cautions = []
    if total < SMALL or side < SMALL_SIDE:
        amount = f"{total:,} words" if total < SMALL else f"{side:,} words on its smaller side"
        cautions.append(
            f"With {amount}, this corpus is small. Only common words can be scored, most real "
            "changes will not pass the test, and word vectors will be mostly noise. It serves for "
            "testing a few words chosen in advance, for frequencies and for reading passages."
        )
    sources, authors = rough_sources(documents), author_numbers(documents)
    if not enough_on_both_sides(codes, sources) or _follow_one_another(codes, authors, sources):
        cautions.append(
            f"With fewer than {MIN_SOURCES} authors or texts on a side, change over time cannot be "
            "told from differences between writers, so a ranking gives leads and no findings. "
            "Frequencies and passages are not affected."
        )
    apart = len(sorted_set(sources)) == len(sources) and documents["title"].isna().all()
    if apart and authors.max() < 0 and documents["words"].median() < _SHORT_ROW:
        cautions.append(
            "The rows are short, and no column says who wrote them or which text they are from. If "
            "one does, choose it as the author column, so that one text does not count as many."
        )
    return cautions


def enough_on_both_sides(steps: Ints, owners: Ints, worth: Ints | int = 1) -> bool:
    """Whether some cut has enough distinct authors or texts before it and from it on."""
    spans = pd.DataFrame({"step": steps, "worth": worth}).groupby(owners)
    each = spans["worth"].max()
    before = np.cumsum(np.bincount(spans["step"].min(), each, steps.max() + 1))[:-1]
    after = each.sum() - np.cumsum(np.bincount(spans["step"].max(), each))[:-1]
    return bool((np.minimum(before, after) >= MIN_SOURCES).any())


def lasting(steps: Ints, authors: Ints, works: Ints) -> bool:
    """Whether most texts are by authors who can each be compared with themselves over time.

    Newspapers that run through the periods can; novelists who follow one another cannot.
    """
    rows = pd.Series(authors).groupby(authors).indices.values()
    sizes = (len(own) for own in rows if enough_on_both_sides(steps[own], works[own]))
    return 2 * sum(sizes) > len(steps)


def _follow_one_another(steps: Ints, authors: Ints, works: Ints) -> bool:
    few = authors.min() >= 0 and authors.max() > 0 and not enough_on_both_sides(steps, authors)
    return bool(few and not lasting(steps, authors, works))
