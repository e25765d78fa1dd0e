"""semchange report"""

from pathlib import Path
from typing import Annotated

import typer

from semchange_core.cli import rank_options as options
from semchange_core.cli.output import StudyArgument, note


def report(
    study: StudyArgument,
    out: Annotated[Path, typer.Option(metavar="FILE.html", help="The file to write.")],
    word: Annotated[
        list[str] | None, typer.Option(help="A word to show, beside the starred. Repeatable.")
    ] = None,
    top: Annotated[int, typer.Option(min=1, metavar="N", help="Rows of the ranking.")] = 50,
    method: options.Method = None,
    k: options.K = None,
    protocol: options.Protocol = None,
    first: options.First = None,
    last: options.Last = None,
    min_count: options.MinCount = None,
    where: options.Where = None,
    words: options.Words = None,
    dictionary: options.Dictionary = None,
    anchors: options.Anchors = None,
    not_anchors: options.NotAnchors = None,
    as_published: options.AsPublished = False,
    model: options.Model = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace a file that is not a report.")
    ] = False,
) -> None:
    """Write the findings, with a methods paragraph, as one HTML file that opens offline."""
    from semchange_core.report.writing import write_report
    from semchange_core.study.study import Study

    opened = Study.open(study)
    ranking = opened.rank(
        method,
        k=k,
        protocol=protocol,
        as_published=as_published,
        model=model,
        **options.scope(first, last, min_count, where),
        **options.lists(
            words=words, dictionary=dictionary, anchors=anchors, not_anchors=not_anchors
        ),
    )
    write_report(opened, out, ranking, words=word or (), top=top, overwrite=overwrite)
    note(f"Wrote {out}. It opens in any browser.")
