"""The options that say what to compare and how, which several commands share."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from semchange_core.cli.sharing import sharing
from semchange_core.errors import SettingError

First = Annotated[str | None, typer.Option("--from", metavar="A", help="The earlier period.")]
Last = Annotated[str | None, typer.Option("--to", metavar="B", help="The later period.")]
MinCount = Annotated[int | None, typer.Option(metavar="N", help="Uses needed on each side (20).")]
Where = Annotated[
    list[str] | None, typer.Option(metavar="COL=VALUE", help="Only such texts. Repeatable.")
]
Between = Annotated[
    list[str] | None,
    typer.Option(metavar="COL=VALUE", help="Given twice: compare two groups, not times."),
]
Method = Annotated[
    str | None,
    typer.Option(
        metavar="M",
        help="context (the default), procrustes, anchors, diachronic-anchors, continuous, or "
        "encoder (Meaning: a language model, downloaded once).",
    ),
]
K = Annotated[str | None, typer.Option("--k", metavar="K", help="Anchors: 47 or 0.1% (1%).")]
Model = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help="A plain encoder's name or folder, in place of the sense model."
    ),
]
Protocol = Annotated[str | None, typer.Option(metavar="P", help="independent or continuous.")]
AsPublished = Annotated[bool, typer.Option("--as-published", help="Exactly as in the papers.")]
Words = Annotated[Path | None, typer.Option(metavar="FILE", help="List only these words.")]
Dictionary = Annotated[Path | None, typer.Option(metavar="FILE", help="Align only these words.")]
Anchors = Annotated[Path | None, typer.Option(metavar="FILE", help="Your own anchors.")]
NotAnchors = Annotated[Path | None, typer.Option(metavar="FILE", help="Words that are no anchors.")]
HideFlagged = Annotated[bool, typer.Option("--hide-flagged", help="Leave out flagged words.")]
All = Annotated[bool, typer.Option("--all", help="Every scored word, whatever its q.")]
Containing = Annotated[str, typer.Option(metavar="TEXT", help="Only words with these letters.")]
Kind = Annotated[
    str | None, typer.Option("--list", help="Instead: new, took-off, vanished, frequency-only.")
]
ROWS = ("words", "hide_flagged", "include_failing", "containing", "kind")


def _question(
    method: Method = None,
    k: K = None,
    protocol: Protocol = None,
    first: First = None,
    last: Last = None,
    min_count: MinCount = None,
    where: Where = None,
    between: Between = None,
    dictionary: Dictionary = None,
    anchors: Anchors = None,
    not_anchors: NotAnchors = None,
    as_published: AsPublished = False,
    model: Model = None,
    words: Words = None,
    hide_flagged: HideFlagged = False,
    include_failing: All = False,
    containing: Containing = "",
    kind: Kind = None,
) -> dict[str, Any]:
    """The arguments of `Study.question`, from the command's spelling of them."""
    asked = dict(locals())
    files = {name: value for name, value in asked.items() if isinstance(value, Path)}
    pairs = {"where": filters(where), "between": filters(between, "between")}
    return asked | lists(**files) | pairs


asking = partial(sharing, "asked", _question)


def filters(entries: list[str] | None, option: str = "where") -> list[list[str]]:
    for entry in entries or ():
        if "=" not in entry:
            raise SettingError(f"Write --{option} as COLUMN=VALUE, not “{entry}”: genre=letter.")
    return [entry.split("=", 1) for entry in entries or ()]


def lists(**files: Path | None) -> dict[str, Any]:
    """The words of each file that was given."""
    from semchange_core.corpus.readers.source import read_file
    from semchange_core.corpus.word_lists import read_words

    return {name: read_words(read_file(path), path.name) for name, path in files.items() if path}
