"""The READ options, which `inspect` and `build` share."""

from typing import Annotated

import typer

SourceArgument = Annotated[str, typer.Argument(metavar="SOURCE", help="A file, a folder, or demo.")]
Text = Annotated[str | None, typer.Option(metavar="COL", help="The column with the text.")]
Date = Annotated[str | None, typer.Option(metavar="COL", help="The column with the date.")]
Author = Annotated[str | None, typer.Option(metavar="COL", help="The column with the author.")]
Period = Annotated[str | None, typer.Option(metavar="COL", help="The column that names periods.")]
