"""semchange compare, and semchange sets"""

from enum import StrEnum
from typing import Annotated

import typer

from semchange_core.cli.output import AsCsv, AsJson, StudyArgument, emit, note
from semchange_core.cli.rank_options import First, Last, Where, filters


class Table(StrEnum):
    frequency = "frequency"
    collocates = "collocates"
    own_collocates = "own-collocates"
    axis = "axis"


def compare(
    study: StudyArgument,
    terms: Annotated[list[str] | None, typer.Argument(metavar="TERM...")] = None,
    by: Annotated[str | None, typer.Option(metavar="COL", help="Split by this column.")] = None,
    axis: Annotated[
        str | None, typer.Option(metavar="A,B..C,D", help="From these words (−) to those (+).")
    ] = None,
    keywords: Annotated[
        str | None,
        typer.Option(metavar="A[..B]", help="Of a period or group, against B or the rest."),
    ] = None,
    table: Annotated[Table | None, typer.Option(help="The one table to print.")] = None,
    first: First = None,
    last: Last = None,
    where: Where = None,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """Terms over time and between groups: frequency, collocates, an axis, keywords."""
    from semchange_core.study.study import Study
    from semchange_core.usage import wording

    found = Study.open(study).compare(
        terms or [], by=by, axis=axis, first=first, last=last, where=filters(where)
    )
    record: dict[str, object] = {}
    if keywords:
        own, _, other = keywords.partition("..")
        scored = found.keywords(own, other or None)
        record["keywords"] = shown = scored[scored["differs"]].drop(columns="differs")
        note(wording.keywords(scored, found.cells.source_name))
    if terms or not keywords:
        for line in [found.summary, *found.notes, *([found.axis_note] if axis else [])]:
            note(line)
        if table or not keywords:
            shown = getattr(found, table.name if table else "axis" if axis else "frequency")
        if as_json:
            record |= {one.name: getattr(found, one.name) for one in Table} | {"notes": found.notes}
    if not (as_json or as_csv):
        shown = shown[:40] if keywords and not table else shown
        shown = shown if by else shown.drop(columns="group", errors="ignore")
    emit(shown, as_json, as_csv, record)


def sets(
    study: StudyArgument,
    name: Annotated[str | None, typer.Argument(metavar="[NAME]")] = None,
    term: Annotated[str | None, typer.Argument(metavar="[TERM]")] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Forget this name.")] = False,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """List the named sets, or keep a term under a name."""
    import pandas as pd

    from semchange_core.errors import SettingError
    from semchange_core.study.study import Study

    kept = Study.open(study).sets
    if name and remove:
        kept.remove(name)
    elif name and term:
        kept.keep(name, term)
    elif name or remove:
        raise SettingError(
            'Give a name and a term, as in: sets STUDY "rights words" "right|rights".'
        )
    emit(pd.DataFrame(kept.read().items(), columns=["name", "term"]), as_json, as_csv)
