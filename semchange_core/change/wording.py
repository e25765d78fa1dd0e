"""Rankings and their evidence in plain sentences, the same in every interface."""

from typing import Any

import pandas as pd

from semchange_core.change import flags
from semchange_core.change.ranking import (
    CHANGED,
    DIFFERS,
    LEAD,
    SIGNIFICANT,
    SMALL,
    STEADY,
    UNKNOWN,
    UNTESTED,
    Ranking,
)
from semchange_core.change.units import MIN_UNITS
from semchange_core.corpus.selection import Selection

SCORE = (
    "The score is how far the company that a word keeps has moved: 0 is not at all, and about 1 "
    "is to unrelated company."
)
Q = (
    "q is the share of chance findings to expect among all words with that q or less; below "
    f"{SIGNIFICANT} counts as more than noise."
)
P = (
    "p is how often chance alone gives so large a difference. Use it only for a "
    "word that you chose before seeing any result."
)
FINDINGS = (
    f"A finding passes the test among all words (q < {SIGNIFICANT}), and a lead only on its own "
    f"(p < {SIGNIFICANT}). Any other word has too little evidence, unless its interval ends below "
    f"{SMALL}."
)
LISTS = {
    "new": "New words",
    "took-off": "Took off",
    "vanished": "Vanished words",
    "frequency-only": "Frequency only",
}
NONE_PASSED = "With few or very unlike authors, even a real change can fail the test."
COURSE = (
    "Where each period's uses lie between the old use and the new, with a 95% band. A break is a "
    "step and a drift is a slope; a word that did not change stays level."
)
CAUTION = (
    "A change of company is not always a change of meaning: a new topic or genre moves it too. "
    "Read the passages before you cite a word."
)
AS_LEAD = (
    "That is a finding if you chose this word in advance (p), but not if you took it from the "
    "ranking (q)."
)
_GROUP_SCORE = (
    "The score is how far apart the two groups' uses of a word lie at the same date: 0 is not at "
    "all, and about 1 is unrelated uses."
)
_GROUP_CAUTION = (
    "Groups can use a word differently and mean the same by it: their topics and genres count too. "
    "Read the passages before you cite a word."
)


def verdict(row: Any, ranking: Ranking | None, periods: list[str]) -> str:
    """`ranking` is None for a term that was tested alone."""
    word, said = f"“{row.word}”", figures(row, ranking)
    if row.finding == UNTESTED:
        return (
            f"Whether {word} changed is untested: with fewer than {MIN_UNITS} authors or texts "
            f"on a side, change cannot be told from differences between writers. {said}"
        )
    if row.finding == STEADY:
        return f"{word} shows no change beyond chance, and any that was missed is small. {said}"
    if row.finding == UNKNOWN:
        return f"There is too little evidence to tell whether {word} changed. {said}"
    when = f"in {row.onset}" if len(periods) > 2 else f"between {periods[0]} and {periods[1]}"
    subject = ranking.subject if ranking else Ranking.subject
    if row.finding == LEAD:
        return f"{word} is a lead: its use may have changed {when}. {said} {AS_LEAD}"
    if row.shape == "gradual":
        when = f"gradually, with a turning point in {row.onset}"
    if row.onset_first != row.onset_last:
        when += f" (at the earliest {row.onset_first}, at the latest {row.onset_last})"
    typical = ranking.typical or 0 if ranking else 0
    amount = "" if row.score > typical else ", though no more than most words"
    return f"{subject.format(row.word)} changed {when}{amount}. {said}{alone(row)}"


def figures(row: Any, ranking: Ranking | None) -> str:
    score = f"It scores {max(row.score, 0):.2f}"
    if row.low < 0.005 and row.finding in (CHANGED, DIFFERS):
        score += f" (the test finds a difference, but its size is unsure: up to {row.high:.2f})"
    elif pd.notna(row.low):
        score += f" (95% interval {max(row.low, 0):.2f} to {max(row.high, 0):.2f})"
    if ranking and ranking.typical is not None:
        score += f", where the typical word scores {max(ranking.typical, 0):.2f}"
    tests = [_chance(name, getattr(row, name)) for name in "pq" if pd.notna(getattr(row, name))]
    return f"{score}; {', '.join(tests)}." if tests else f"{score}."


def alone(row: Any) -> str:
    said = " p holds for a term chosen in advance, not for the best of many tried."
    return said if pd.isna(row.q) else ""


def each_side(selection: Selection) -> str:
    return "in each group" if selection.between else "both earlier and later"


def means(selection: Selection) -> str:
    if selection.between:
        return "the two groups' mean uses, weighted to the same mix of periods"
    return "its mean earlier and mean later use"


def permuted(selection: Selection) -> str:
    if selection.between:
        return "whole authors or texts between the groups, within periods"
    return "the periods of whole authors or texts"


def explained(ranking: Ranking) -> str:
    return _GROUP_SCORE if ranking.groups else ranking.explained or SCORE


def misleading(ranking: Ranking) -> str:
    return _GROUP_CAUTION if ranking.groups else ranking.caution or CAUTION


def title(ranking: Ranking) -> str:
    return "Words used differently" if ranking.groups else "Changed words"


def _chance(name: str, value: float) -> str:
    return f"{name} < 0.001" if value < 0.001 else f"{name} = {value:.{3 if value < 0.1 else 2}f}"


def caution(row: Any) -> str:
    reasons = [
        flags.EXPLANATIONS[flag] + f", “{row.phrase}”" * (flag == "phrase")
        for flag in flags.raised(row)
    ]
    return f"Take care: {'; '.join(reasons)}." if reasons else ""


def compounds(word: str, table: pd.DataFrame) -> str:
    """From `compounds_of`. Empty where they are too few to matter."""
    if table["share"].sum() < 0.05:
        return ""
    named = ", ".join(f"{row.compound} ({row.uses:,})" for row in table[:5].itertuples())
    return (
        f"{table['share'].sum():.0%} of the uses of “{word}” are in compounds, which its score "
        f"leaves out: {named}{', …' * (len(table) > 5)}. Look one up for its own score."
    )


def unscored(word: str, frequency: pd.DataFrame, min_count: int, unit: str) -> str:
    used = frequency[frequency["uses"] > 0]
    counts = [f"{row.uses:,} in {row.period}" for row in used[:8].itertuples()]
    listed = f" ({', '.join(counts)}{', …' * (len(used) > 8)})" if counts else ""
    return (
        f"“{word}” has no score. Its uses number {used['uses'].sum():,}{listed}, and a score needs "
        f"{min_count} outside compounds, in at least two {unit}s, both earlier and later. "
        "Lower the minimum count, or use wider periods."
    )


def standing(ranking: Ranking, word: str) -> str:
    """Where a word stands in the ranking that was asked for."""
    if row := ranking.row(word):
        if len(ranking.scores) == 1:
            return ranking.summary
        return f"“{word}” is number {row.rank:,} of {len(ranking.scores):,}. {ranking.summary}"
    return f"“{word}” is too rare for this ranking. {ranking.summary}"


def agreement(standing: pd.DataFrame) -> str:
    """From each of the papers' methods' percentile for the word."""
    ranked = standing["percentile"].dropna()
    if ranked.empty:
        return "The papers' methods cannot rank this word: too few periods have a vector for it."
    return (
        f"{(ranked >= 75).sum()} of {len(ranked)} of the papers' methods put this word in the "
        "most changed quarter."
    )


def headline(ranking: Ranking) -> str:
    """The most changed words first, leaving flagged ones aside, and then what the test found."""
    table = ranking.table
    if not ranking.verdict:
        named = _quoted(table)
        return named and f"By this method, untested against chance, these moved most: {named}."
    plain = table[(table["flags"] == "") & (table["score"] > 0)]
    if named := _quoted(plain[plain["finding"].isin([CHANGED, DIFFERS])]):
        what = (
            f"{' and '.join(ranking.groups)} differ most on"
            if ranking.groups
            else "The most changed:"
        )
        return f"{what} {named}. {ranking.verdict}"
    named = _quoted(plain[plain["finding"].isin([LEAD, UNTESTED])])
    among = f" between {' and '.join(ranking.groups)}" * bool(ranking.groups)
    return f"The strongest leads{among}: {named}. {ranking.verdict}" if named else ranking.verdict


def _quoted(rows: pd.DataFrame) -> str:
    return ", ".join(f"“{word}”" for word in rows["word"][:5])


def heading(use: str, row: Any, periods: list[str]) -> str:
    """For typical passages. Without a tested change there is no old and new use to speak of."""
    if use == "any":
        return "Typical passages"
    cut = periods.index(row.onset)
    side = periods[:cut] if use == "old" else periods[cut:]
    when = f"up to {side[-1]}" if use == "old" else f"from {side[0]} on"
    when = f"in {side[0]}" if len(side) == 1 else when
    return f"The {use} use, {when}" if row.finding == CHANGED else f"Passages {when}"


def listed(kind: str, count: int) -> str:
    what = {
        "new": "are absent before some period and common from then on",
        "took-off": "were rare, and then at least ten times as common, often in a new sense",
        "vanished": "are common before some period and absent from then on",
        "frequency-only": "grew at least three times commoner or rarer, but kept their company",
    }
    return f"Words that {what[kind]}: {count:,}. These rest on counts alone, with no test."
