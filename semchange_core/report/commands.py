"""The commands that give a report's numbers again."""

import shlex
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

from semchange_core.change.contract import Comparison
from semchange_core.study.folder import StudyFolder
from semchange_core.study.ranking import METHODS

_STUDY = "rebuilt-study"
_SWITCHES = {"lemmas": ("--forms", "--lemmas"), "day_first": ("--month-first", "--day-first")}


def rebuilding(folder: StudyFolder, asked: Comparison, words: Iterable[str]) -> list[str]:
    source = folder.manifest["source"]
    making = ["build", source, *_build_options(folder)] if folder.has_texts else ["import", source]
    chosen = _comparison_options(folder, asked)
    lines = [
        [*making, "--out", _STUDY],
        ["rank", _STUDY, *chosen],
        ["report", _STUDY, *chosen, *_options(word=list(words)), "--out", "rebuilt.html"],
    ]
    return [shlex.join(["semchange", *line]) for line in lines]


def _build_options(folder: StudyFolder) -> list[str]:
    settings = folder.settings
    read, periods, lexicon = asdict(settings.read), settings.periods, settings.lexicon
    switches = [
        flags[value] for name, flags in _SWITCHES.items() if (value := read.pop(name)) is not None
    ]
    # A report is published, so it names files without the folders they lay in.
    read["metadata"] = read["metadata"] and Path(read["metadata"]).name
    return switches + _options(
        **read,
        every=periods.every,
        edges=",".join(map(str, periods.edges)) or None,
        order=list(periods.order),
        lemmatise=lexicon.lemmatise,
        merge=[",".join(group) for group in lexicon.merge],
        phrase=list(lexicon.phrases),
        exclude=list(lexicon.exclude),
        **asdict(settings.vectors),
        seed=settings.seed,
    )


def _comparison_options(folder: StudyFolder, asked: Comparison) -> list[str]:
    aligning = "k" in METHODS[asked.method].options
    ends = {"from": asked.first, "to": asked.last}
    return ["--as-published"] * asked.as_published + _options(
        method=asked.method,
        k=asked.k if "anchors" in asked.method else None,
        protocol=asked.protocol if aligning else None,
        **{name: folder.periods[end] for name, end in ends.items() if end is not None},
        min_count=asked.min_count,
        where=[f"{column}={value}" for column, value in asked.where],
        model=asked.model and model_name(asked.model),
        **{name: f"{name}.txt" for name in word_lists(asked)},
    )


def word_lists(asked: Comparison) -> dict[str, tuple[str, ...]]:
    """The lists that the commands read from files, by their options' names."""
    names = ("words", "dictionary", "anchors", "not_anchors")
    return {name: getattr(asked, name) for name in names if getattr(asked, name)}


def model_name(model: str) -> str:
    return Path(model).name if Path(model).expanduser().is_dir() else model


def _options(**values: object) -> list[str]:
    return [
        f"--{name.replace('_', '-')}={one}"
        for name, value in values.items()
        for one in (value if isinstance(value, list) else [value])
        if one is not None
    ]
