"""semchange word"""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from semchange_core.cli.output import AsCsv, AsJson, StudyArgument, emit, note, say
from semchange_core.cli.rank_options import ROWS, asking

if TYPE_CHECKING:
    from semchange_core.study.word import Findings


@asking(without=ROWS)
def word(
    study: StudyArgument,
    typed: Annotated[str, typer.Argument(metavar="WORD")],
    asked: dict[str, Any],
    concordance: Annotated[bool, typer.Option("--concordance", help="Every use.")] = False,
    search: Annotated[str, typer.Option(help="Only uses near these words.")] = "",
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
    if concordance or search:
        emit(opened.word(typed, question).concordance(search), as_json, as_csv)
        return
    found = opened.findings(typed, question, protocol)
    record = found.record()
    if as_json or as_csv:
        emit(record["passages" if found.uses else "neighbours"], as_json, as_csv, record)
        note(f"{found.account[0]} {found.standing}")
    else:
        _tell(found)
    for line in record["notes"]:
        note(line)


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
