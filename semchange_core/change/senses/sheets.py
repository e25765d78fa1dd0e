"""Labels as a table that goes out to a spreadsheet and comes back."""

import re
from pathlib import PurePath

import pandas as pd

from semchange_core.change.senses.work import CANNOT_TELL, CHOSEN, DEALT, LISTED
from semchange_core.corpus.readers.files import in_memory
from semchange_core.corpus.readers.formats import TABLE_READERS
from semchange_core.corpus.readers.reading import Reading, ReadOptions, Skipped, cell_text
from semchange_core.errors import InputError

MAX_BYTES = 50_000_000
_SHIELD = re.compile(r"^'(?=[-=+@])")  # what keeps a name from running as a formula


def read_sheet(data: bytes, name: str) -> pd.DataFrame:
    """Any table that a corpus can be read from."""
    if len(data) > MAX_BYTES:
        raise InputError(f"{name} is over {MAX_BYTES // 10**6} MB. Keep only its labelled rows.")
    reader = TABLE_READERS.get(PurePath(name).suffix.lower(), TABLE_READERS[".csv"])
    reading = Reading(ReadOptions(text="sense", author="id"), undated=True)
    rows = []
    for row in reader(in_memory(name, data), reading).rows():
        if isinstance(row, Skipped):
            raise InputError(f"No label was read, because of {row.where}. {row.reason}")
        rows.append(row[1])
    return pd.DataFrame(rows)


def labels_in(sheet: pd.DataFrame, name: str) -> pd.DataFrame:
    """Id, sense and chosen, for the rows that have a sense."""
    sheet = sheet.rename(columns=plain)
    if not {"id", "sense"} <= set(sheet) or sheet.columns.has_duplicates:
        raise InputError(
            f"{name} needs one column “id” and one “sense”, and has: {', '.join(sheet) or 'none'}. "
            "The ids are in the concordance, and in the passages dealt for checking."
        )
    cells = sheet.reindex(columns=["id", "sense", "chosen"]).astype(object)
    cells = cells.where(cells.notna(), "").map(lambda cell: " ".join(cell_text(cell).split()))
    ids, senses = cells["id"].str.lower(), cells["sense"].str.replace(_SHIELD, "", regex=True)
    chosen = cells["chosen"].str.lower().replace("", LISTED)
    if len(odd := chosen[~chosen.isin(CHOSEN)]):
        raise InputError(
            f"In {name}, “chosen” must be empty or one of {', '.join(CHOSEN)}, not “{odd.iloc[0]}”."
        )
    # A dealt row that was passed over, unlike those at the end that were never reached.
    passed_over = (senses == "") & (chosen == DEALT) & (senses != "")[::-1].cummax()[::-1]
    senses = senses.mask(passed_over, CANNOT_TELL)
    labels = pd.DataFrame({"id": ids, "sense": senses, "chosen": chosen})[senses != ""]
    if labels.empty:
        raise InputError(f"No row of {name} has a sense. Fill in the column “sense”.")
    differing = labels["sense"].str.casefold().groupby(labels["id"]).nunique()
    if len(twice := differing[(differing > 1) & (differing.index != "")]):
        raise InputError(f"{name} gives the use {twice.index[0]} two senses. Keep one.")
    return labels.reset_index(drop=True)


def plain(heading: object) -> str:
    return str(heading).strip().lower()
