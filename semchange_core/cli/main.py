"""The command's entry point. Commands import the core when they run, so help is instant."""

import atexit
import errno
import gc
import io
import os
import sys

import typer

from semchange_core.cli import (
    build,
    compare,
    dating,
    inspect,
    rank,
    report,
    senses,
    serve,
    vectors,
    word,
)
from semchange_core.cli.output import note, showing_progress
from semchange_core.errors import SemchangeError

cli = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
evaluate = typer.Typer(help="Measure how well the methods work on a study.", no_args_is_help=True)

cli.command()(serve.app)
cli.command()(inspect.inspect)
cli.command()(build.build)
cli.command()(build.add)
cli.command("import")(vectors.import_vectors)
cli.command()(rank.rank)
cli.command()(word.word)
cli.command()(senses.senses)
cli.command()(compare.compare)
cli.command()(compare.sets)
cli.command()(dating.date)
cli.command()(vectors.export)
cli.command()(report.report)
evaluate.command("change")(vectors.evaluate_change)
evaluate.command("dating")(dating.evaluate_dating)
cli.add_typer(evaluate, name="evaluate")


@cli.callback(invoke_without_command=True)
def dashboard(context: typer.Context) -> None:
    """Find which words changed meaning in dated texts, and date undated passages.

    With no command, open the dashboard.
    """
    if context.invoked_subcommand is None:
        serve.app()


def main() -> None:
    # Imports and tokenising make many objects and little garbage; looking for it took a sixth of
    # a short command's time, partly at exit.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        with showing_progress():
            cli(prog_name="semchange")
    except SemchangeError as error:
        note(f"Error: {error}" + f" ({error.option})" * bool(error.option))
        sys.exit(2)
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or exiting would try to write again
        note("Error: The disk is full, so the output is incomplete. Make room and run it again.")
        sys.exit(2)


if __name__ == "__main__":
    main()
