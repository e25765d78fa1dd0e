"""Tables as CSV that a spreadsheet will not run."""

from collections.abc import Iterable, Iterator

import pandas as pd

_FORMULA = r"(?s)[\t\r].*|\s*[-=+@].*"
_NUMBER = r"[-+]?[0-9]+(?:\.[0-9]+)?"


def to_csv(table: pd.DataFrame, header: bool = True) -> str:
    """Text that starts like a formula gets a leading apostrophe. Numbers stay numbers."""
    safe = table.copy()
    for place, dtype in enumerate(table.dtypes):
        if not pd.api.types.is_numeric_dtype(dtype):
            safe.isetitem(place, _as_text(table.iloc[:, place]))
    safe.columns = _as_text(pd.Series(table.columns))
    return str(safe.to_csv(index=False, header=header, lineterminator="\r\n"))


def csv_parts(tables: Iterable[pd.DataFrame]) -> Iterator[bytes]:
    """One long table that comes in batches."""
    return (to_csv(table, header=not place).encode() for place, table in enumerate(tables))


def _as_text(cells: pd.Series) -> pd.Series:
    text = cells.astype("str")
    risky = text.str.fullmatch(_FORMULA) & ~text.str.fullmatch(_NUMBER)
    return text.mask(risky, "'" + text)
