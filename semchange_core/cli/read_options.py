"""The READ options, which `inspect`, `build` and `add` share."""

import re
from typing import TYPE_CHECKING, Annotated

import typer

from semchange_core.cli.sharing import sharing
from semchange_core.errors import SettingError

if TYPE_CHECKING:
    from semchange_core.corpus.readers import ReadOptions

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


def _options(
    text: Text = None,
    date: Date = None,
    author: Author = None,
    period: Period = None,
    metadata: Metadata = None,
    encoding: Encoding = None,
    sheet: Sheet = None,
    lemmas: Lemmas = None,
    day_first: DayFirst = None,
    divide: Divide = None,
    parts: Parts = None,
) -> "ReadOptions":
    given = dict(locals())
    from semchange_core.corpus.readers import ReadOptions

    given["parts"] = tuple(map(_part, parts or ()))
    return ReadOptions(**given)


reading = sharing("read", _options)


def _part(typed: str) -> tuple[str, ...]:
    if not (part := re.fullmatch(r"(.+?):(text|date|author|period)=(.+)", typed)):
        raise SettingError(
            f"“{typed}” names no table, role and column. Write it as a.xlsx:date=Year, with "
            "text, date, author or period as the role."
        )
    return part.groups()
