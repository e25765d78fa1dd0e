"""Senses in sentences."""

from typing import Any

import pandas as pd

UNCHECKED = (
    "A share is of the period's clear uses. Its 95% interval is over authors or texts (over uses, "
    "in a period with very few of those), and lets the unclear uses fall either way."
)
CHECKED = (
    "In a checked period, a share is the model's share plus its mean error on the random passages "
    "(prediction-powered inference). That 95% interval is for the uses in these texts, and holds "
    "however wrong the model is."
)


def verdict(word: str, table: pd.DataFrame, shares: pd.DataFrame, edited: bool) -> str:
    if not shares["n"].any():
        return f"These texts have no use of “{word}”."
    if len(table) == 1:
        why = "you have named no other" if edited else "no second sense stands out in these texts"
        return f"The uses of “{word}” form one group: {why}."
    kind = "senses" if edited else "groups, each named by the words around it"
    return f"The uses of “{word}” fall into {len(table)} {kind}. {_rise(shares)}".strip()


def _rise(shares: pd.DataFrame) -> str:
    """The greatest rise from the first period that the intervals bear out."""
    shares = shares.dropna(subset="share")
    rows = shares.merge(shares.drop_duplicates("sense"), on="sense", suffixes=("", "_first"))
    rows = rows[rows["low"] > rows["high_first"]]
    if rows.empty:
        return ""
    row = rows.loc[(rows["share"] - rows["share_first"]).idxmax()]
    return (
        f"“{row['sense']}” rose from {row['share_first']:.0%} of them in {row['period_first']} to "
        f"{row['share']:.0%} in {row['period']}."
    )


def sense(row: Any) -> str:
    """From a row of `Senses.table`."""
    first = f" First clear use found: {row.first_use}." if pd.notna(row.first_use) else ""
    return f"Sense “{row.sense}”: {row.share:.0%} of the uses.{first}"


def standing(tally: dict[str, int], shares: pd.DataFrame) -> str:
    periods = shares[shares["n"] > 0].drop_duplicates("period")
    checked = int((periods["checked"] > 0).sum())
    said = [f"Passages labelled by hand: {tally['labelled']:,}."] * bool(tally["labelled"])
    if tally["random"]:
        said.append(
            f"The model agreed with {tally['agreed']:,} of the {tally['random']:,} drawn at random "
            f"({tally['agreed'] / tally['random']:.0%})."
        )
    if not checked:
        said.append(
            "The shares are unchecked: the intervals do not cover the model's own mistakes, and a "
            "group may be only a topic or a set phrase."
        )
    elif checked < len(periods):
        said.append(
            f"They correct the shares in {checked} of {len(periods)} periods; in the others, the "
            "intervals do not cover the model's own mistakes."
        )
    else:
        said.append("They correct the shares in every period.")
    notes = {
        "cannot_tell": "Left out, as their sense could not be told",
        "outdated": "Labels not used, as their sense was split afterwards",
        "missing": "Labels not used, as their texts are no longer in the study",
    }
    return " ".join(
        said + [f"{note}: {tally[key]:,}." for key, note in notes.items() if tally[key]]
    )


def intervals(shares: pd.DataFrame) -> str:
    """What the intervals in this table mean."""
    checked = shares.loc[shares["n"] > 0, "checked"] > 0
    return " ".join([UNCHECKED] * (not checked.all()) + [CHECKED] * bool(checked.any()))
