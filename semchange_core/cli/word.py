"""semchange word"""

import re
from typing import TYPE_CHECKING, Annotated, Any

import typer

from semchange_core.cli.output import AsCsv, AsJson, StudyArgument, emit, emit_in_parts, note, say
from semchange_core.cli.rank_options import ROWS, asking

if TYPE_CHECKING:
    from semchange_core.study.word import Findings
    from semchange_core.usage.concordance import Concordance

_SIDE = 45  # characters, on a terminal


@asking(without=ROWS)
def word(
    study: StudyArgument,
    typed: Annotated[
        str,
        typer.Argument(
            metavar="TERM", help='plane, "national security", immigra* or "liberty|freedom".'
        ),
    ],
    asked: dict[str, Any],
    concordance: Annotated[bool, typer.Option("--concordance", help="Every use.")] = False,
    search: Annotated[str, typer.Option(help="Only uses near these words.")] = "",
    sort: Annotated[
        str | None,
        typer.Option(metavar="KEY", help="The uses by left, right, match, sense or a column."),
    ] = None,
    sense: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only uses in this sense.")
    ] = None,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """How and when did this word change? With --csv, its passages."""
    from semchange_core.study.study import Study

    opened = Study.open(study)
    # Under a method that has no protocol, it still chooses whose neighbours are shown.
    protocol = asked.pop("protocol")
    question = opened.question(**asked)
    if hasattr(question.options, "protocol"):
        question = opened.question(question, protocol=protocol)
    if concordance or search or sort or sense:
        uses = opened.word(typed, question)
        lines = uses.lines(search, sense=sense, sort=sort or "date")
        emit_in_parts(lines.batches(), as_json) if as_json or as_csv else _list(lines)
        note(uses.matched)
        return
    found = opened.findings(typed, question, protocol)
    record = found.record()
    if as_json or as_csv:
        emit(record["passages" if found.uses else "neighbours"], as_json, as_csv, record)
        note(f"{found.account[0]} {found.standing} {record.get('matched', '')}".strip())
    else:
        _tell(found)
    for line in record["notes"]:
        note(line)


def _list(lines: "Concordance") -> None:
    from semchange_core.corpus.passages import citation

    for row in (row for batch in lines.batches() for row in batch.itertuples()):
        before, after = (re.sub(r"\s+", " ", side) for side in (row.before, row.after))
        source = ", ".join(filter(None, [citation(row), row.sense, "set aside" * row.set_aside]))
        match = " ".join(row.match.split())
        say(f"{before[-_SIDE:]:>{_SIDE}}[{match}]{after[:_SIDE]:{_SIDE}}  {source}")


def _tell(found: "Findings") -> None:
    from semchange_core.corpus.passages import citation

    for line in found.account:
        say(line)
    for heading, rows in found.uses.passages_by_use().items() if found.uses else ():
        say(f"\n{heading}")
        for row in rows[:3].itertuples():
            text = " ".join(f"{row.before}[{row.match}]{row.after}".split())
            say(f"  …{text}… ({citation(row)})")
    for place, (period, rows) in enumerate(found.neighbours.groupby("period", sort=False)):
        say("\nNeighbours\n" * (not place) + f"  {period}: {', '.join(rows['neighbour'])}")
