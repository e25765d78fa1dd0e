"""semchange senses"""

from pathlib import Path
from typing import Annotated, Any

import typer

from semchange_core.cli.output import AsCsv, AsJson, StudyArgument, emit, note, say
from semchange_core.cli.rank_options import ROWS, asking
from semchange_core.errors import SettingError

_VECTORS = ("k", "protocol", "dictionary", "anchors", "not_anchors", "as_published", "min_count")


@asking(without=(*ROWS, *_VECTORS))
def senses(
    study: StudyArgument,
    typed: Annotated[str, typer.Argument(metavar="TERM")],
    asked: dict[str, Any],
    labels: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Keep these labels: a table with id and sense."),
    ] = None,
    deal: Annotated[
        int | None, typer.Option(metavar="N", help="Print N random passages to label, as CSV.")
    ] = None,
    export: Annotated[bool, typer.Option("--export", help="Print your labels, as CSV.")] = False,
    rename: Annotated[
        list[str] | None,
        typer.Option(metavar="OLD=NEW", help="To another sense's name, it merges. Repeatable."),
    ] = None,
    split: Annotated[
        str | None, typer.Option(metavar="SENSE[=WORDS]", help="In two, or by words nearby.")
    ] = None,
    reset: Annotated[bool, typer.Option("--reset", help="Drop your names and labels.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Take back the last change.")] = False,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """A term's senses and their shares by period, which your labels correct."""
    from semchange_core.change.senses import wording
    from semchange_core.study.study import Study

    if export and deal is not None:
        raise SettingError("Choose one of --deal and --export.")
    if odd := [entry for entry in rename or () if "=" not in entry]:
        raise SettingError(f"Write --rename as OLD=NEW, not “{odd[0]}”.")
    found = Study.open(study).senses(typed, **asked)
    found = found.undo() if undo else found
    found = found.reset() if reset else found
    for entry in rename or ():
        found = found.rename(*entry.split("=", 1))
    if split is not None:
        found = found.split(*split.split("=", 1))
    if labels:
        found = found.import_labels(labels)
    for line in found.notes:
        note(line)

    if export or deal is not None:
        emit(found.labels if deal is None else found.deal(deal), as_json, not as_json)
    elif as_json or as_csv:
        record = {
            "word": found.word,
            "verdict": found.verdict,
            "senses": found.table,
            "sense_shares": found.shares,
            "passages": found.passages,
            "labels": found.tally,
            "notes": [*found.notes, found.standing],
        }
        emit(found.shares, as_json, as_csv, record)
        note(found.standing)
    else:
        for line in (found.verdict, *found.account):
            say(line)
        if len(found.names) > 1:
            say("")
            emit(found.shares)
            note(wording.intervals(found.shares))
