"""One file of many articles, as Nexis gives: where it divides, and what their heads say."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from semchange_core.corpus.dates import parse_date
from semchange_core.corpus.readers.doubts import Doubt
from semchange_core.corpus.readers.reading import Reading, Row, Skipped

_OF_A_DATABASE = re.compile(
    r"^[ \t]*((?:Do[ck]ument )?\d+ (?:of|von) \d+(?: DOCUMENTS?)|Do[ck]ument \d+ (?:of|von) \d+"
    r"|End of Document)[ \t]*$",
    re.M,
)
_LABEL = re.compile(r"([^\W\d][\w -]{1,20}):\s(.*)")
_ROLES = {
    **dict.fromkeys(("byline", "author", "autor"), "author"),
    **dict.fromkeys(("date", "datum", "year", "publication date"), "date"),
    **dict.fromkeys(("title", "headline"), "title"),
    **dict.fromkeys(("length", "länge"), "length"),
    **{label: label for label in ("section", "rubrik", "dateline", "highlight", "source")},
}
_LOADED = re.compile(r"(?i:load-date:|update: \d\d?\. \w+ \d{4}$)")  # into the database
_TRAILER = re.compile(rf"{_LOADED.pattern}|GRAPHIC:|(?:Classification|Graphic)$")
_FULL_TEXT = re.compile(r"^Full text: ?(.*?)(?=\n\n[A-Z][\w /]{2,30}: |\Z)", re.M | re.S)
_HEAD_LINES, _SHORT_LINE = 20, 90


def database_divider(text: str) -> str | None:
    found = _OF_A_DATABASE.search(text)
    return found[1] if found else None


def article_rows(name: str, text: str, divider: str, reading: Reading) -> Iterator[Row | Skipped]:
    """Nothing if no line is like the divider."""
    lines = [line.strip() for line in text.split("\n")]
    cuts = _cuts(lines, divider.strip())
    if not cuts:
        return
    rows: list[Row] = []
    from_database = _OF_A_DATABASE.match(divider)
    for start, stop in pairwise([-1, *cuts, len(lines)]):
        # A dividing line that holds a date or a label belongs to the article that it opens.
        kept = start >= 0 and (_is_date_line(lines[start]) or _LABEL.match(lines[start]))
        first = next((i for i in range(start + (not kept), stop) if lines[i]), None)
        if first is None:
            continue
        if start < 0 and from_database and re.search(r"\d", divider):
            yield Skipped(f"{name}, line {first + 1}", "It is the cover page of the download.")
        else:
            rows.append((f"{name}, line {first + 1}", _article(lines[first:stop])))
    # Among dated articles, one with no date does not take that of the file's name.
    undated = {"date": ""} if from_database or any("date" in cells for _, cells in rows) else {}
    yield from ((where, undated | cells) for where, cells in rows)
    reading.divided = True


def ask_about_dated_lines(text: str, reading: Reading) -> None:
    """A text that opens with a dated line, and has more from other years, may be many."""
    if not any(map(_is_date_line, text[:500].strip().split("\n")[:3])):
        return
    lines = [line.strip() for line in text.split("\n")]
    dated = [lines[index] for index in _dated_lines(lines, "")]
    if len({date.first_year for date in map(parse_date, dated) if date}) > 1:
        asks = f"Does a new text begin at each dated line, such as “{dated[0]}”?"
        reading.ask(Doubt("divide", asks, (dated[0], "none"), "none"))


def _cuts(lines: list[str], example: str) -> list[int]:
    """Lines like the example: the same but for numbers or a date, or else ones that hold it."""
    if _is_date_line(example):
        label = _LABEL.match(example)
        return _dated_lines(lines, f"{label[1]}:" if label else "")
    words = (r"\d{1,9}".join(map(re.escape, re.split(r"\d+", word))) for word in example.split())
    shape = r"\s{1,9}".join(words).replace("DOCUMENTS", "DOCUMENTS?")
    tests: tuple[Callable[[str], object], ...] = (
        re.compile(shape, re.I).fullmatch,
        re.compile(shape).match,
        re.compile(shape).search,
    )
    short = [(index, line) for index, line in enumerate(lines) if 0 < len(line) <= 2 * _SHORT_LINE]
    return next(filter(None, ([i for i, line in short if test(line)] for test in tests)), [])


def _dated_lines(lines: list[str], label: str) -> list[int]:
    """Those with the label or, with none, those that follow an empty line."""
    return [
        index
        for index, line in enumerate(lines)
        if (line.startswith(label) if label else not (index and lines[index - 1]))
        and _is_date_line(line)
    ]


def _is_date_line(line: str) -> bool:
    """A heading with a day or a month, or a bare year, and not a sentence that mentions one."""
    if len(line) > _SHORT_LINE or not re.search(r"\d{4}", line):
        return False
    if _LOADED.match(line) or len(re.findall(r"\b[a-z]{2,}", line)) > 3:
        return False
    date = parse_date(line)
    return bool(date and (date.month or re.search(r"(^|[,:(] ?)\d{4}\W?$", line.strip())))


def _article(lines: list[str]) -> dict[str, str]:
    if full := _FULL_TEXT.search("\n".join(lines)):  # ProQuest, whose labels stand all around it
        labels = [label for label in map(_LABEL.match, lines) if label]
        found = {_ROLES[m[1].casefold()]: m[2] for m in labels if m[1].casefold() in _ROLES}
        return {"title": lines[0], **found, "text": full[1]}
    trailer = (i for i, line in enumerate(lines) if _TRAILER.match(line))
    end = next(trailer) if any(map(_LOADED.match, lines)) else len(lines)
    head = [index for index in range(end) if lines[index]][:_HEAD_LINES]
    cells, taken = dict[str, str](), set[int]()
    for index in head:
        label = _LABEL.match(lines[index])
        if label and (role := _ROLES.get(label[1].casefold())):
            cells.setdefault(role, label[2].strip())
            taken.add(index)
        elif lines[index] == "Body":
            taken.add(index)
            break
        elif "length" in cells:
            break
    for index in () if "date" in cells else head[:6]:
        if _is_date_line(lines[index]):
            cells["date"] = lines[index]
            taken.add(index)
            break
    if "length" in cells:  # Nexis: all that stands above its last label is heading
        above = [lines[index] for index in head if index < max(taken) and index not in taken]
        above = [line for line in above if not line.startswith("Copyright")] or [""]
        has_body = lines[max(taken)] == "Body"
        cells.setdefault("title", above[0 if has_body else -1])
        cells.setdefault("source", above[min(1, len(above) - 1) if has_body else 0])
        taken = set(range(max(taken) + 1))
    if "author" in cells:
        cells["author"] = re.sub(r"(?i)^by ", "", cells["author"])
    return cells | {"text": "\n".join(lines[i] for i in range(end) if i not in taken)}
