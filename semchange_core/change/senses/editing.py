"""The changes that need the model: splitting a sense, and taking in a table of labels."""

from collections import Counter

import numpy as np
import pandas as pd

from semchange_core.change.senses.senses import Senses
from semchange_core.change.senses.sheets import labels_in, plain
from semchange_core.change.senses.splitting import two_means
from semchange_core.change.senses.tagged import company
from semchange_core.change.senses.work import (
    CANNOT_TELL,
    MAX_SENSES,
    OUTDATED,
    PICKED,
    Group,
    Work,
    known,
    spelled,
)
from semchange_core.errors import InputError, SettingError
from semchange_core.usage.concordance import found_by

MIN_PART = 3  # uses
_PURE = 0.8  # of a group's labels, for it to take their name


def starting_work(found: Senses) -> Work:
    """The model's senses as they stand, so that no later build can change what a name means."""
    return Work([Group(name, found.pool.ids(uses)) for name, uses in found.groups])


def split(found: Senses, work: Work, sense: str, near: str) -> None:
    """Into the uses with these words nearby and the rest, or else along its widest difference."""
    sense, pool = known(sense, found.names), found.pool
    drawn = pool.drawn()
    members = drawn[found.at(drawn) == sense]
    if len(found.names) >= MAX_SENSES or len(members) < 2 * MIN_PART:
        raise SettingError(
            f"“{sense}” cannot be split: that needs {2 * MIN_PART} clear uses, of which it has "
            f"{len(members)}, and fewer than {MAX_SENSES} senses."
        )
    sample = pool.sample(members)
    if near.strip():
        side = np.isin(members, pool.term.positions[found_by(pool.term, near.strip())])
    else:
        side = two_means(sample.vectors[:, : pool.width])
    if not MIN_PART <= side.sum() <= len(side) - MIN_PART:
        raise SettingError(
            f"That would split “{sense}” into {side.sum()} and {(~side).sum()} of the uses read, "
            f"and each part needs {MIN_PART}. Split it by other words, or label single lines."
        )
    parts = sorted((side, ~side), key=np.count_nonzero, reverse=True)
    work.split(sense, [Group(company(sample, one, ~one), pool.ids(members[one])) for one in parts])


def take_labels(found: Senses, work: Work, sheet: pd.DataFrame, name: str) -> list[str]:
    """Add a table's labels to those that are there. Says what was done."""
    labels, notes = labels_in(sheet, name), []
    positions = found.pool.locate(labels["id"])
    positions = positions[~positions.index.duplicated()]
    if len(strangers := labels["id"][~labels["id"].isin(positions.index)]):
        which = f"no uses of “{found.word}” in this study, such as “{strangers.iloc[0]}”"
        if len(strangers) == len(labels):
            raise InputError(f"The ids in {name} are {which}. Check the term and the study.")
        notes.append(f"Rows left out: {len(strangers):,}. Their ids are {which}.")
    labels = labels.drop(strangers.index).drop_duplicates("id")
    labels["shown"] = found.at(positions[labels["id"]].to_numpy())
    headings = set(map(plain, sheet))
    untouched = labels["sense"] == labels["shown"]
    # The model's own answers, coming back in a concordance, must not pass for the user's.
    if "match" in headings and "chosen" not in headings and untouched.any():
        labels = labels[~untouched].assign(chosen=PICKED)
        notes.append(
            f"{name} is a concordance, so the {untouched.sum():,} rows that repeat the sense shown "
            "are not taken as labels. If you have read them, keep only the columns id and sense."
        )
    names, votes = work.names, {sense: Counter[str]() for sense in found.names}
    for row in labels.itertuples():
        sense = spelled(row.sense, names)
        work.label(row.id, sense, row.chosen)
        if sense != CANNOT_TELL and row.chosen != OUTDATED:
            names += [sense] * (sense not in names)
            if row.shown and row.chosen != PICKED:
                votes[row.shown][sense] += 1
    notes += _give_way(work, votes)
    return [f"Labels read from {name}: {len(labels):,}.", *notes]


def _give_way(work: Work, votes: dict[str, Counter[str]]) -> list[str]:
    """Where the user's labels cover one of the model's groups by other names, those replace it."""
    notes, used = [], {label.sense for label in work.labels.values()}
    # Examples of one new sense do not say that the word has no other.
    if len(used - {CANNOT_TELL}) == 1 and sum(map(bool, votes.values())) == len(votes):
        return []
    for group in list(work.groups):
        cast = votes.get(group.sense, Counter())
        if group.named or group.sense in used or cast.total() < 2:
            continue
        ((winner, count),) = cast.most_common(1)
        notes.append(f"Your senses replace the model's group “{group.sense}”.")
        if count >= _PURE * cast.total():
            group.sense = winner
        else:
            work.groups.remove(group)
    return notes
