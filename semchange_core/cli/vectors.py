"""semchange import, export and evaluate change"""

from pathlib import Path
from typing import Annotated

import typer

from semchange_core.cli import rank_options as options
from semchange_core.cli.output import AsCsv, AsJson, Jobs, Overwrite, StudyArgument, emit, note


def import_vectors(
    source: Annotated[Path, typer.Argument(help="A folder with one file of vectors a period.")],
    out: Annotated[Path, typer.Option(metavar="STUDY", help="The folder to make the study in.")],
    overwrite: Overwrite = False,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """Make a study from ready-made vectors: word2vec, CSV or HistWords."""
    from semchange_core.study.study import Study

    study = Study.import_vectors(source, out, overwrite)
    found, periods = study.vectors(study.periods[0]).spaces, study.drift().vocabulary
    for line in found.notes:
        note(line)
    record = {
        "study": str(out),
        "dimensions": found.dimensions,
        "periods": periods,
        "notes": found.notes,
    }
    emit(periods, as_json, as_csv, record)


def export(
    study: StudyArgument,
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="A new or empty folder.")],
    protocol: options.Protocol = None,
    k: Annotated[
        str | None,
        typer.Option("--k", metavar="K", help="Align on K diachronic anchors, not all words."),
    ] = None,
    binary: Annotated[bool, typer.Option("--binary", help="word2vec's binary format.")] = False,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace earlier files.")] = False,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """Write aligned vectors that gensim loads, and tables for other tools."""
    from semchange_core.study.study import Study

    files = Study.open(study).export(
        out, protocol=protocol or "independent", k=k, binary=binary, overwrite=overwrite
    )
    emit(files, as_json, as_csv)


def evaluate_change(
    study: StudyArgument,
    labels: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Changed words, alone or with change|static, a score or a year."
        ),
    ] = None,
    plant: Annotated[
        int | None, typer.Option(metavar="N", help="Plant a change in N words of these texts.")
    ] = None,
    experiment: Annotated[
        int | None, typer.Option(metavar="1|2", help="An experiment of Tsakalidis et al. (2019).")
    ] = None,
    k: Annotated[
        str | None,
        typer.Option(
            "--k",
            metavar="K",
            help="Anchors: 47 or 0.1%. (1%; in Experiment 2, the best of Experiment 1.)",
        ),
    ] = None,
    every_k: Annotated[bool, typer.Option("--every-k", help="A row for each k.")] = False,
    protocol: options.Protocol = None,
    dictionary: options.Dictionary = None,
    anchors: options.Anchors = None,
    not_anchors: options.NotAnchors = None,
    as_published: options.AsPublished = False,
    runs: Annotated[int, typer.Option(help="Random splits at each size, in Experiment 1.")] = 40,
    jobs: Jobs = None,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """Which method and k find the words known to have changed? Lower μ-rank is better."""
    from semchange_core.parallel import workers
    from semchange_core.study.study import Study

    with workers(jobs):
        result = Study.open(study).evaluate_change(
            labels,
            plant=plant,
            experiment=experiment,
            k=k,
            protocol=protocol,
            as_published=as_published,
            **options.lists(dictionary=dictionary, anchors=anchors, not_anchors=not_anchors),
            runs=runs,
        )
    table = result.details.get("every_k", result.table) if every_k else result.table
    record = {
        "summary": result.summary,
        "results": table,
        "words": result.words,
        "changed": result.changed,
        "chance": 50,
        "chance_interval": result.chance,
        "missing": result.missing,
        "notes": result.notes,
        **result.details,
    }
    emit(table.dropna(axis="columns", how="all") if not as_csv else table, as_json, as_csv, record)
    planted = result.details.get("planted")
    listed = [] if planted is None else [f"The planted words: {', '.join(planted['word'])}."]
    for line in (result.summary, *result.notes, *listed):
        note(line)
