"""The command's entry point. Commands import the core when they run, so help is instant."""

import io
import sys
from contextlib import suppress
from importlib import import_module

import typer

from semchange_core.cli import serve
from semchange_core.cli.output import note, showing_progress
from semchange_core.errors import SemchangeError

cli = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
evaluate = typer.Typer(help="Measure how well the methods work on a study.", no_args_is_help=True)

for group, name, module, function in [
    (cli, "app", "serve", "app"),
    (cli, "inspect", "inspect", "inspect"),
    (cli, "build", "build", "build"),
    (cli, "import", "vectors", "import_vectors"),
    (cli, "rank", "change", "rank"),
    (cli, "word", "change", "word"),
    (cli, "date", "dating", "date"),
    (cli, "export", "vectors", "export"),
    (cli, "report", "report", "report"),
    (evaluate, "change", "vectors", "evaluate_change"),
    (evaluate, "dating", "dating", "evaluate_dating"),
]:
    with suppress(ModuleNotFoundError):
        group.command(name)(getattr(import_module(f"semchange_core.cli.{module}"), function))
cli.add_typer(evaluate, name="evaluate")


@cli.callback(invoke_without_command=True)
def dashboard(context: typer.Context) -> None:
    """Find which words changed meaning in dated texts, and date undated passages.

    With no command, open the dashboard.
    """
    if context.invoked_subcommand is None:
        serve.app()


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        with showing_progress():
            cli(prog_name="semchange")
    except SemchangeError as error:
        note(f"Error: {error}")
        sys.exit(2)


if __name__ == "__main__":
    main()
