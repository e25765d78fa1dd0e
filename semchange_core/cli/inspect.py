"""semchange inspect"""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from semchange_core.cli.output import AsCsv, AsJson, emit, note, say
from semchange_core.cli.read_options import SourceArgument, reading
from semchange_core.errors import SemchangeError

if TYPE_CHECKING:
    from semchange_core.corpus.readers import ReadOptions

_SKIPPED_SHOWN, _PARTS_SHOWN = 10, 10


@reading
def inspect(
    source: SourceArgument,
    read: "ReadOptions",
    skipped: Annotated[bool, typer.Option("--skipped", help="List every skipped row.")] = False,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """Show what would be read, from which columns, and in which periods. Nothing is built."""
    from semchange_core.corpus import inspection
    from semchange_core.corpus.fitness import outlook
    from semchange_core.corpus.periods import PeriodRule, assign_periods
    from semchange_core.corpus.readers import open_source

    opened = open_source(source, read)
    found = inspection.inspect_source(opened)
    documents, left_out = found.documents, found.skipped
    try:
        periods = assign_periods(documents, PeriodRule())
        codes, labels = periods.codes, periods.labels
        on_periods = [periods.note, *outlook(documents, codes)]
    except SemchangeError as error:
        codes, labels = documents.index.to_numpy(), ()
        on_periods = [f"It cannot be built. {error}"]
    sizes = inspection.period_sizes(documents, codes, labels)
    flags = {str(doubt): doubt.flag for doubt in opened.doubts}
    for line in (*found.notes, *on_periods):
        note(f"Question: {line} ({flags[line]})" if line in flags else line)
    if skipped or as_json or as_csv:
        first_year, last_year = inspection.year_span(documents) or (None, None)
        record = {
            "documents": len(documents),
            "skipped": len(left_out),
            "first_year": first_year,
            "last_year": last_year,
            "tokens": documents["words"].sum(),
            "authors": documents["author"].nunique(),
            "columns": found.columns,
            "questions": [asdict(doubt) for doubt in opened.doubts],
            "periods": sizes,
            "sample": found.sample,
            "skipped_rows": left_out,
            "notes": [*found.notes, *on_periods],
        }
        emit(left_out if skipped else sizes, as_json, as_csv, record)
        return
    say(f"{inspection.describe(documents)}; {len(left_out):,} skipped.")
    if 1 < len(opened.parts) <= _PARTS_SHOWN:
        for table in opened.parts:
            say(f"{table.name}: {inspection.describe_columns(table.columns) or 'Not read.'}")
    else:
        say(inspection.describe_columns(found.columns))
    say("")
    emit(sizes)
    say("\nSome of the texts:")
    for row in found.sample.drop(columns="title", errors="ignore").itertuples(index=False):
        say("  " + " | ".join(cell[:60] for cell in row if isinstance(cell, str)))
    if len(left_out):
        say("\nSkipped" + (" (--skipped lists all):" if len(left_out) > _SKIPPED_SHOWN else ":"))
        for where, reason in left_out[:_SKIPPED_SHOWN].itertuples(index=False):
            say(f"  {where}: {reason}")
