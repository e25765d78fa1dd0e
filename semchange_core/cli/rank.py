"""semchange rank"""

from typing import Annotated, Any

import typer

from semchange_core.cli.output import AsCsv, AsJson, Jobs, StudyArgument, emit, note
from semchange_core.cli.rank_options import asking

_TOP = 25


@asking()
def rank(
    study: StudyArgument,
    asked: dict[str, Any],
    top: Annotated[int | None, typer.Option(min=1, metavar="N", help="Rows (25).")] = None,
    jobs: Jobs = None,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """Which words changed most? Lists those that changed more than chance would explain."""
    from semchange_core.change import wording
    from semchange_core.parallel import workers
    from semchange_core.study.study import Study

    with workers(jobs):
        ranking = Study.open(study).rank(**asked)
    wanted = ranking.question.rows
    whole = wanted.include_failing or wanted.words is not None
    table = ranking.rows[: top or (None if whole else _TOP)]
    emit(table if as_json or as_csv else ranking.shown[: len(table)], as_json, as_csv)
    for line in filter(None, (wording.headline(ranking), ranking.description)):
        note(line)
    if table.empty and not (whole or wanted.kind or wanted.containing):
        note(f"{wording.NONE_PASSED} --all lists every word's score, as leads only.")
