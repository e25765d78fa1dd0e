"""When a text cannot be dated honestly, and when only with doubt."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from semchange_core.arrays import Bools, Floats
from semchange_core.corpus.spelling import Kind
from semchange_core.corpus.store import Corpus
from semchange_core.dating.contract import Texts
from semchange_core.dating.familiarity import Familiarity, Measure
from semchange_core.dating.given import GivenText
from semchange_core.dating.splits import MIN_WORDS
from semchange_core.errors import InputError

MAX_CHARACTERS = 10_000_000  # three times War and Peace
FEWEST_DISTINCT = 7
EVERYDAY = 0.9  # the everyday words are the commonest, which make up this share of the corpus
TOO_UNLIKE, UNUSUAL = 0.6, 0.8  # as shares of what is usual in the corpus
# The chance that the model's evidence is void, from a text just doubted to one all but declined.
LEAST_DOUBT, MOST_DOUBT = 0.1, 0.6

_ANOTHER_KIND = (
    "The text is too unlike the corpus in its words and phrases, and is probably of another kind. "
    "To date such texts, first test the dater on some whose dates you know."
)
_NOT_RUNNING = (
    "The text does not read like running text in this corpus: {}. It may be a list, or words in "
    "no order, or of another kind."
)
_REASONS = {
    Measure.KIND: _ANOTHER_KIND,
    Measure.ORDER: _NOT_RUNNING.format("its words seldom follow each other there"),
    Measure.GRAMMAR: _NOT_RUNNING.format("it lacks the commonest words"),
}


@dataclass(frozen=True)
class Verdict:
    excess: Floats  # how far each of the text's measures lies from what is usual
    reason: str | None = None  # to decline it
    doubt: float = 0.0


def check_size(text: str) -> None:
    if problem := size_problem(text):
        raise InputError(problem)


def size_problem(text: str) -> str | None:
    if len(text) > MAX_CHARACTERS:
        return (
            f"The text has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}. "
            "Date it in parts."
        )
    return None if text.strip() else f"There is no text to date. Give at least {MIN_WORDS} words."


def verdicts(
    corpus: Corpus, familiarity: Familiarity, texts: Sequence[GivenText], allowance: Floats | float
) -> list[Verdict]:
    """`allowance` is the excess of a kind of text on which the dater has been tested."""
    found, doubted, declined = familiarity.excess(Texts.joined([text.words for text in texts]))
    strangeness = (found - allowance - doubted) / (declined - doubted)
    return [_verdict(corpus, *one) for one in zip(texts, found, strangeness, strict=True)]


def _verdict(corpus: Corpus, text: GivenText, excess: Floats, strangeness: Floats) -> Verdict:
    if (count := int(text.is_word.sum())) < MIN_WORDS:
        return Verdict(
            excess,
            f"The text is too short: dating needs at least {MIN_WORDS} words, and it has {count}. "
            "A whole paragraph works best.",
        )
    if text.distinct_words < FEWEST_DISTINCT or len(text.words) < MIN_WORDS:
        return Verdict(excess, "The text only repeats a few words. Give a passage of running text.")
    everyday, usual = _everyday(corpus)
    share = everyday[text.words].mean()
    if share < TOO_UNLIKE * usual or not share:
        return Verdict(
            excess,
            f"The text is too unlike the corpus: {share:.0%} of its words are everyday words "
            f"there, where {usual:.0%} is usual. It may be in another language or spelling, or not "
            "running text.",
        )
    if strangeness.max() > 1:
        # Words in no order are surprising too, so the more particular cause is named first.
        measure = Measure.ORDER if strangeness[Measure.ORDER] > 2 else strangeness.argmax()
        return Verdict(excess, _REASONS[Measure(int(measure))])
    worst = max(strangeness.max(), (UNUSUAL - share / usual) / (UNUSUAL - TOO_UNLIKE))
    doubt = LEAST_DOUBT + (MOST_DOUBT - LEAST_DOUBT) * worst if worst > 0 else 0
    return Verdict(excess, doubt=float(doubt))


@lru_cache(maxsize=4)
def _everyday(corpus: Corpus) -> tuple[Bools, float]:
    """Which ids are everyday words (the last entry is for UNKNOWN), and their share of uses."""
    counts = corpus.counts * (corpus.kinds == Kind.WORD)
    everyday = (counts.cumsum() - counts < EVERYDAY * counts.sum()) & (counts > 1)
    return np.append(everyday, False), float(counts[everyday].sum() / max(counts.sum(), 1))
