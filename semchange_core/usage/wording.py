"""Counts in plain sentences, the same in every interface."""

import pandas as pd

from semchange_core.corpus.inspection import counted
from semchange_core.corpus.terms import Term

SYNTAX = (
    "A word, a phrase (national security), a wildcard (immigra*), a set (liberty|freedom), or "
    "the name of a set that you have kept."
)
_NAMED_FORMS = 6


def intervals(source: str) -> str:
    return f"95% intervals over {source}s"


def matched(term: Term, forms: pd.DataFrame, set_aside: int) -> str:
    """What was found, and how much of it counts."""
    said = counted(int(forms["uses"].sum()), "use")
    if len(forms) > 1 or (len(forms) and forms["form"].iloc[0] != term.name):
        named = [f"{row.form} {row.uses:,}" for row in forms[:_NAMED_FORMS].itertuples()]
        more = f" and {counted(len(forms) - len(named), 'more form')}" * (len(forms) > len(named))
        said += f": {', '.join(named)}{more}"
    said = f"“{term.name}” has {said}."
    if set_aside:
        said += (
            f" Rates and scores leave out {set_aside:,} in text that is set aside, such as "
            "repeats; the concordance marks them."
        )
    if phrases := term.hidden_in:
        said += f" Its uses in these listed phrases count as theirs: {', '.join(phrases[:10])}."
    return said + f" Found in no text: {', '.join(term.absent)}." * bool(term.absent)


def rate(row: pd.Series) -> str:
    interval = f" ({amount(row.low)} to {amount(row.high)})" * bool(pd.notna(row.low))
    return f"{amount(row.per_million)} per million words{interval}"


def amount(value: float) -> str:
    return f"{value:,.0f}" if value >= 10 or not value else f"{value:.2g}"


def commonest(name: str, frequency: pd.DataFrame) -> str:
    """From a term's rows by period."""
    if not frequency["uses"].any():
        return f"“{name}” does not occur in these texts."
    peak = frequency.loc[frequency["per_million"].idxmax()]
    return f"“{name}” has its highest rate in {peak.period}: {rate(peak)}."


def keywords(table: pd.DataFrame, source: str) -> str:
    """From all the rows of `keyness.keywords`."""
    passed = int((table["q"] < 0.05).sum())
    tested = (
        f"{passed:,} pass the test among all words (q < 0.05); the others are leads."
        if passed
        else "None passes the test among all words (q < 0.05), so these are leads, not findings."
    )
    return (
        f"{table['differs'].sum():,} of {len(table):,} words differ by more than their 95% "
        f"interval over {source}s; chance alone could give {len(table) // 20:,}. {tested}"
    )
