"""Cells in rows, as CSV files and spreadsheets have them: finding the header below any title."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

from semchange_core.corpus.dates import parse_date
from semchange_core.corpus.readers.guessing.column_names import DATE, KNOWN, plain_name
from semchange_core.corpus.readers.reading import Reading, ReadOptions, Row, Skipped

Line = tuple[int, list[str]]  # its number in the file, and its cells
HEAD_ROWS = 40


@dataclass(frozen=True)
class Layout:
    columns: list[str]
    first_row: int  # the index in the head at which the data begin
    has_header: bool
    known_names: int
    regularity: float  # the share of rows that are as wide as the header
    dated: bool  # some column holds dates


def filled(lines: Iterator[Line]) -> Iterator[Line]:
    return (line for line in lines if any(map(str.strip, line[1])))


def find_layout(head: list[list[str]], options: ReadOptions) -> Layout:
    given = (options.text, options.date, options.author, options.period)
    known = KNOWN | {plain_name(name) for name in given if name}

    def names_in(row: list[str]) -> int:
        if any(len(cell) > 200 for cell in row):
            return 0
        names = [plain_name(cell) for cell in row if cell.strip()]
        score = 2 * len(known.intersection(names))
        score += sum(name not in known and not known.isdisjoint(name.split()[:3]) for name in names)
        # One name in a wider row is a title, unless it follows pandas' unnamed index.
        lone = len(names) < 2 and len(row) > 1 + (not row[0].strip())
        return 0 if _is_data(row) or lone else score

    counts = [sum(bool(cell.strip()) for cell in row) for row in head]
    usual = Counter(reversed(counts)).most_common(1)[0][0]
    first_full = next(index for index, count in enumerate(counts) if count >= usual)
    # The header stands above the data, so a row of the data cannot be taken for it.
    first_data = next(
        (i for i in range(first_full, len(head)) if all(map(_is_data, head[i : i + 2]))), len(head)
    )
    scores = [names_in(row) for row in head[: max(first_data, first_full + 1)]]
    for index in range(first_full + 1, len(scores)):
        # Where there are no dates, one cell that says “speech” or “title” makes no header.
        if scores[index] < 4 and (index + 1 != first_data or first_data == len(head)):
            scores[index] = 0
    start = scores.index(max(scores)) if max(scores) >= 2 else first_full
    if max(scores) < 2 and not any(map(_is_data, head)) and any(map(is_prose, head[first_full])):
        width = min(len(row) for row in head[first_full:] if any(map(is_prose, row)))
        regularity = sum(len(row) == width for row in head) / len(head)
        return Layout(_distinct([""] * width), 0, False, 0, regularity, False)
    has_header = not _is_data(head[start])
    body = head[start + has_header :]
    if has_header:
        columns = _distinct([""] * _has_row_names(head[start], body) + head[start])
    else:
        start = next((i for i in range(start) if _is_data(head[i]) and counts[i] > 1), start)
        body = head[start:]
        columns = _distinct([""] * min(len(row) for row in body if _is_data(row)))
    regularity = sum(len(row) == len(columns) for row in body) / max(len(body), 1)
    dated = sum(map(_is_data, body)) > 0.7 * len(body)
    return Layout(columns, start + has_header, has_header, scores[start], regularity, dated)


def _has_row_names(header: list[str], body: list[list[str]]) -> bool:
    """R puts a name before each row, and no heading above those."""
    if not body or any(len(row) != len(header) + 1 for row in body):
        return False
    for index, name in enumerate(header):
        if plain_name(name) in DATE:
            moved = [row[index + 1] for row in body]
            return sum(len(cell) < 40 and bool(parse_date(cell)) for cell in moved) > len(body) / 2
    return [row[0] for row in body] == [str(number + 1) for number in range(len(body))]


def is_prose(cell: str) -> bool:
    """Longer than any heading."""
    return len(cell.split()) > 8 or len(cell) > 100


def _is_data(row: list[str]) -> bool:
    """Whether a cell is a date and little else; headers have none."""
    return any(
        len(cell) < 40
        and sum(map(str.isalpha, cell)) <= 4 * sum(map(str.isdigit, cell))
        and KNOWN.isdisjoint(plain_name(cell).split())
        and parse_date(cell)
        for cell in row
    )


def _distinct(header: list[str]) -> list[str]:
    columns: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = " ".join(cell.split()) or f"column {number}"
        columns[f"{name} ({number})" if name in columns else name] = None
    return list(columns)


def grid_rows(
    name: str, unit: str, lines: Iterator[Line], reading: Reading, separator: str = " "
) -> Iterator[Row | Skipped]:
    lines = filled(lines)
    head = list(islice(lines, HEAD_ROWS))
    if not head:
        return
    layout = find_layout([cells for _, cells in head], reading.options)
    columns, width, body = layout.columns, len(layout.columns), head[layout.first_row :]
    if layout.first_row > layout.has_header:
        start = head[layout.first_row - layout.has_header][0]
        reading.note(f"The table in “{name}” begins at {unit} {start}; what is above is not read.")
    if not layout.has_header:
        reading.note(f"“{name}” has no header, so its columns are named by number.")
    sizes = [sum(len(cells[i]) for _, cells in body if i < len(cells)) for i in range(width)]
    text_is_last = sizes[-1] == max(sizes) or plain_name(columns[-1]) == "text"
    header = head[layout.first_row - 1][1] if layout.has_header else None
    for number, cells in chain(body, lines):
        where = f"{name}, {unit} {number}"
        if cells == header:
            yield Skipped(where, "It repeats the header.")
        elif len(cells) == width:
            yield where, dict(zip(columns, cells, strict=True))
        elif len(cells) < width or not "".join(cells[width:]).strip():
            yield where, dict(zip(columns, [*cells, *[""] * width], strict=False))
        elif text_is_last:
            reading.note("Separators inside the last column were kept as part of its text.")
            cells[width - 1 :] = [separator.join(cells[width - 1 :])]
            yield where, dict(zip(columns, cells, strict=True))
        else:
            reason = f"It has {len(cells)} cells for {width} columns. Put its text in quotes."
            yield Skipped(where, reason)
