"""RIS and Web of Science's plain-text export: a text for each abstract."""

import re
from collections.abc import Iterator

from semchange_core.corpus.readers.files import InputFile
from semchange_core.corpus.readers.reading import Reading, Row, Skipped, Table

REFERENCES = re.compile(r"^TY  - \w+\s*$|\AFN .*\nVR 1\.0|\APT [A-Z]\n[A-Z]{2} ", re.M)
_RETYPED = re.compile(r"^([A-Z][A-Z\d])\s\s[-–—][ \xa0]")  # as a word processor leaves a tag
_FIELDS = {  # rispy's names, the likeliest first
    "text": ("abstract", "notes_abstract"),
    "date": ("year", "publication_year", "date"),
    "author": ("authors", "first_authors"),
    "title": ("title", "primary_title", "document_title"),
}


def references_table(file: InputFile, reading: Reading) -> Table:
    encoding = file.encoding(reading)

    def rows() -> Iterator[Row | Skipped]:
        # rispy gets one record at a time, so that each is known by its line and none is lost.
        start, record = 0, list[str]()
        for number, line in enumerate(file.lines(encoding), 1):
            line = _RETYPED.sub(r"\1  - ", line)
            if re.match("TY  -" if record and record[0][0] == "T" else "TY  -|PT ", line):
                if record:
                    yield _row(f"{file.name}, line {start}", record)
                start, record = number, [line]
            elif record and not line.isspace():
                record.append(line)
        if record:
            yield _row(f"{file.name}, line {start}", record)

    reading.note("Of each reference the abstract was read.")
    return Table(file.name, rows, {role: role for role in _FIELDS})


def _row(where: str, lines: list[str]) -> Row | Skipped:
    import rispy

    is_ris = lines[0].startswith("TY")
    parser = (rispy.RisParser if is_ris else rispy.WokParser)(
        skip_unknown_tags=True, enforce_list_tags=False
    )
    try:
        fields = parser.parse_lines(iter([*lines, "ER  - "]))[0]
    except (KeyError, TypeError):
        return Skipped(where, "It is not a record that can be read.")
    cells = {
        name: ("\n\n" if name in _FIELDS["text"] else "; ").join(value)
        if isinstance(value, list)
        else value
        for name, value in fields.items()
        if name != "cited_references"
    }
    roles = {
        role: next(filter(None, [cells.pop(name, "") for name in names]), "")
        for role, names in _FIELDS.items()
    }
    # RIS writes a date as 2001/05/03/remark, with any part left out.
    return where, cells | roles | {"date": "-".join(filter(None, roles["date"].split("/")[:3]))}
