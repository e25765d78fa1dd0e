"""Pieces of sentences and displays that every layer needs."""

import html
from collections.abc import Iterable
from typing import Any


def some_of(names: Iterable[object], most: int) -> str:
    """Such as “a, b, c and 12 more”."""
    every = list(map(str, names))
    return ", ".join(every[:most]) + f" and {len(every) - most:,} more" * (len(every) > most)


def for_notebook(lines: Iterable[str], *tables: Any) -> str:
    """What `_repr_html_` gives: sentences, and then data frames."""
    said = "".join(f"<p>{html.escape(line)}</p>" for line in lines)
    style = {"index": False, "na_rep": "", "max_rows": 100, "float_format": "{:.3f}".format}
    return said + "".join(table.to_html(**style) for table in tables)
