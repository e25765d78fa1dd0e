"""What the names of files and folders say about dates, periods and authors."""

import re
from collections import Counter, defaultdict
from functools import lru_cache
from pathlib import PurePosixPath

from semchange_core.corpus.dates import parse_date
from semchange_core.corpus.dates.values import LAST_YEAR
from semchange_core.corpus.document import Date
from semchange_core.corpus.readers.files import InputFile
from semchange_core.corpus.readers.reading import Reading

_DIGITS = re.compile(r"\d{1,18}")
_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")
_PERIOD_NAME = re.compile(r"(corpus|ccoha|period|epoch|era|time|slice|c|t)[ _-]?\d{1,2}", re.I)
DISAGREE = "Its name and its folder give different years."
_MOST_PERIOD_FILES, _SMALLEST_PERIOD_FILE = 12, 500_000


def stem(file: InputFile) -> str:
    return (
        file.path.stem
        if file.suffix[1:].isalnum() and file.suffix[1:2].isalpha()
        else file.path.name
    )


def own_folders(files: list[InputFile]) -> dict[str, tuple[str, ...]]:
    """Each file's folders, without those that all share, which can say nothing of one file."""
    folders = {file.name: file.path.parts[:-1] for file in files}
    shared = 0
    for parts in zip(*folders.values(), strict=False):
        if len(set(parts)) > 1:
            break
        shared += 1
    return {name: parts[shared:] for name, parts in folders.items()}


def dates_by_name(files: list[InputFile]) -> dict[str, Date | str]:
    """For each file its date, or else the reason why its name gives none."""
    folders = own_folders(files)
    names = _without_counters([stem(file) for file in files])
    shared = set.intersection(*(set(_YEAR.findall(name)) for name in names)) if names[1:] else set()
    dates: dict[str, Date | str] = {}
    for file, name in zip(files, names, strict=True):
        # A year that stands in every name, as in scan2021_1850, is the collection's.
        own = _name_date(name) or _name_date(_YEAR.sub(lambda y: y[0] * (y[0] not in shared), name))
        dates[file.name] = _agreed(own, _day_folders(file) or _folder_date(folders[file.name]))
    return dates


def date_without(number: str, file: InputFile, folders: tuple[str, ...]) -> Date | str:
    """For a file that says which number in its name or folders is a catalogue's."""
    name, *others = (re.sub(rf"(?<!\d){number}(?!\d)", " ", n) for n in (stem(file), *folders))
    return _agreed(_name_date(name), _folder_date(tuple(others)))


def _agreed(own: Date | None, outer: Date | None) -> Date | str:
    if (
        own
        and outer
        and (own.last_year < outer.first_year - 1 or own.first_year > outer.last_year + 1)
    ):
        return DISAGREE
    return own or outer or "Neither its name nor its folder gives one date."


@lru_cache(maxsize=4096)
def _name_date(name: str) -> Date | None:
    name = re.sub(r"^\d+-[0h]$", "", name)  # an ebook of Project Gutenberg
    # In 1850-63.txt the 63 may be a running number, and so is a name such as 12.txt.
    name = re.sub(r"(?<=\d{4})-(1[3-9]|[2-9]\d|\d|\d{3})(?![\d-])", " ", name)
    name = re.sub(r"(?<!\d)(\d{4})_(\d{4})(?!\d)", r"\1-\2", name) if name[:1].isdigit() else name
    date = parse_date(
        re.sub(r"(?i)(?<![a-z])(img|image|dsc|pg|phi|tlg|stoa|seq)[ _-]?\d+", " ", name)
    )
    has_era = re.search(r"(?i)(?<![a-z])(b\.?c|a\.?d|c\.?e|cent)", name)
    return date if date and (date.last_year >= 1000 or has_era) else None


def _day_folders(file: InputFile) -> Date | None:
    nested = re.search(r"(?:^|/)(\d{4}/(?:0\d|1[012])(?:/[0-3]\d)?)/", file.name)
    return parse_date(nested[1].replace("/", "-")) if nested else None


def _folder_date(folders: tuple[str, ...]) -> Date | None:
    return next((date for name in reversed(folders) if (date := _name_date(name))), None)


def _without_counters(names: list[str]) -> list[str]:
    """Blank the running numbers, some of which look like years: fic_1855_1965, 0999, 1000."""
    places: dict[tuple[int, int], list[str]] = defaultdict(list)
    alike: dict[tuple[str, int], list[str]] = defaultdict(list)  # in names that differ by numbers
    for name in names:
        numbers = _DIGITS.findall(name)
        for index, number in enumerate(numbers):
            places[len(numbers), index].append(number)
            alike[_DIGITS.sub("0", name), index].append(number)
    counters = {place for place, numbers in places.items() if _counts_on(numbers)}
    serials = {place for place, numbers in alike.items() if _starts_low(numbers)}

    def blanked(name: str) -> str:
        numbers, shape = list(_DIGITS.finditer(name)), _DIGITS.sub("0", name)
        for index, number in enumerate(numbers):
            counts = (len(numbers), index) in counters or (shape, index) in serials
            if counts and len(number[0]) == 4:
                name = f"{name[: number.start()]}    {name[number.end() :]}"
        return name

    return [blanked(name) for name in names]


def _counts_on(numbers: list[str]) -> bool:
    others = [n for n in numbers if 4 <= len(n) < 8 and not 1000 <= int(n) <= LAST_YEAR]
    crosses_1000 = {"999", "0999"} & set(numbers) and "1000" in numbers
    return bool(crosses_1000) or len(others) > max(1, 0.25 * len(numbers))


def _starts_low(numbers: list[str]) -> bool:
    """Catalogue numbers, such as pg11, pg84 and pg1342."""
    return sum(len(number) < 4 for number in numbers) > max(1, 0.25 * len(numbers))


def periods_by_name(files: list[InputFile], reading: Reading) -> dict[str, str]:
    """One file or folder a period, where the names or the sizes of undated files show that."""
    folders = own_folders(files)
    periods = {file.name: (*folders[file.name], stem(file))[0] for file in files}
    sizes: Counter[str] = Counter()
    for file in files:
        sizes[periods[file.name]] += file.size
    few_and_large = len(files) <= _MOST_PERIOD_FILES and all(
        size >= _SMALLEST_PERIOD_FILE for size in sizes.values()
    )
    if len(sizes) < 2 or not (few_and_large or all(map(_PERIOD_NAME.fullmatch, sizes))):
        return {}
    reading.note(f"The names hold no dates, so these were read as periods: {', '.join(sizes)}.")
    return periods


def authors_by_name(files: list[InputFile]) -> dict[str, str]:
    """Codes such as BRA, or many recurring names. A few recurring words are more likely genres."""
    words = {file.name: " ".join(re.findall(r"[^\W\d_]+", stem(file))) for file in files}
    distinct = set(words.values())
    codes = all(re.fullmatch("[A-Z]{2,4}", word) for word in distinct)
    if "" in distinct or not (3 if codes else 10) <= len(distinct) <= 0.8 * len(files):
        return {}
    return words


def outside_semeval_corpora(files: list[InputFile], reading: Reading) -> dict[str, str]:
    """SemEval ships corpus1/ and corpus2/, each as lemma/ and token/, beside its word lists."""

    def in_corpus(path: PurePosixPath) -> bool:
        return any(re.fullmatch(r"corpus\d", part) for part in (*path.parts[:-1], path.stem))

    inside = [file for file in files if in_corpus(file.path)]
    if len(inside) < 2:
        return {}
    left = {f.name: "It is not part of a period's corpus." for f in files if not in_corpus(f.path)}
    if {"lemma", "token"} <= {file.path.parent.name for file in inside}:
        # Its target words are lemmas, so those are the default.
        other, option = (
            ("lemma", "lemmas") if reading.options.lemmas is False else ("token", "word forms")
        )
        reason = f"It is the same text again; choose the {option} to read it instead."
        left |= {file.name: reason for file in inside if file.path.parent.name == other}
    return left
