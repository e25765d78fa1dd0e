"""The READ options, which `inspect` and `build` share."""

import re
from typing import Annotated

import typer

from semchange_core.errors import SettingError

SourceArgument = Annotated[
    str, typer.Argument(metavar="SOURCE", help="A file, a folder, a zip, or demo.")
]
Text = Annotated[str | None, typer.Option(metavar="COL", help="The column with the text.")]
Date = Annotated[
    str | None, typer.Option(metavar="COL", help="The column with the date, or file or folder.")
]
Author = Annotated[
    str | None, typer.Option(metavar="COL", help="The column with the author, or folder or none.")
]
Period = Annotated[
    str | None,
    typer.Option(metavar="COL", help="The column that names periods, or file or folder."),
]
Metadata = Annotated[
    str | None, typer.Option(metavar="FILE", help="A table that describes the text files.")
]
Encoding = Annotated[str | None, typer.Option(metavar="NAME", help="Such as utf-8 or cp1252.")]
Sheet = Annotated[str | None, typer.Option(metavar="NAME", help="The sheet of a spreadsheet.")]
Lemmas = Annotated[
    bool | None, typer.Option("--lemmas/--forms", help="Which to read, where the files hold both.")
]
DayFirst = Annotated[
    bool | None, typer.Option("--day-first/--month-first", help="How to read 01/02/1850.")
]
Divide = Annotated[
    str | None,
    typer.Option(metavar="LINE", help="One of the lines that divide a file into texts, or none."),
]
Parts = Annotated[
    list[str] | None,
    typer.Option(
        "--part", metavar="FILE:ROLE=COL", help="A column of one table alone: a.xlsx:date=Year."
    ),
]


def parts(typed: list[str] | None) -> tuple[tuple[str, str, str], ...]:
    found = []
    for entry in typed or ():
        if not (part := re.fullmatch(r"(.+?):(text|date|author|period)=(.+)", entry)):
            raise SettingError(
                f"“{entry}” names no table, role and column. Write it as a.xlsx:date=Year, with "
                "text, date, author or period as the role."
            )
        found.append((part[1], part[2], part[3]))
    return tuple(found)
