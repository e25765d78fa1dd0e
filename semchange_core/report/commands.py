"""The commands that give a report's numbers again."""

import re
import shlex
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

from semchange_core.change.question import Question, Words
from semchange_core.study.ranking import WORD_LISTS
from semchange_core.study.settings import Settings
from semchange_core.study.study import Study

_STUDY = "rebuilt-study"
_SWITCHES = {"lemmas": ("--forms", "--lemmas"), "day_first": ("--month-first", "--day-first")}
_RENAMED = {"first": "from", "last": "to", "include_failing": "all", "kind": "list"}


def rebuilding(study: Study, question: Question, words: Iterable[str]) -> list[str]:
    source = re.sub(r"^(\d+) files$", r"a-folder-with-the-\1-files", study.contents.source)
    making = (
        ["build", source, *_build_options(study.settings)]
        if study.has_texts
        else ["import", source]
    )
    chosen = question_options(question)
    lines = [
        [*making, "--out", _STUDY],
        ["rank", _STUDY, *chosen],
        ["report", _STUDY, *chosen, *_options(word=list(words)), "--out", "rebuilt.html"],
    ]
    return [shlex.join(["semchange", *line]) for line in lines]


def _build_options(settings: Settings) -> list[str]:
    read, periods, lexicon = asdict(settings.read), settings.periods, settings.lexicon
    switches = [
        flags[value] for name, flags in _SWITCHES.items() if (value := read.pop(name)) is not None
    ]
    # A report is published, so it names files without the folders they lay in.
    read["metadata"] = read["metadata"] and Path(read["metadata"]).name
    read["part"] = [f"{table}:{role}={column}" for table, role, column in read.pop("parts")]
    return switches + _options(
        **read,
        every=periods.every,
        edges=",".join(map(str, periods.edges)) or None,
        order=list(periods.order),
        lemmatise=lexicon.lemmatise,
        merge=[",".join(group) for group in lexicon.merge],
        phrase=list(lexicon.phrases),
        exclude=list(lexicon.exclude),
        keep=",".join(settings.keep) or None,
        **asdict(settings.vectors),
        seed=settings.seed,
    )


def question_options(question: Question) -> list[str]:
    arguments = question.arguments() | {name: f"{name}.txt" for name in word_lists(question)}
    for name in ("where", "between"):
        arguments[name] = list(map("=".join, arguments.get(name, ())))
    if "model" in arguments:
        arguments["model"] = _without_folders(arguments["model"])
    return _options(**{_RENAMED.get(name, name): value for name, value in arguments.items()})


def word_lists(question: Question) -> dict[str, Words]:
    """The lists that the commands read from files, by their options' names."""
    return {name: words for name, words in question.arguments().items() if name in WORD_LISTS}


def _without_folders(name: str) -> str:
    return Path(name).name if Path(name).expanduser().is_dir() else name


def _options(**values: object) -> list[str]:
    return [
        f"--{name.replace('_', '-')}" + f"={one}" * (one is not True)
        for name, value in values.items()
        for one in (value if isinstance(value, list) else [value])
        if one is not None
    ]
