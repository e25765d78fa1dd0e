"""Properties of a corpus that could be mistaken for change, or hide it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd

from semchange_core.arrays import Ints
from semchange_core.corpus.fitness import SMALL
from semchange_core.corpus.language_names import language_name
from semchange_core.corpus.screening import LANGUAGES, REPEATS
from semchange_core.corpus.spelling import Kind
from semchange_core.corpus.store import Corpus
from semchange_core.corpus.stretches import Stretches

UNEVEN = 5  # the largest period against the smallest
THIN = 50_000  # words in a period
DOMINANT = 0.5
NOTABLE = 0.05  # of a period's words, set aside
RARE_JUMP = 1.75
_RARE_SAMPLE = 50_000
_GENRE_COLUMNS = ("genre", "type", "register", "category", "source", "publication", "newspaper")
# HTML left by a scraper, UTF-8 that was once read as Windows text, and letters that were lost.
_DEBRIS = re.compile(
    r"</(?:p|div|span|a|[bi]|em)>|<br ?/?>|&(?:nbsp|amp|quot|[lg]t|#\d+);"
    r"|Ã[\x80-\xbf]|â€.|\ufffd"
)
_DEBRIS_SAMPLES, _DEBRIS_TOKENS, _DEBRIS_SHARE = 300, 200, 0.05


@dataclass(frozen=True)
class Finding:
    title: str
    detail: str  # what was found, with its numbers
    effect: str  # what it does to the results, and what to do


def check_health(corpus: Corpus) -> list[Finding]:
    checks = (_sizes, _authors, _genres, _repeats, _languages, _rare_forms, _debris)
    return [finding for check in checks for finding in check(corpus)]


def _listed(parts: list[str]) -> str:
    return "; ".join(parts[:6]) + (f"; and {len(parts) - 6} more." if len(parts) > 6 else ".")


def _period_words(corpus: Corpus, by_text: Ints | None = None) -> pd.Series:
    by_text = corpus.documents["words"] if by_text is None else by_text
    words = np.bincount(corpus.document_periods, by_text, len(corpus.periods))
    return pd.Series(words.astype(int), corpus.periods)


def _sizes(corpus: Corpus) -> Iterator[Finding]:
    words = _period_words(corpus, corpus.sources.words)
    if words.max() >= UNEVEN * words.min():
        yield Finding(
            "Uneven periods",
            f"{words.idxmax()} has {words.max():,} words and {words.idxmin()} has {words.min():,}.",
            "Fewer words can be scored in a small period, and its vectors are noisier, which the "
            "papers' methods read as change. The context measure's test allows for it. Wider "
            "periods help.",
        )
    thin = words if words.sum() < SMALL else words[words < THIN]
    if len(thin):
        yield Finding(
            "Little text",
            _listed([f"{period} has {size:,} words" for period, size in thin.items()]),
            "Only common words can be scored, real changes will be missed, and vectors trained on "
            "so little text are mostly noise. Add texts or use fewer periods.",
        )


def _shares(corpus: Corpus, values: pd.Series) -> pd.DataFrame:
    """Each value's share of each period's words."""
    words = corpus.documents["words"].groupby([corpus.document_periods, values.to_numpy()]).sum()
    table = words.rename_axis(["period", "value"]).reset_index()
    totals = _period_words(corpus).to_numpy()
    return table.assign(share=table["words"] / np.maximum(totals[table["period"].astype(int)], 1))


def _described(corpus: Corpus, rows: pd.DataFrame) -> str:
    parts = []
    for value, own in rows.groupby("value", sort=False):
        shares = [f"{row.share:.0%} of {corpus.periods[row.period]}" for row in own.itertuples()]
        more = f" and most of {len(shares) - 4} more periods" if len(shares) > 5 else ""
        parts.append(f"“{value}” is {', '.join(shares[:4] if more else shares)}{more}")
    return _listed(parts)


def _authors(corpus: Corpus) -> Iterator[Finding]:
    authors = corpus.documents["author"]
    if not corpus.has_authors:
        yield Finding(
            "No authors",
            "No text has a known author.",
            "Each text counts as independent evidence, so the habits of one prolific writer can "
            "pass for change, and dating scores may flatter. Add an author column if you can.",
        )
    elif authors.nunique() > 1:
        shares = _shares(corpus, authors)
        if len(dominant := shares[shares["share"] > DOMINANT]):
            yield Finding(
                "A period dominated by one author",
                _described(corpus, dominant),
                "That period's vectors and its dating model mostly describe one writer. The "
                "context measure counts an author once a period, but has few others to go on.",
            )


def _genres(corpus: Corpus) -> Iterator[Finding]:
    for column in corpus.metadata:
        if not any(part in _GENRE_COLUMNS for part in column.lower().replace("_", " ").split()):
            continue
        shares = _shares(corpus, corpus.metadata[column].replace("", None))
        by_value = shares.groupby("value")["share"]
        everywhere = by_value.transform("size") == len(corpus.periods)
        lowest = by_value.transform("min").where(everywhere, 0)
        # A genre that dominates every period alike misleads nobody.
        uneven = (shares["share"] > DOMINANT) & (shares["share"] - lowest > DOMINANT / 2)
        if uneven.any():
            yield Finding(
                f"The mix of “{column}” differs between periods",
                _described(corpus, shares[uneven]),
                "Words that belong to one kind of text will look changed, and dating may be "
                f"recognising the kind, not the time. Filter the comparison by “{column}”.",
            )


def _repeats(corpus: Corpus) -> Iterator[Finding]:
    yield from _screened(
        corpus,
        corpus.screening.copies,
        REPEATS,
        "Repeated passages",
        "repeat an earlier passage",
        "Only the earliest copy counts, in rankings, vectors, frequencies and dating.",
    )


def _languages(corpus: Corpus) -> Iterator[Finding]:
    main, *others = map(language_name, corpus.screening.languages)
    yield from _screened(
        corpus,
        Stretches.of_rows(corpus.screening.others),
        LANGUAGES,
        "More than one language",
        f"are not in {main} but in {', '.join(others)}",
        f"Only the {main} counts. To study another, filter the texts by “language”.",
    )


def _screened(
    corpus: Corpus, text: Stretches, reason: str, title: str, what: str, handled: str
) -> Iterator[Finding]:
    """Every corpus has a few quotations, so only a notable share of a period is reported."""
    words = np.bincount(corpus.document_periods, corpus.sources.words_in(text), len(corpus.periods))
    sizes = _period_words(corpus)
    shares = words / sizes.clip(lower=1)
    if shares.max() >= (NOTABLE / 10 if reason in corpus.keep else NOTABLE):
        yield Finding(
            title,
            f"{words.sum() / sizes.sum():.1%} of the words {what}, most of all in "
            f"{shares.idxmax()} ({shares.max():.0%}).",
            "You chose to count them, so they can pass for change. The Corpus page sets them aside."
            if reason in corpus.keep
            else f"{handled} The Corpus page shows examples.",
        )


def _rare_forms(corpus: Corpus) -> Iterator[Finding]:
    """Compare equal samples, because a larger one always has a lower share of rare forms."""
    size = int(min(_RARE_SAMPLE, _period_words(corpus, corpus.sources.words).min() * 0.8))
    if size < 2_000:
        return
    rng = np.random.default_rng(0)
    rates = []
    for period in range(len(corpus.periods)):
        documents = corpus.documents[corpus.document_periods == period]
        ends = np.cumsum((documents["stop"] - documents["start"]).to_numpy())
        wanted = 2 * size * documents["words"].sum() // corpus.sources.words[documents.index].sum()
        picked = rng.choice(ends[-1], min(wanted, ends[-1]), replace=False)
        rows = np.searchsorted(ends, picked, "right")
        positions = documents["stop"].to_numpy()[rows] - ends[rows] + picked
        tokens = corpus.tokens[positions[~corpus.sources.aside.holds(positions)]]
        sample = tokens[corpus.kinds[tokens] == Kind.WORD][:size]
        rates.append((np.unique(sample, return_counts=True)[1] == 1).sum() / max(len(sample), 1))
    jumps = [
        f"{before:.0%} of the words in {corpus.periods[period]} occur once in a sample of "
        f"{size:,}, against {after:.0%} in {corpus.periods[period + 1]}"
        for period, (before, after) in enumerate(pairwise(rates))
        if max(before, after) > max(RARE_JUMP * min(before, after), 0.01)
    ]
    if jumps:
        yield Finding(
            "A jump in rare word forms",
            _listed(jumps),
            "OCR errors or a change of spelling do this. Words will seem to appear, vanish or "
            "change company at that point. Read some passages, and merge spellings if need be.",
        )


def _debris(corpus: Corpus) -> Iterator[Finding]:
    size = len(corpus.tokens)
    starts = range(0, size, max(_DEBRIS_TOKENS, size // _DEBRIS_SAMPLES))
    matches = (_DEBRIS.search(corpus.text(at, min(at + _DEBRIS_TOKENS, size))) for at in starts)
    found = [match[0] for match in matches if match]
    if len(found) > _DEBRIS_SHARE * len(starts):
        yield Finding(
            "Markup or garbled letters",
            f"{len(found) / len(starts):.0%} of sampled passages hold debris such as "
            f"“{max(found, key=found.count)}”.",
            "Tags count as words, and a garbled word as a different one, which looks like change "
            "if only some periods have them. Export the texts again, or try another encoding.",
        )
