"""The options that say what to compare and how, which several commands share."""

from pathlib import Path
from typing import Annotated, Any

import typer

from semchange_core.errors import InputError, SettingError

First = Annotated[str | None, typer.Option("--from", metavar="A", help="The earlier period.")]
Last = Annotated[str | None, typer.Option("--to", metavar="B", help="The later period.")]
MinCount = Annotated[int | None, typer.Option(metavar="N", help="Uses needed on each side (20).")]
Where = Annotated[
    list[str] | None, typer.Option(metavar="COL=VALUE", help="Only such texts. Repeatable.")
]
Method = Annotated[
    str | None,
    typer.Option(
        metavar="M",
        help="context (the default), procrustes, anchors, diachronic-anchors, continuous, or "
        "encoder (which downloads its model).",
    ),
]
K = Annotated[str | None, typer.Option("--k", metavar="K", help="Anchors: 47 or 0.1% (1%).")]
Model = Annotated[str | None, typer.Option(metavar="NAME", help="The encoder's name or folder.")]
Protocol = Annotated[str | None, typer.Option(metavar="P", help="independent or continuous.")]
AsPublished = Annotated[bool, typer.Option("--as-published", help="Exactly as in the papers.")]
Words = Annotated[Path | None, typer.Option(metavar="FILE", help="List only these words.")]
Dictionary = Annotated[Path | None, typer.Option(metavar="FILE", help="Align only these words.")]
Anchors = Annotated[Path | None, typer.Option(metavar="FILE", help="Your own anchors.")]
NotAnchors = Annotated[Path | None, typer.Option(metavar="FILE", help="Words that are no anchors.")]


def scope(
    first: str | None, last: str | None, min_count: int | None, where: list[str] | None
) -> dict[str, Any]:
    for entry in where or ():
        if "=" not in entry:
            raise SettingError(f"Write --where as COLUMN=VALUE, not “{entry}”: genre=letter.")
    filters = [tuple(entry.split("=", 1)) for entry in where or ()]
    return {"first": first, "last": last, "min_count": min_count, "where": filters}


def lists(**files: Path | None) -> dict[str, Any]:
    """The words of each file that was given."""
    from semchange_core.corpus.word_lists import read_words

    try:
        return {
            name: read_words(path.read_bytes(), path.name) for name, path in files.items() if path
        }
    except OSError as error:
        raise InputError(
            f"{error.filename} cannot be read ({error.strerror}). Check the path."
        ) from None
