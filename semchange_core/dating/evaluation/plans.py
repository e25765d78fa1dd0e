"""What a model learns from, and what it is tested on."""

from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from semchange_core.arrays import Bools
from semchange_core.corpus.store import Corpus
from semchange_core.dating import splits
from semchange_core.dating.material import Material, usable
from semchange_core.errors import SettingError

TRAIN = "train"


@dataclass(frozen=True)
class Plan:
    material: Material
    split: str  # the groups that its folds keep whole
    tests: dict[str, pd.DataFrame] = field(default_factory=dict)  # with none, the folds are tested


def random_paragraphs(material: Material, seed: int) -> Plan:
    """Liebeskind's split: a tenth of each period's paragraphs are the test set."""
    periods = material.passages["period"].to_numpy()
    held = splits.assign_folds(np.arange(len(periods)), periods, 10, seed) == 0
    return Plan(material.take(~held), "paragraph", {"paragraph": material.passages[held]})


def by_column(corpus: Corpus, column: str, seed: int) -> Plan:
    """Rows marked train train, and each other value is a test set. Rows stay whole."""
    values = corpus.column(column).fillna("").str.strip()
    trains: Bools = (values.str.casefold() == TRAIN).to_numpy(bool)
    names = sorted(set(values[~trains]) - {""})
    if not trains.any() or not names:
        raise SettingError(
            f"To split by the column “{column}”, some rows need the value “{TRAIN}” and some "
            f"another value. It holds: {', '.join(values.value_counts().index[:10])}."
        )
    rows = splits.passages_of(corpus, whole=True)
    material = usable(corpus, rows[trains], seed)
    notes = list(material.notes)
    if unmarked := int((values == "").sum()):
        notes.append(f"Rows with no value in “{column}” were left out ({unmarked:,}).")
    tested = ~trains & (values != "").to_numpy(bool)
    if leaked := int((tested & _shares_text(corpus, rows, trains)).sum()):
        notes.append(f"Test rows that repeat a training row flatter the score ({leaked:,}).")
    # Calibration holds out what the user's split does: authors, if the test sets' are new.
    groups = splits.groups_of(corpus, rows)
    authors = groups.get("author", groups["document"])
    known_authors = np.isin(authors[tested], authors[trains]).mean() > 0.5
    obstacles = splits.obstacles(corpus, material.passages)
    split = next(split for split in splits.SPLITS[int(known_authors) :] if not obstacles[split])
    tests = {name: rows[(values == name).to_numpy(bool)] for name in names}
    return Plan(replace(material, notes=notes), split, tests)


def _shares_text(corpus: Corpus, rows: pd.DataFrame, trains: Bools) -> Bools:
    """Which rows are mostly copied from training rows. A training row that is a copy is gone."""
    repeats = corpus.screening.repeats
    copy, origin = (corpus.document_at(repeats[name].to_numpy()) for name in ("start", "origin"))
    sizes = (repeats["stop"] - repeats["start"]).to_numpy() * trains[origin]
    shared: Bools = (
        2 * np.bincount(copy, sizes, len(rows)) > (rows["stop"] - rows["start"]).to_numpy()
    )
    return shared
