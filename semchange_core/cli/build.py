"""semchange build, and semchange add"""

from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from semchange_core.cli.output import AsCsv, AsJson, Jobs, Overwrite, StudyArgument, emit, note
from semchange_core.cli.read_options import SourceArgument, reading
from semchange_core.errors import SettingError

if TYPE_CHECKING:
    from semchange_core.corpus.readers import ReadOptions
    from semchange_core.study.study import Study

Words = list[str] | None
Stages = Annotated[str, typer.Option(help="Stages to compute.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="A Dask cluster.")]
_ALL_STAGES = "corpus,change,vectors,dating"
_SKIPPED_SHOWN = 3
_LISTS = "Repeat it, or give @FILE with one a line."


@reading
def build(
    source: SourceArgument,
    out: Annotated[Path, typer.Option(metavar="STUDY", help="The folder to build the study in.")],
    read: "ReadOptions",
    every: Annotated[int | None, typer.Option(help="Periods of this many years.")] = None,
    edges: Annotated[str, typer.Option(help="Years that open a period: 1850,1900.")] = "",
    order: Annotated[Words, typer.Option(help="A named period; repeat it in time order.")] = None,
    lemmatise: Annotated[str | None, typer.Option(metavar="LANG", help="Count lemmas: en.")] = None,
    merge: Annotated[Words, typer.Option(help=f"Spellings of one word: ius,jus. {_LISTS}")] = None,
    phrase: Annotated[Words, typer.Option(help=f"Words to count as one. {_LISTS}")] = None,
    exclude: Annotated[Words, typer.Option(help=f"Words to leave out: a,b. {_LISTS}")] = None,
    keep: Annotated[
        str | None,
        typer.Option(metavar="WHAT", help="Count what is set aside: repeats,languages or none."),
    ] = None,
    dimensions: Annotated[int | None, typer.Option(help="Vector size (100).")] = None,
    window: Annotated[int | None, typer.Option(help="Vectors' window (5).")] = None,
    epochs: Annotated[int | None, typer.Option(help="Vectors' epochs (5).")] = None,
    min_count: Annotated[int | None, typer.Option(help="Uses a period needs for a vector.")] = None,
    only: Stages = _ALL_STAGES,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same numbers.")] = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    overwrite: Overwrite = False,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """Build a study from dated texts, or from the texts of another study."""
    from semchange_core.corpus.periods import PeriodRule, parse_edges
    from semchange_core.corpus.tokeniser import Lexicon
    from semchange_core.study.build import settings_for
    from semchange_core.study.study import Study

    if sum(map(bool, (every is not None, edges, read.period))) > 1:
        raise SettingError("Choose one of --every, --edges and --period.")
    kept = settings_for(source)
    rule = PeriodRule(
        every=every, edges=parse_edges(edges) if edges else (), order=tuple(order or ())
    )
    training = {
        "dimensions": dimensions,
        "window": window,
        "epochs": epochs,
        "min_count": min_count,
    }
    typed = Lexicon.from_lines(lemmatise, _lines(merge), _lines(phrase), _lines(exclude))
    study = Study.build(
        source,
        out,
        read=read,
        periods=None if rule == PeriodRule() else rule,
        lexicon=replace(kept.lexicon, **{name: v for name, v in vars(typed).items() if v}),
        vectors=replace(kept.vectors, **{name: n for name, n in training.items() if n is not None}),
        seed=seed,
        keep=keep,
        only=_stages(only),
        jobs=jobs,
        scheduler=scheduler,
        overwrite=overwrite,
    )
    _tell(study, str(out), as_json, as_csv)


@reading
def add(
    study: StudyArgument,
    source: SourceArgument,
    read: "ReadOptions",
    out: Annotated[
        Path | None, typer.Option(metavar="STUDY", help="Make a new study, and leave this one.")
    ] = None,
    only: Stages = _ALL_STAGES,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """Add texts to a study, which keeps its settings, notes and labels."""
    from semchange_core.study.study import Study

    larger = Study.open(study).add(
        source, out, read=read, only=_stages(only), jobs=jobs, scheduler=scheduler
    )
    _tell(larger, str(out or larger.path), as_json, as_csv)


def _stages(typed: str) -> list[str]:
    return [stage.strip().lower() for stage in typed.split(",")]


def _tell(study: "Study", out: str, as_json: bool, as_csv: bool) -> None:
    findings, skipped, aside = study.health(), study.contents.skipped(), study.contents.aside
    for line in filter(
        None, [*study.contents.reading_notes(), aside.methods(), *study.build_notes]
    ):
        note(line)
    for where, reason in skipped[:_SKIPPED_SHOWN].itertuples(index=False):
        note(f"Skipped {where}: {reason}")
    if len(skipped) > _SKIPPED_SHOWN:
        note(f"{len(skipped):,} were skipped in all. The Corpus page lists each with its reason.")
    if out == "demo":
        note("Name this study as ./demo, because demo alone stands for the built-in one.")
    for finding in findings:
        note(f"Corpus health. {finding.title}: {finding.detail} {finding.effect}")
    periods = study.contents.sizes()
    record = {
        "study": out,
        "periods": periods,
        "skipped": len(skipped),
        "set_aside": aside.summary(),
        "health": [asdict(finding) for finding in findings],
    }
    emit(periods, as_json, as_csv, record)


def _lines(entries: Words) -> list[str]:
    from semchange_core.corpus.readers.source import read_file
    from semchange_core.corpus.word_lists import decoded

    listed = (decoded(read_file(e[1:]), e[1:]) if e.startswith("@") else e for e in entries or ())
    return [line.strip() for text in listed for line in text.splitlines()]
