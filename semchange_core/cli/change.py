"""semchange rank and word"""

from typing import Annotated, Any

import typer

from semchange_core.cli import rank_options as options
from semchange_core.cli.output import AsCsv, AsJson, StudyArgument, emit, note, say
from semchange_core.errors import SettingError

_TOP = 25


def rank(
    study: StudyArgument,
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
    hide_flagged: Annotated[
        bool, typer.Option("--hide-flagged", help="Leave out names, phrases and few sources.")
    ] = False,
    kind: Annotated[
        str | None, typer.Option("--list", help="Instead: new, vanished or frequency-only words.")
    ] = None,
    top: Annotated[int | None, typer.Option(min=1, metavar="N", help="Rows (25).")] = None,
    every: Annotated[
        bool, typer.Option("--all", help="Every scored word, whatever its q.")
    ] = False,
    jobs: Annotated[int | None, typer.Option(help="Cores to use (all).")] = None,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """Which words changed most? Lists those that changed more than chance would explain."""
    from semchange_core.change import wording
    from semchange_core.parallel import workers
    from semchange_core.study.study import Study

    if every and top:
        raise SettingError("Choose one of --top and --all.")
    with workers(jobs):
        ranking = Study.open(study).rank(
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
    ranking = ranking.unflagged() if hide_flagged else ranking
    whole = every or words is not None
    table = ranking.listed(kind) if kind else ranking.table if whole else ranking.top(None)
    table = table[: top or (None if whole else _TOP)]
    if not (as_json or as_csv):
        table = table.drop(columns=["onset_first", "onset_last", "phrase"], errors="ignore")
        table = table.dropna(axis="columns", how="all")
    emit(table, as_json, as_csv)
    for line in filter(None, (ranking.verdict, ranking.summary, *ranking.notes)):
        note(line)
    if table.empty and not (whole or kind):
        note(f"{wording.NONE_PASSED} --all lists every word's score, as leads only.")


def word(
    study: StudyArgument,
    typed: Annotated[str, typer.Argument(metavar="WORD")],
    first: options.First = None,
    last: options.Last = None,
    min_count: options.MinCount = None,
    where: options.Where = None,
    method: Annotated[str, typer.Option(metavar="M", help="context or encoder.")] = "context",
    model: options.Model = None,
    protocol: options.Protocol = None,
    concordance: Annotated[bool, typer.Option("--concordance", help="Every use.")] = False,
    search: Annotated[str, typer.Option(help="Only uses near these words.")] = "",
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """How and when did this word change? With --csv, its passages."""
    from semchange_core.study.study import Study
    from semchange_core.study.word import record

    opened, protocol = Study.open(study), protocol or "independent"
    found = None
    if opened.folder.has_texts or concordance or search:
        found = opened.word(
            typed, method, model=model, **options.scope(first, last, min_count, where)
        )
        if concordance or search:
            return emit(found.concordance(search), as_json, as_csv)
    told = record(opened.folder, typed, found, protocol)
    if as_json or as_csv:
        emit(told["passages" if found else "neighbours"], as_json, as_csv, told)
    else:
        _tell(told)
    for line in [told["verdict"]] * (as_json or as_csv) + told["notes"]:
        note(line)
    return None


def _tell(told: dict[str, Any]) -> None:
    from semchange_core.corpus.passages import citation

    say(told["verdict"])
    for change, rows in told["company"].groupby("change", sort=False):
        say(f"Company {change}: {', '.join(rows['word'])}")
    for sense in told["senses"].itertuples():
        say(f"Sense {sense.sense} ({sense.share:.0%}): {sense.label}")
    for use, rows in told["passages"].groupby("use", sort=False):
        say("\nPassages" + (f" of the {use} use" if use != "any" else ""))
        for row in rows[:3].itertuples():
            text = " ".join(f"{row.before}[{row.match}]{row.after}".split())
            say(f"  …{text}… ({citation(row)})")
    for place, (period, rows) in enumerate(told["neighbours"].groupby("period", sort=False)):
        say("\nNeighbours\n" * (not place) + f"  {period}: {', '.join(rows['neighbour'])}")
