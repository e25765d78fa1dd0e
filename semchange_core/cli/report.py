"""semchange report"""

from pathlib import Path
from typing import Annotated, Any

import typer

from semchange_core.cli.output import StudyArgument, note
from semchange_core.cli.rank_options import asking


@asking()
def report(
    study: StudyArgument,
    out: Annotated[Path, typer.Option(metavar="FILE.html", help="The file to write.")],
    asked: dict[str, Any],
    word: Annotated[
        list[str] | None, typer.Option(help="A word to show, beside the starred. Repeatable.")
    ] = None,
    top: Annotated[int, typer.Option(min=1, metavar="N", help="Rows of the ranking.")] = 50,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace a file that is not a report.")
    ] = False,
) -> None:
    """Write the findings, with a methods paragraph, as one HTML file that opens offline."""
    from semchange_core.report.writing import write_report
    from semchange_core.study.study import Study

    opened = Study.open(study)
    ranking = opened.rank(**asked)
    write_report(opened, out, ranking, words=word or (), top=top, overwrite=overwrite)
    note(f"Wrote {out}. It opens in any browser.")
